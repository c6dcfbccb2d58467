import type { Locator } from '@playwright/test'
import { expect, test } from './app'
import { picturesOf } from './pictures'
import { repeated, SMALL } from './window'

const PLAIN = `target datalayout = "e-i64:64"

%S = type { i8, i64, i16 }

define i32 @f(ptr %p, i64 %i, i32 %x, i32 %y) {
entry:
  %field = getelementptr %S, ptr %p, i64 %i, i32 1
  %sum = add i32 %x, 3
  %product = mul i32 %sum, 5
  store i32 %sum, ptr %field, !note !0
  %result = udiv i32 %product, %y
  ret i32 %result
}

!0 = !{!"hello"}
`

/** Arrays of 16 bytes, each live only around its own call. */
const arrays = (count: number) => `declare void @use(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

define void @f() {
${repeated(count, (i) => `  %a${i} = alloca [4 x i32], align 4`)}
${repeated(count, (i) => ['llvm.lifetime.start.p0', 'use', 'llvm.lifetime.end.p0'].map((f) => `  call void @${f}(ptr %a${i})`).join('\n'))}
  ret void
}
`

const labelsOf = (elements: Locator) => elements.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))

test('uses, operands and attachments are links', async ({ launch, write }) => {
  const { page } = await launch(write('plain.ll', PLAIN))
  const { pick, title, section, inspector, button } = picturesOf(page)
  await pick('%sum')
  await expect(inspector).toContainText('%sum = add i32 %x, 3')
  await expect(inspector).toContainText(/Type\s*i32/)
  await expect(section('Uses').getByRole('listitem')).toHaveText(['%product operand 0', 'store operand 0'])
  await expect(section('Operands').getByRole('button')).toHaveText(['%x'])

  await section('Uses').getByRole('button', { name: 'store' }).click()
  await expect(section('Attachments').getByRole('listitem')).toHaveText(/^\S+\s+!0\s+!\{!"hello"\}$/)
  await section('Attachments').getByRole('button', { name: '!0' }).click()
  await expect(inspector).toContainText('!0 = !{!"hello"}')
  await button('Back').click()
  await section('Operands').getByRole('button', { name: '%field' }).click()
  await expect(title).toHaveText('%field')
})

test('a replacement is refused with its reason, or becomes a step', async ({ launch, write }) => {
  const { page } = await launch(write('plain.ll', PLAIN))
  const { pick, inspector, button, step, view, section, finished } = picturesOf(page)
  const replacement = page.getByLabel('Replacement')
  await finished()
  await pick('%product')
  await button('Replace all uses with…').click()
  await expect(replacement).toBeFocused()
  await replacement.fill('%i')
  await replacement.press('Enter')
  await expect(inspector.getByRole('alert')).toContainText('i64')
  await expect(step).toContainText('input')

  await replacement.fill('42')
  await replacement.press('Enter')
  await expect(step).toContainText('replace')
  await expect(view.locator('.cell.changed.after')).toHaveText([/%result = udiv i32 42, %y/])
  await expect(section('Uses')).toContainText('none')
})

test('a GEP has a row for each index and a sum, over the bytes of its struct', async ({ launch, write }) => {
  const { page } = await launch(write('plain.ll', PLAIN))
  const { pick, section } = picturesOf(page)
  const address = section('Address')
  await pick('%field')
  await expect(address).toContainText('%p + 24·%i + 8')
  await expect(address.getByRole('listitem')).toHaveText([/%i steps over %S \+ 24·%i/, /1 struct field i64 \+ 8/])
  const pieces = address.getByRole('img')
  await expect
    .poll(() => labelsOf(pieces))
    .toEqual([
      'field 0: i8, 1 byte at 0',
      'padding, 7 bytes at 1',
      'field 1: i64, 8 bytes at 8',
      'field 2: i16, 2 bytes at 16',
      'padding, 6 bytes at 18',
    ])
  expect(await labelsOf(address.locator('[aria-current=true]'))).toEqual(['field 1: i64, 8 bytes at 8'])
  const widths = await pieces.evaluateAll((all) => all.map((piece) => piece.getBoundingClientRect().width))
  expect(widths.map((width) => Math.round((8 * width) / widths[2]))).toEqual([1, 7, 8, 2, 6])
})

test('the byte map of a large struct opens at the field that a GEP selects', async ({ launch, write }) => {
  const body = `%field = getelementptr %Big, ptr %p, i64 0, i32 4000\n  ret ptr %field`
  const fields = Array(5000).fill('ptr').join(', ')
  const { page } = await launch(write('big.ll', `%Big = type { ${fields} }\ndefine ptr @f(ptr %p) {\n  ${body}\n}\n`))
  const { pick, section } = picturesOf(page)
  await pick('%field')
  await expect(section('Address').getByRole('img', { name: 'field 4000: ptr, 8 bytes at 32,000' })).toBeInViewport()
  expect(await section('Address').getByRole('img').count()).toBeLessThan(20)
})

test('a multiplication that is left says which condition failed', async ({ launch, write }) => {
  const { page } = await launch(write('plain.ll', PLAIN))
  const { pick, section } = picturesOf(page)
  await pick('%product')
  await expect(section('Why not?')).toContainText(/add-constant in instcombine-mul.*\buses?\b/)
})

test('a breakpoint on a value stops where it changes', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { pick, button, dock, finished } = picturesOf(page)
  await finished()
  await pick('%slot')
  await button(/Break on change/).click()
  await expect(button(/Break on change/)).toHaveAttribute('aria-pressed', 'true')
  await page.keyboard.press('F5')
  await expect(dock).toContainText('in mem2reg')
})

test.describe('the expression trees', () => {
  test('show the terms with their ranks, before and after', async ({ launch, write }) => {
    const body = '%s1 = add i32 %a, 1\n  %s2 = add i32 %s1, %b\n  %s3 = add i32 %s2, 2\n  ret i32 %s3'
    const { page } = await launch(write('sum.ll', `define i32 @f(i32 %a, i32 %b) {\n  ${body}\n}\n`))
    const { row, finished, title } = picturesOf(page)
    const rows = (name) => page.getByRole('region', { name }).getByRole('listitem')
    await finished()
    await row('reassociate').click()
    await page.keyboard.press('.')
    await expect(rows('Tree before')).toHaveText([/add %s3\s*2 0/, /add %s2\s*%b 2/, /add %s1\s*1 0/, /%a 1/])
    await expect(rows('Tree after')).toHaveText([/add %s3\s*%b 2/, /add \S+\s*3 0/, /%a 1/])
    await rows('Tree after').getByRole('button', { name: '%b' }).click()
    await expect(title).toHaveText('%b')
  })

  test('draw only the visible part of a sum of 10,000 terms', async ({ launch, write }) => {
    const terms = repeated(9997, (i) => `  %t${i} = load volatile i32, ptr %p\n  %s${i + 1} = add i32 %s${i}, %t${i}`)
    const text = `define i32 @f(ptr %p, i32 %x) {\n  %s0 = add i32 %x, 1\n${terms}\n  %sum = add i32 %s9997, 2\n  ret i32 %sum\n}\n`
    const { page } = await launch(write('long.ll', text))
    const { row, finished } = picturesOf(page)
    const tree = page.getByRole('region', { name: 'Tree before' })
    await finished()
    await row('reassociate').click()
    await page.keyboard.press('.')
    await expect(tree).toContainText('10,000 terms')
    await tree.getByRole('list').hover()
    await page.mouse.wheel(0, 1e6)
    await expect(tree.getByRole('button', { name: '%x' })).toBeInViewport()
    expect(await tree.getByRole('listitem').count()).toBeLessThan(30)
  })
})

test.describe('the stack frame', () => {
  test('shows slots, offsets, sizes and live ranges before and after', async ({ launch, write }) => {
    const { page } = await launch(write('arrays.ll', arrays(2)))
    const { row, tab, finished, title } = picturesOf(page)
    const slots = (name) => page.getByRole('region', { name }).getByRole('option')
    await finished()
    await row('merge-alloca-arrays').click()
    await tab('Frame').click()
    await expect(slots('Before')).toHaveText([
      /− %a0 \[4 x i32\] 0 16 4 live at instructions 2–[34]/,
      /− %a1 \[4 x i32\] 16 16 4 live at instructions 5–[67]/,
    ])
    await expect(slots('After')).toHaveText([/\+ %mergedArray \[8 x i32\] 0 32 4 live/])
    await slots('After').click()
    await expect(title).toHaveText('%mergedArray')
  })

  test('has the last of 1,000 slots a key away', async ({ launch, write }) => {
    const { page } = await launch(write('arrays.ll', arrays(1000)))
    const { tab, view, title } = picturesOf(page)
    await tab('Frame').click()
    await expect(view).toContainText('1,000 slots in 16,000 bytes')
    await view.getByRole('listbox').press('End')
    await expect(title).toHaveText('%a999')
    await expect(view.getByRole('option', { selected: true })).toContainText('15984')
    expect(await view.getByRole('option').count()).toBeLessThan(60)
  })
})
