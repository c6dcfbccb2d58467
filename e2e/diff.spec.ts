import { expect, test } from './app'
import { partsOf, SMALL } from './window'

const OLD = `@limit = global i32 1

define i32 @peek(ptr %p, i32 %0) {
  %2 = mul i32 %0, 99
  %3 = xor i32 %0, 5
  %4 = load i32, ptr %p, align 4, !range !0
  %5 = add i32 %4, 1
  %6 = sub i32 %5, 2
  %7 = or i32 %6, %3
  ret i32 %7
}

!0 = !{i32 0, i32 100}
`

const NEW = `@limit = global i32 2

define i32 @peek(ptr %p, i32 %0) {
  %2 = load i32, ptr %p, align 4, !range !5
  %3 = add nsw i32 %2, 1
  %4 = sub i32 %3, 2
  %5 = xor i32 %0, 5
  %6 = or i32 %4, %5
  ret i32 %6
}

define void @fresh() {
  ret void
}

!5 = !{i32 0, i32 10}
`

test('the diff spans any two steps, covers the module, and selects by keyboard', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { view, tab, row, finished, chosenFunction } = partsOf(page)
  const counts = view.getByRole('group', { name: 'Changed lines' })
  const inspected = page.getByRole('region', { name: 'Inspector' }).getByRole('heading').first()
  await finished()
  await tab('Diff').click()
  await row('instcombine-mul').click()
  await expect(counts).toHaveText('~2')
  await expect(view.getByText('inferred')).toBeHidden()

  await view.getByRole('group', { name: 'Before and after' }).focus()
  await page.keyboard.press('Enter')
  await expect(inspected).toHaveText('%m')
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key)
  await expect(inspected).toHaveText('%out')

  await view.getByLabel('From').focus()
  await view.getByLabel('From').selectOption('0 input')
  await expect(view.locator('.cell.removed')).toContainText([/alloca/, /store/, /load/])
  await expect(view.locator('.cell.changed.after')).toHaveText([/%m = shl/, /%n = shl/])

  await view.getByRole('button', { name: 'Module' }).click()
  const parts = view.getByRole('listbox', { name: 'Parts that differ' }).getByRole('option')
  await expect(parts).toContainText(['@scale', '@caller'])
  await parts.filter({ hasText: '@caller' }).click()
  await view.locator('.cell.added').getByText('xor').click()
  await expect(chosenFunction).toContainText('caller')
})

test('two files differ only where it counts, and unreadable text is compared by line', async ({ launch, write }) => {
  const { page, answerDialog } = await launch(write('old.ll', OLD))
  const { view, finished, button } = partsOf(page)
  const counts = view.getByRole('group', { name: 'Changed lines' })
  const parts = view.getByRole('listbox', { name: 'Parts that differ' }).getByRole('option')
  await finished()
  await answerDialog(write('new.ll', NEW))
  await page.keyboard.press('c')
  await expect(parts).toHaveText([/Globals.*~1/, /@peek/, /@fresh\s*added/])
  await expect(counts).toHaveText('−1~2↕1')
  await expect(view.getByText('inferred')).toBeVisible()
  await expect(view.locator('.cell.changed.after .mark')).toHaveText(['!5', 'nsw'])
  await expect(view.locator('.cell.contents .mark')).toHaveText(['100', '10'])
  await expect(view.locator('.cell.moved')).toHaveText([/%3 = xor/, /%5 = xor/])

  await view.locator('.cell.before').getByText('sub').click()
  await expect(page.getByRole('region', { name: 'Inspector' })).toContainText('%6 = sub i32 %5, 2')

  await button('Metadata').click()
  await expect(counts).toHaveText('−1~1↕1')
  await button('Text').click()
  await expect(view.locator('.cell.changed.after', { hasText: 'ret i32' }).locator('.mark')).toHaveText('%6')
  await button('Text').click()

  await answerDialog(write('broken.ll', NEW.replace('sub i32', 'subtract i32')))
  await button('Change…').click()
  await expect(view.getByRole('note')).toContainText(/broken.ll:6:8: .* line diff/)
  await expect(parts).toHaveText([/The whole text/])
  await expect(view).toContainText('subtract')

  await button('Stop comparing').click()
  await expect(button('Choose a file…')).toBeVisible()
})

test('each side of a diff explains its own moment', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { finished, choose, row, tab, view } = partsOf(page)
  const tooltip = page.getByRole('tooltip')
  await finished()
  await choose('scale')
  await row('instcombine-mul').click()
  await tab('Diff').click()
  await view.getByText('shl', { exact: true }).first().hover()
  await expect(tooltip).toContainText(/shift/i)
  await view.locator('.before').getByText('%m', { exact: true }).first().hover()
  await expect(tooltip).toContainText('mul i32 %x, 8')
  await view.locator('.after').getByText('%m', { exact: true }).first().hover()
  await expect(tooltip).toContainText('shl i32 %x, 3')
  await page.mouse.move(0, 0)
  await expect(tooltip).toBeHidden()
  await page.keyboard.press('i')
  await expect(tooltip).toContainText('shl i32 %x, 3')
})
