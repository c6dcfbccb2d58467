import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, sample, test } from './app'
import { manyMultiplications, partsOf, repeated, SMALL } from './window'

test('a file opens, steps, diffs, exports, and comes back from its recording', async ({ launch, write, folder }) => {
  const input = write('small.ll', SMALL)
  const { page, answerDialog, clickMenu } = await launch(input)
  const { view, step, tab, button, finished, row } = partsOf(page)
  await expect(view).toContainText('%slot = alloca i32')
  await finished()

  await page.keyboard.press(']')
  await expect(step).toContainText(/mem2reg.*−3/)
  await expect(view).not.toContainText('alloca')
  await tab('Diff').click()
  await expect(view.locator('.cell.removed')).toHaveText([/− .*alloca/, /− .*store/, /− .*load/])

  await answerDialog(join(folder, 'one.html'))
  await button('Export report').click()
  await button('Export…').click()
  await expect(page.getByRole('status')).toContainText('one.html')
  expect(readFileSync(join(folder, 'one.html'), 'utf8')).toContain('instcombine-mul')
  expect(readFileSync(join(folder, 'one.html'), 'utf8')).not.toContain('caller')

  await answerDialog(join(folder, 'all.html'))
  await clickMenu('export-report')
  await page.getByRole('radio', { name: 'Whole module' }).check()
  await button('Export…').click()
  await expect(page.getByRole('status')).toContainText('all.html')
  expect(readFileSync(join(folder, 'all.html'), 'utf8')).toContain('caller')

  await answerDialog(join(folder, 'kept.irdb'))
  await button('Save As').click()
  await expect(page.getByRole('status')).toContainText('kept.irdb')
  await button('Open').click()
  await expect(step).toContainText('input')
  await row('instcombine-mul').click()
  await expect(view).toContainText('%m = shl i32 %x, 3')
  expect(readFileSync(input, 'utf8')).toBe(SMALL)
})

test('the welcome page opens a file by dialog, and a drop replaces it', async ({ launch, write }) => {
  const { page, answerDialog } = await launch()
  const { view, button } = partsOf(page)
  await answerDialog(sample)
  await button('Open a file').click()
  await expect(view).toContainText('@weigh')

  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files: [write('small.ll', SMALL)], dragOperationsMask: 1 }
  await devtools.send('Input.dispatchDragEvent', { type: 'dragEnter', x: 700, y: 300, data })
  await expect(page.getByText('Drop to open')).toBeVisible()
  await devtools.send('Input.dispatchDragEvent', { type: 'drop', x: 700, y: 300, data })
  await expect(view).toContainText('define i32 @scale')
  await expect(page.getByText('Drop to open')).toBeHidden()
})

test('a missing file is named, and costs nothing that was open', async ({ launch, write, folder }) => {
  const { page, answerDialog } = await launch(join(folder, 'absent.ll'))
  const { view, button } = partsOf(page)
  await expect(page.getByRole('alert')).toContainText('absent.ll')

  await answerDialog(write('small.ll', SMALL))
  await button('Open a file').click()
  await expect(page.getByRole('alert')).toBeHidden()
  await answerDialog(join(folder, 'gone.ll'))
  await button('Open').click()
  await expect(page.getByRole('alert')).toContainText('gone.ll')
  await expect(view).toContainText('define i32 @scale')
})

test('a syntax error opens at its line, and the rest is usable', async ({ launch, write }) => {
  const padding = repeated(9000, (line) => `; comment ${line}`)
  const broken = SMALL.replace('xor i32 %a, 77', 'xor i32 %a 77').replace('%r = mul', '%r = mull')
  const { page } = await launch(write('broken.ll', `${padding}\n${broken}`))
  const { view, dock, chosenFunction, choose, button } = partsOf(page)
  await expect(view.locator('.problem-line')).toHaveText('  %flipped = xor i32 %a 77')
  await expect(view.locator('.problem-note')).toBeInViewport()
  await expect(view.getByText('9018', { exact: true })).toBeInViewport()
  await expect(chosenFunction).toContainText('helper')
  await expect(button('Run passes')).toBeDisabled()

  await dock.getByRole('option').filter({ hasText: '9026:' }).click()
  await expect(view.locator('.problem-line')).toContainText('mull')
  await expect(chosenFunction).toContainText('caller')

  await choose('helper')
  await expect(view.locator('.t-unreadable')).toContainText('xor i32 %a 77')
  await choose('scale')
  await expect(view).toContainText('%m = mul i32 %v, 8')
})

test('a function cut out of a dump opens with what is missing marked', async ({ launch, write }) => {
  const { page } = await launch(write('cut.ll', 'define void @f() {\n  call void @elsewhere()\n  ret void\n}\n'))
  const { view, choose } = partsOf(page)
  await choose('f')
  await expect(view.locator('.t-missing')).toHaveText('@elsewhere')
})

test('a module without functions shows as written', async ({ launch, write }) => {
  const { page } = await launch(write('data.ll', '@only = global i32 7\n'))
  await expect(partsOf(page).view).toContainText('@only = global i32 7')
  await expect(page.getByText('This module defines no function')).toBeVisible()
})

test('Cancel stops the passes and keeps the code, and Run finishes them', async ({ launch, write }) => {
  const { page } = await launch(
    write(
      'long.ll',
      repeated(1500, (index) => manyMultiplications(`f${index}`, 40)),
    ),
  )
  const { view, button, row, finished, functions } = partsOf(page)
  await expect(page.getByRole('progressbar')).toBeVisible()
  await button('Cancel').click()
  await expect(page.getByRole('progressbar')).toBeHidden()
  await functions.press('End')
  await expect(view).toContainText('define void @f1499')
  await expect(row('instcombine-mul')).toBeHidden()

  await button('Run passes').click()
  await finished()
  await expect(row('instcombine-mul')).toContainText('×40')
})
