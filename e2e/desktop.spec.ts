import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SAMPLES } from '../src/shared/samples'
import { type App, expect, test } from './app'
import { partsOf, SMALL } from './window'

/** Native questions get this button from now on. */
const answerQuestion = ({ electron }: App, button: string) =>
  electron.evaluate(({ dialog }, button) => {
    globalThis.asked = 0
    dialog.showMessageBox = async (_window, { buttons }) => {
      globalThis.asked++
      return { response: buttons.findIndex((label) => label.startsWith(button)) }
    }
  }, button)

test('the place outlasts a change on disk, and a restart with the panes and the zoom', async ({ launch, write }) => {
  const path = write('small.ll', SMALL)
  const first = await launch(path)
  const { view, step, choose, row, finished } = partsOf(first.page)
  await finished()
  await choose('caller')
  await expect(view).toContainText('@caller(')
  await row('instcombine-mul').click()
  await view.getByText('%r', { exact: true }).first().click()

  const edited = SMALL.replace('  %h = call', '  store i32 7, ptr null\n  %h = call').replace('%h, 4', '%h, 16')
  writeFileSync(path, `define void @added() {\n  ret void\n}\n${edited}`)
  await expect(view.locator('.selected-line')).toHaveText(/%r = shl i32 .*, 4/)
  await expect(step).toContainText('instcombine-mul')

  await first.page.keyboard.press('Control+j')
  await expect(partsOf(first.page).tab('Problems')).toBeHidden()
  await first.clickMenu('zoom-in')
  await expect.poll(() => first.page.evaluate(() => localStorage.places)).toContain('%r')
  await first.page.waitForFunction(() =>
    Object.entries(localStorage).some(([key, panes]) => key.includes('views') && panes.includes('[100,0]')),
  )
  await first.electron.close()

  const { page, electron } = await launch()
  await page.getByRole('button', { name: 'small.ll' }).click()
  await expect(partsOf(page).view.locator('.selected-line')).toHaveText(/%r = shl/)
  await expect(partsOf(page).tab('Problems')).toBeHidden()
  expect(await electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].zoomLevel)).toBe(0.5)
})

test('unsaved notes hold back a reload and a close, and are saved in the recording', async ({
  launch,
  write,
  folder,
}) => {
  const path = write('small.ll', SMALL)
  const app = await launch(path)
  const { page, electron } = app
  const { view, dock, step, tab, finished } = partsOf(page)
  await finished()
  await page.keyboard.press(']')
  await page.keyboard.press('k')
  await expect(view).toContainText('Bookmarked')
  await expect(step.getByLabel('bookmarked')).toBeVisible()
  await view.getByText('%m', { exact: true }).first().click()
  await page.keyboard.press('Shift+K')
  await page.getByRole('textbox', { name: 'Note' }).fill('<i>why</i> eight?')
  await page.keyboard.press('Enter')
  await expect(view.locator('.cm-line', { hasText: '%m =' })).toContainText('<i>why</i> eight?')

  writeFileSync(path, `${SMALL}\n`)
  await expect(page.getByText('would lose your unsaved notes')).toBeVisible()
  await answerQuestion(app, 'Cancel')
  await app.clickMenu('close')
  await expect.poll(() => electron.evaluate(() => globalThis.asked)).toBe(1)
  await expect(page).toHaveTitle('• small.ll – irscope')

  const recording = join(folder, 'noted.irdb')
  await answerQuestion(app, 'Save')
  await app.answerDialog(recording)
  await app.clickMenu('reload')
  await expect(tab('Notes')).toBeHidden()
  expect(existsSync(recording)).toBe(true)

  const secondRecent = () =>
    electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('recent-1')?.label)
  await expect.poll(secondRecent).toContain('noted.irdb')
  await app.clickMenu('recent-1')
  await tab('Notes').click()
  await expect(dock.getByRole('option')).toHaveText([/mem2reg/, /%m = mul.*eight/s])
  await page.keyboard.press('Shift+J')
  await expect(view.locator('.selected-line')).toContainText('%m =')
  await expect(step).toContainText('mem2reg')

  // Saving starts no reload of its own, which would take the notes out of sight.
  await app.clickMenu('recent-1')
  await expect(page).toHaveTitle('small.ll – irscope')
  await finished()
  await page.keyboard.press('k')
  await expect(page).toHaveTitle('• small.ll – irscope')
  writeFileSync(path, SMALL)
  await expect(page.getByText('would lose your unsaved notes')).toBeVisible()
  await app.answerDialog(join(folder, 'again.irdb'))
  await page.getByRole('button', { name: 'Save As' }).click()
  await expect(page.getByText('The file has changed on disk.', { exact: true })).toBeVisible()
  await expect(tab('Notes')).toBeVisible()
})

test('each sample opens at what it shows off, and pasted IR gets a window', async ({ launch }) => {
  const app = await launch()
  const { page, electron } = app
  const { chosenFunction, step, tab } = partsOf(page)
  for (const { title, file, pass = 'input', view, local, function: name } of SAMPLES) {
    await page.getByRole('button', { name: title }).click()
    await expect(page).toHaveTitle(`${file} – irscope`)
    await expect(chosenFunction.locator('[title]').first()).toHaveAttribute('title', new RegExp(name))
    await expect(step).toContainText(pass.replace(/Pass$/, ''))
    await expect(tab(view)).toHaveAttribute('aria-selected', 'true')
    if (local) await expect(page.getByRole('region', { name: 'Inspector' })).toContainText(`${local} =`)
    await app.clickMenu('close-file')
  }

  await electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), SMALL)
  await page.getByRole('button', { name: 'Paste IR' }).click()
  await expect(chosenFunction).toContainText('scale')
  const opened = electron.waitForEvent('window')
  await page.keyboard.press('Control+Shift+V')
  await expect(await opened).toHaveTitle('pasted.ll – irscope')
})

test('a rerun asks before it drops a what-if', async ({ launch, write }) => {
  const { page } = await launch(write('small.ll', SMALL))
  const { view, row, button, finished } = partsOf(page)
  await finished()
  await view.getByText('%v', { exact: true }).first().click()
  await button('Replace all uses with…').click()
  await page.getByLabel('Replacement').fill('3')
  await page.keyboard.press('Enter')
  await expect(row('replace')).toBeVisible()
  for (const answer of ['Cancel', 'Drop and run']) {
    await expect(row('replace')).toBeVisible()
    await page.keyboard.press('Control+Enter')
    await page.getByRole('dialog').getByRole('button', { name: answer }).click()
    await expect(page.locator('dialog')).toHaveCount(0)
  }
  await expect(row('replace')).toBeHidden()
})
