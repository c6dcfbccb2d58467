import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { attempt } from '../src/testing/llvm'
import { expect, root, test } from './app'
import { partsOf, SMALL } from './window'

const irscope = (...args: string[]) => execFileSync(process.execPath, [join(root, 'bin', 'irscope.cjs'), ...args])

test('two runs show where a function first differs, and step together', async ({ launch, write, folder }) => {
  const input = write('small.ll', SMALL)
  const record = (name: string, passes: string) => {
    const path = join(folder, name)
    irscope('opt', input, '-p', passes, '--save', path)
    return path
  }
  const { page, answerDialog } = await launch(record('a.irdb', 'mem2reg,instcombine-mul'))
  const { view, step, finished, chosenFunction } = partsOf(page)
  const verdicts = view.getByRole('listbox', { name: 'Verdicts' }).getByRole('option')
  const aligned = view.getByRole('listbox', { name: 'Aligned steps' }).getByRole('option', { selected: true })
  await finished()
  await answerDialog(record('b.irdb', 'mem2reg,inline,instcombine-mul'))
  await page.keyboard.press('c')
  await expect(verdicts).toContainText([/@caller\s*first differs at inline/, /@scale\s*same/])

  await verdicts.filter({ hasText: '@caller' }).click()
  await expect(chosenFunction).toContainText('caller')
  await expect(aligned).toContainText(/inline\s*changed only B\s*first differs/)
  await expect(view.locator('.cell.before', { hasText: 'call i32 @helper' })).not.toHaveClass(/same/)
  await page.keyboard.press(']')
  await expect(step).toContainText('instcombine-mul')
  await expect(view.locator('.cell', { hasText: '%r = shl' })).toHaveCount(2)
  await page.keyboard.press('[')
  await page.keyboard.press('[')
  await expect(aligned).toContainText(/input\s*same/)
  await expect(view).toContainText('The same in both runs here')
})

test('on a log of opt, links show as inferred and a dump’s references as unknown', async ({ launch, write }) => {
  const ir = `${SMALL.replace('ptr %out\n', 'ptr %out, !nontemporal !0\n')}\n!0 = !{i32 1}\n`
  const flags = ['-passes=function(mem2reg,instcombine)', '-print-changed', '-disable-output']
  const { page } = await launch(write('opt.log', attempt('opt-22', flags, ir).stderr))
  const { view, tab, row, finished } = partsOf(page)
  const history = page.getByRole('region', { name: 'History' })
  await finished()
  await tab('Diff').click()
  await row('InstCombine').click()
  await expect(view.getByRole('group', { name: 'Changed lines' })).toHaveText('~2')
  await expect(view.getByText('inferred')).toBeVisible()
  await expect(view.locator('.cell.after .unknown')).toHaveText(['!0'])
  await expect(view.getByRole('note')).toContainText('unknown')

  await view.locator('.cell.changed.after').getByText('%m', { exact: true }).click()
  await expect(history.getByRole('listitem').last()).toContainText(/changed by InstCombine\s*inferred/)
  await history.getByRole('button', { name: 'in the input' }).click()
  await tab('Code').click()
  await expect(view.locator('.selected-line')).toContainText('%m = mul i32 %v, 8')
})

test('over partly fetched recordings of opt, comparison and search say what they covered', async ({
  launch,
  write,
  folder,
}) => {
  const input = write('small.ll', SMALL)
  const record = (name: string, passes: string) => {
    const path = join(folder, name)
    irscope('record', '--save', path, '-f', 'scale', '--', 'opt-22', `-passes=${passes}`, '-disable-output', input)
    return path
  }
  const { page, answerDialog } = await launch(record('a.irdb', 'mem2reg,instcombine'))
  const { view, dock, finished } = partsOf(page)
  await finished()
  await answerDialog(record('b.irdb', 'mem2reg,gvn'))
  await page.keyboard.press('c')
  const verdicts = view.getByRole('listbox', { name: 'Verdicts' }).getByRole('option')
  await expect(verdicts).toHaveText([/@scale\s*first differs at InstCombine/, /not known/, /not known/])
  await expect(view.getByRole('note')).toContainText('1 of 3 functions')

  await page.keyboard.press('s')
  await dock.getByLabel('All functions').check()
  await dock.getByLabel('Search the timeline').fill('shl')
  await page.keyboard.press('Enter')
  await expect(dock.getByRole('listbox').getByRole('option')).toHaveText([/InstCombine\s*appears ×2\s*@scale/])
  await expect(dock.getByRole('note')).toContainText('1 of 3 functions')
})
