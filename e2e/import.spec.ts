import { join } from 'node:path'
import { attempt, compile, tool } from '../src/testing/llvm'
import { expect, test } from './app'
import { PROGRAM } from './llvm'
import { partsOf, repeated } from './window'

test('a log of clang is nested, folded and filtered, through machine IR', async ({ launch, write }) => {
  const flags = ['-xc++', '-O2', '-S', '-o', '-', '-', '-mllvm', '-print-after-all']
  const { page } = await launch(write('build.log', attempt('clang-22', flags, PROGRAM).stderr))
  const { view, dock, step, row, tab, button, timeline, functions, chosenFunction, finished } = partsOf(page)
  await finished()

  await test.step('it opens at the first text, and steps from change to change', async () => {
    await expect(view).toContainText('alloca i32')
    await expect(step).toContainText('?')
    await page.keyboard.press(']')
    await expect(step).toContainText(/SROA\s*−\d/)
    await expect(view).not.toContainText('alloca')
    await expect(view.getByText('fragment', { exact: true })).toBeVisible()
    await expect(dock).toContainText('on geo::slow')
  })

  await test.step('another function opens at the same pass', async () => {
    await functions.getByRole('option').filter({ hasText: 'total' }).click()
    await expect(view).toContainText('call noundef float')
    await expect(step).toContainText('SROA')
  })

  await test.step('folds and groups open and close by key', async () => {
    await timeline
      .getByText(/^\d+\s+unchanged$/)
      .first()
      .click()
    await expect(step).toHaveAttribute('aria-expanded', 'false')
    await timeline.press('ArrowRight')
    await expect(step).toHaveAttribute('aria-expanded', 'true')
    await timeline.press('ArrowRight')
    await expect(step).toHaveAttribute('aria-level', '2')
    await timeline.press('ArrowLeft')
    await timeline.press('ArrowLeft')
    await expect(step).toHaveAttribute('aria-expanded', 'false')
  })

  await test.step('the keys keep to the filter, and machine IR is compared as text', async () => {
    await page.getByLabel('Filter steps by pass').fill('greedy')
    await page.keyboard.press('Enter')
    await page.keyboard.press(']')
    await expect(step).toContainText('greedy')
    await expect(view).toContainText('Machine code for function')
    await tab('Diff').click()
    await expect(view.locator('.cell.added, .cell.changed').first()).toBeVisible()
    await expect(dock).toContainText('Machine IR is shown and compared as text')
    await expect(button('Save module')).toBeHidden()
  })

  await test.step('a step of the whole run opens its function', async () => {
    await page.getByLabel('Filter steps by pass').fill('')
    await button('Whole run').click()
    await timeline.press('Home')
    await timeline.getByText('CGSCC passes').dblclick()
    await expect(timeline.getByRole('treeitem', { level: 2 }).first()).toContainText(/scc\s*geo::slow/)
    await page.getByLabel('Filter steps by pass').fill('tailcall')
    await page.getByLabel('Filter steps by function').fill('slow')
    await expect(timeline).not.toContainText('total')
    await row('TailCallElim').click()
    await expect(chosenFunction).toContainText('slow')
    await expect(view.locator('.cell.added').filter({ hasText: 'phi' }).first()).toBeVisible()
    await page.getByLabel('Filter steps by pass').fill('no such pass')
    await expect(page.getByText('No step matches')).toBeVisible()
  })
})

test('a dump folder can be dropped, and a log with no dumps says which flags make them', async ({
  launch,
  write,
  folder,
}) => {
  const dumps = join(folder, 'dumps')
  const flags = ['-passes=sroa', '-disable-output', '-print-before-all', '-print-after-all']
  tool('opt-22', [...flags, `-ir-dump-directory=${dumps}`], compile(PROGRAM, ['-xc++']))
  const { page } = await launch(write('empty.log', attempt('opt-22', ['-passes=nonsense']).stderr))
  await expect(page.getByRole('alert')).toContainText(/unknown pass name 'nonsense'/)
  await expect(page.getByRole('alert')).toContainText('-print-')

  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files: [dumps], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 700, y: 300, data })
  }
  await expect(partsOf(page).row('SROA')).toContainText(/−\d/)
})

test('the last of 240,000 steps is a key away', async ({ launch, write }) => {
  const dump = (when: string, index: number, body: string) =>
    `*** IR Dump ${when} InstCombinePass on f${index} ***\ndefine i32 @f${index}(i32 %x) {\n${body}  ret i32 %x\n}\n`
  const idle = (index: number) => `*** IR Dump After IdlePass on f${index} omitted because no change ***\n`.repeat(119)
  const log = repeated(2000, (i) => `${dump('Before', i, '  %a = add i32 %x, 0\n')}${dump('After', i, '')}${idle(i)}`)
  const { page } = await launch(write('long.log', log))
  const { step, timeline, chosenFunction, button, finished } = partsOf(page)
  await finished()
  await button('Whole run').click()
  await page.getByRole('checkbox', { name: 'All', exact: true }).check()
  await page.getByLabel('Filter steps by pass').fill('pass')
  await expect.poll(() => timeline.evaluate((list) => list.scrollHeight / 22)).toBeGreaterThan(240_000)
  await timeline.press('End')
  await expect(step).toContainText(/24\d{4}\s*Idle/)
  await expect(chosenFunction).toContainText('f1999')
  await page.keyboard.press('[')
  await expect(step).toContainText(/InstCombine\s*−1/)
  await page.keyboard.press('[')
  await expect(chosenFunction).toContainText('f1998')
  expect(await timeline.getByRole('treeitem').count()).toBeLessThan(60)
})
