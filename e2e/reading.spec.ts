import { expect, test } from './app'
import { manyMultiplications, partsOf, repeated, SMALL } from './window'

test('the function list filters, shows sizes, and keeps the stage', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { functions, chosenFunction, step, view, row, finished } = partsOf(page)
  await finished()
  await expect(chosenFunction).toContainText(/scale\s+7\s+→ 4/)
  await row('instcombine-mul').click()

  await page.keyboard.press('/')
  await page.keyboard.type('cal]')
  await expect(page.getByText('No function matches')).toBeVisible()
  await page.keyboard.press('Backspace')
  await page.keyboard.press('l')
  await expect(functions.getByRole('option')).toHaveText([/caller/])
  await page.keyboard.press('Enter')
  await expect(view).toContainText('%r = shl')
  await expect(step).toContainText('instcombine-mul')

  await page.keyboard.press('Alt+ArrowLeft')
  await expect(view).toContainText('%m = shl')
})

test('a long list draws only what shows, and the keys reach its end', async ({ launch, write }) => {
  const { page } = await launch(
    write(
      'many.ll',
      repeated(20_000, (i) => `define void @f${i}() {\n  ret void\n}`),
    ),
  )
  const { functions, chosenFunction, view } = partsOf(page)
  await expect(chosenFunction).toBeInViewport()
  await functions.press('Home')
  await expect(view).toContainText('define void @f0(')
  await functions.press('End')
  await expect(view).toContainText('define void @f19999(')
  await functions.press('ArrowUp')
  await expect(view).toContainText('define void @f19998(')
  expect(await functions.getByRole('option').count()).toBeLessThan(60)

  await page.keyboard.press('Alt+ArrowLeft')
  await page.keyboard.press('Alt+ArrowLeft')
  await expect(chosenFunction).toContainText('f0')
  await expect(chosenFunction).toBeInViewport()
})

test('the timeline folds idle steps, and follows the keys and the strip', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { timeline, step, row, finished } = partsOf(page)
  await finished()
  await expect(row('simplifycfg')).toBeHidden()
  await row('mem2reg').click()
  await timeline.press('ArrowDown')
  await expect(step).toContainText(/\d\s+unchanged/)
  await timeline.press('Enter')
  await expect(row('simplifycfg')).toContainText('unchanged')

  await page
    .getByRole('group', { name: 'Instruction count' })
    .getByRole('button', { name: /^instcombine-mul/ })
    .click()
  await expect(step).toContainText('instcombine-mul')
  await page.keyboard.press('[')
  await expect(step).toContainText('mem2reg')
  await page.keyboard.press('[')
  await expect(step).toContainText('input')
})

test('a click selects a value, shows its occurrences and follows it across steps', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { view, row, choose, finished } = partsOf(page)
  await finished()
  await view.getByText('%v', { exact: true }).last().click()
  await expect(view.locator('.t-selected')).toHaveText(['%v', '%v', '%v'])
  await expect(view.locator('.selected-line')).toContainText('%v = load')

  await view.getByText('store', { exact: true }).last().click()
  await expect(view.locator('.selected-line')).toHaveText(/store i32 %m, ptr %out/)
  await row('mem2reg').click()
  await expect(view).not.toContainText('alloca')
  await expect(view.locator('.selected-line')).toHaveText(/store i32 %m, ptr %out/)
  await view.getByText('%out', { exact: true }).last().click()
  await row('instcombine-mul').click()
  await expect(view).toContainText('shl')
  await expect(view.locator('.t-selected')).toHaveText(['%out', '%out'])

  await choose('caller')
  await view.getByText('@counter').click()
  await page.keyboard.press('f')
  await expect(view).toContainText('%pair = type')
  await expect(view.locator('.t-selected')).toHaveText(['@counter', '@counter'])
})

test('the selection moves to the instruction that replaces it, and back', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { view, row, finished } = partsOf(page)
  await finished()
  await view.getByText('%m', { exact: true }).first().click()
  await row('instcombine-mul').click()
  await expect(view.locator('.selected-line')).toHaveText(/%m = shl/)
  await row('input').click()
  await expect(view.locator('.selected-line')).toHaveText(/%m = mul/)
})

test('find reaches text that is not drawn yet, and a step keeps the place', async ({ launch, write }) => {
  const { page } = await launch(write('long.ll', manyMultiplications('f', 3000)))
  const { view, finished } = partsOf(page)
  await finished()
  await page.keyboard.press('Control+f')
  await expect(view.getByRole('textbox', { name: 'Find' })).toBeFocused()
  await page.keyboard.type('%v2500 =')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  const line = view.locator('.cm-line', { hasText: '%v2500 =' })
  await expect(line).toBeInViewport()
  const { y } = (await line.boundingBox())!

  await page.keyboard.press(']')
  await expect(view).toContainText('%m2500 = shl')
  await expect.poll(async () => Math.abs((await line.boundingBox())!.y - y)).toBeLessThan(20)
})

test('the file as written turns pages and goes to a line', async ({ launch, write }) => {
  const { page } = await launch(write('long.ll', `${repeated(10_000, (i) => `@g${i + 1} = global i32 0`)}\n${SMALL}`))
  const { view, button } = partsOf(page)
  await button('File as written').click()
  await expect(view.locator('.cm-activeLine', { hasText: '@scale(' })).toBeInViewport()
  await page.getByLabel('Go to line').fill('1')
  await page.keyboard.press('Enter')
  await expect(view.getByText('@g1', { exact: true })).toBeInViewport()
  await button('Next page').click()
  await expect(view.getByText('@g4001', { exact: true })).toBeInViewport()
  await page.getByLabel('Go to line').fill('9500')
  await page.keyboard.press('Enter')
  await expect(view.getByText('@g9500', { exact: true })).toBeInViewport()
  await expect(button('Next page')).toBeDisabled()
})

test('the diff folds, counts, marks and walks its changes', async ({ launch, write }) => {
  const filler = repeated(100, (i) => `  store volatile i32 ${i}, ptr %p`)
  const body = repeated(6, (i) => `${filler}\n  %m${i} = mul i32 %x, ${2 << i}\n  store volatile i32 %m${i}, ptr %p`)
  const { page } = await launch(write('far.ll', `define void @f(i32 %x, ptr %p) {\n${body}\n  ret void\n}\n`))
  const { view, tab, row, finished } = partsOf(page)
  const changed = (text: string) => view.locator('.cell.changed.after', { hasText: text })
  await finished()
  await tab('Diff').click()
  await row('instcombine-mul').click()
  await expect(view).toContainText('1 of 6 changes')
  await expect(view.getByRole('group', { name: 'Changed lines' })).toHaveText('~6')
  await expect(changed('%m0').locator('.mark')).toHaveText(['shl', '1'])
  await changed('%m0').getByText('%m0').click()
  await expect(view.locator('.cell.after .t-selected')).toHaveText(['%m0', '%m0'])

  await view.getByRole('button', { name: /98 unchanged lines/ }).click()
  await expect(view).toContainText('store volatile i32 5,')
  await page.keyboard.press('a')
  await expect(changed('%m0')).toBeInViewport()
  await page.keyboard.press('p')
  await expect(view).toContainText('6 of 6 changes')
  await expect(changed('%m5')).toBeInViewport()
  await page.keyboard.press('n')
  await page.keyboard.press('u')
  await expect(view.locator('.line', { hasText: '%m0 =' })).toHaveText([/mul/, /shl/])
})

test('a long name full of markup stays text, and pushes nothing out of the window', async ({ launch, write }) => {
  const name = `<img src=x>${'y'.repeat(10_000)}`
  const { page } = await launch(write('odd.ll', SMALL.replace('@scale', `@"${name}"`)))
  const { view, tab, chosenFunction, finished, button } = partsOf(page)
  await finished()
  await expect(chosenFunction).toContainText('<img src=x>yyy')
  await expect(button('File as written')).toBeInViewport({ ratio: 1 })
  await tab('Diff').click()
  await page.keyboard.press(']')
  await expect(view.locator('.cell.removed').first()).toBeInViewport()
  await expect(button('Unified')).toBeInViewport({ ratio: 1 })
  await expect(page.locator('img')).toHaveCount(0)
})

test('keys switch views, fold panes and list themselves', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { tab, finished } = partsOf(page)
  await finished()
  await page.keyboard.press('Control+2')
  await expect(tab('Diff')).toHaveAttribute('aria-selected', 'true')
  await page.keyboard.press('Control+j')
  await expect(tab('Problems')).toBeHidden()
  await page.keyboard.press('Control+j')
  await expect(tab('Problems')).toBeInViewport()
  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Next changing step')
})
