import { compile } from '../src/testing/llvm'
import { expect, test } from './app'
import { answerQuestions } from './llvm'
import { partsOf, SMALL } from './window'

const SOURCE = `int scale(int x, int y) {
  int sum = x + y;
  return sum * 8;
}
`

test('an instruction has a life, a gutter entry, and steps that search finds', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { view, dock, step, row, finished, choose, chosenFunction } = partsOf(page)
  const inspector = page.getByRole('region', { name: 'Inspector' })
  const history = inspector.getByRole('region', { name: 'History' })
  await finished()

  await test.step('each entry of a life goes to its step', async () => {
    await view.getByText('%m', { exact: true }).first().click()
    await expect(history.getByRole('listitem').first()).toContainText(/in the input.*mul i32 %v, 8/s)
    await history.getByRole('button', { name: 'changed by instcombine-mul' }).click()
    await expect(step).toContainText('instcombine-mul')
    await expect(view.locator('.selected-line')).toContainText('%m = shl i32 %x, 3')
  })

  await test.step('the gutter names the last pass', async () => {
    await page.keyboard.press('b')
    const cells = view.locator('.blame')
    await expect(cells).toHaveText([/input/, /instcombine-mul/, /input/, /instcombine-mul/, /input/])
    await cells.nth(2).click()
    await expect(step).toContainText('input')
  })

  await test.step('a value that dies says where it went', async () => {
    await view.getByText('%v', { exact: true }).first().click()
    await page.keyboard.press(']')
    await expect(inspector).toContainText(/removed by mem2reg at step \d+\.\s+Its users took.*%x/s)
    await inspector.getByRole('button', { name: '%x' }).first().click()
    await expect(inspector.getByRole('heading').first()).toHaveText('%x')
  })

  await test.step('a copy leads to its original', async () => {
    await choose('caller')
    await expect(view).toContainText('call i32 @helper')
    await expect(row('mem2reg')).not.toContainText('−3')
    await row('inline').click()
    await view.getByText('xor', { exact: true }).click()
    await expect(history).toContainText('created by inline')
    await history.getByRole('button', { name: '@helper' }).click()
    await expect(chosenFunction).toContainText('helper')
    await expect(view.locator('.selected-line')).toContainText('%flipped = xor')
  })

  await test.step('search finds where a callee disappears', async () => {
    await page.keyboard.press('s')
    await expect(dock.getByLabel('Search the timeline')).toBeFocused()
    await page.keyboard.type('helper')
    await dock.getByLabel('Search by').selectOption('Callee')
    await expect(dock).toContainText('No step searched in this function has the callee')
    await dock.getByLabel('All functions').check()
    const hits = dock.getByRole('listbox', { name: 'Steps found' }).getByRole('option')
    await expect(hits).toHaveText([/input\s*is there\s*@caller/, /inline\s*disappears\s*@caller/])
    await expect(dock).toContainText('2 steps in 3 functions')
    await hits.last().click()
    await expect(step).toContainText('inline')
    await expect(view.locator('.cell.before:not(.same)', { hasText: 'call i32 @helper' })).toBeInViewport()
  })
})

test('source is read only when the user agrees, and links both ways', async ({ launch, write }) => {
  const path = write('scale.c', SOURCE)
  const ir = compile(`#line 1 "${path}"\n${SOURCE}`, ['-gline-tables-only', '-fno-discard-value-names'])
  const app = await launch(write('scale.ll', ir))
  const { page } = app
  const { view, dock, row, finished, button } = partsOf(page)
  const lines = dock.getByRole('listbox', { name: 'Source lines' })
  await finished()
  await page.keyboard.press('l')
  await expect(lines.getByRole('option').first()).toContainText(/\d+ instructions?/)

  const asked = await answerQuestions(app, 'Cancel')
  await button('Read the file…').click()
  await expect.poll(asked).toEqual([expect.stringContaining(path)])
  const unasked = { at: { function: 'scale', step: 0, rewrite: null }, file: 0 }
  expect(await page.evaluate((source) => window.irscope.sourceText(source), unasked)).toMatchObject({ text: null })
  await answerQuestions(app, 'Read')
  await button('Read the file…').click()
  await expect(lines).toContainText('int sum = x + y;')

  await view.getByText('mul', { exact: true }).click()
  await expect(lines.getByRole('option', { selected: true })).toContainText('return sum * 8;')
  await expect(lines.locator('mark')).toHaveText('*')

  await row('instcombine-mul').click()
  await lines.getByText('int sum').click()
  await expect(view.locator('.selected-line')).toContainText('%add = add nsw')
  const history = dock.getByRole('listbox', { name: 'History of the line' })
  await expect(history.locator('.gone', { hasText: 'load' })).toHaveCount(2)
  await expect(history.getByRole('option').filter({ hasText: 'load' }).first()).toContainText('mem2reg')
  await lines.getByText('return sum').click()
  await expect(view.locator('.from-source-line')).toHaveText([/shl/, /ret/])
})
