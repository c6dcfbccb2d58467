import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { runnerImport } from 'vite'
import type * as FailedPass from '../src/testing/failed-pass'
import { type App, expect, root, test } from './app'
import { manyMultiplications, partsOf, repeated, SMALL } from './window'

const enginePid = ({ electron }: App) =>
  electron.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'irscope engine')?.pid)

/** From now on, native questions are answered with this button. */
const answerWith = ({ electron }: App, button: string) =>
  electron.evaluate(({ dialog }, button) => {
    globalThis.asked = []
    dialog.showMessageBox = async (_, { message, detail, buttons }) => {
      globalThis.asked.push(`${message} ${detail}`)
      return { response: buttons.indexOf(button) }
    }
  }, button)

const asked = ({ electron }: App) => electron.evaluate(() => globalThis.asked)
const notesOf = (page) => page.evaluate(async () => (await irscope.notes()).map(({ text }) => text).sort())
const addNote = (page, text: string, local: number | null = null) =>
  page.evaluate((note) => irscope.addNote({ at: { function: 'scale', step: 0, rewrite: null }, ...note }), {
    text,
    local,
  })

test('a killed engine comes back at the same place, and the second time only if asked', async ({ launch, write }) => {
  const app = await launch(write('a.ll', SMALL))
  const { page } = app
  const { finished, choose, row, step, view } = partsOf(page)
  await finished()
  await page.evaluate(() => irscope.run({ keep: 0, passes: ['instcombine-mul'], overrideOptnone: false }))
  await finished()
  await choose('scale')
  await row('instcombine-mul').click()
  await addNote(page, 'not yet saved')
  await expect(page).toHaveTitle(/^• a\.ll/)

  process.kill(await enginePid(app), 'SIGKILL')
  await expect(page.getByText(/was killed.*your steps and notes are kept/)).toBeVisible()
  await expect(step).toContainText('instcombine-mul')
  await expect(view).toContainText('shl i32 %v, 3')
  await expect(page).toHaveTitle(/^• a\.ll/)
  expect(await notesOf(page)).toEqual(['not yet saved'])

  await answerWith(app, 'Close the File')
  process.kill(await enginePid(app), 'SIGKILL')
  const said = await page.getByText('restarted with no file').textContent()
  expect(await asked(app)).toEqual([expect.stringContaining('stopped again')])
  expect(readFileSync(/notes are in (.*)\./.exec(said)[1], 'utf8')).toBe('@scale, step 0, input\nnot yet saved\n')
})

test('unsaved notes outlive a kill of the whole app, until they are saved or discarded', async ({
  launch,
  write,
  folder,
  env,
}) => {
  const path = write('a.ll', SMALL)
  const copies = () => readdirSync(join(folder, 'config/irscope/rescued-notes')).filter((name) => /json$/.test(name))
  async function kill({ electron, page }: App) {
    await expect(page).toHaveTitle(/^• a\.ll/)
    await expect.poll(copies).toHaveLength(1)
    const ended = once(electron.process(), 'close')
    process.kill(-electron.process().pid, 'SIGKILL')
    await ended
  }
  let app = await launch(path)
  await partsOf(app.page).finished()
  await app.page.evaluate(() => irscope.run({ keep: 0, passes: ['instcombine-mul'], overrideOptnone: false }))
  await expect.poll(() => app.page.evaluate(async () => (await irscope.status()).job)).toBeNull()
  await app.page.evaluate(() =>
    irscope.addNote({ at: { function: 'scale', step: 1, rewrite: 1 }, local: 1, text: 'on a rewrite' }),
  )
  const notes = await app.page.evaluate(() => irscope.notes())
  await kill(app)

  app = await launch(path)
  await expect(app.page.getByText(/stopped with unsaved notes.*your steps and notes are kept/)).toBeVisible()
  expect(await app.page.evaluate(() => irscope.notes())).toEqual(notes)
  expect(app.electron.windows()).toHaveLength(1)
  await app.answerDialog(join(folder, 'r.irdb'))
  await app.page.evaluate(() => irscope.saveAs())
  await expect.poll(copies).toEqual([])
  await addNote(app.page, 'later')
  await kill(app)

  // With the steps gone, the notes have no place.
  for (const name of readdirSync(env.TMPDIR)) rmSync(join(env.TMPDIR, name), { recursive: true })
  app = await launch()
  const said = await app.page.getByText('restarted with no file').textContent()
  expect(readFileSync(/notes are in (.*)\./.exec(said)[1], 'utf8')).toContain('@scale, step 0, input\nlater\n')
  expect(copies()).toEqual([])

  await app.answerDialog(path)
  await app.page.evaluate(() => irscope.chooseFile())
  await partsOf(app.page).finished()
  await addNote(app.page, 'unwanted')
  await expect.poll(copies).toHaveLength(1)
  await answerWith(app, 'Discard')
  await app.electron.close()
  expect(copies()).toEqual([])
})

test('a file that takes all memory is not opened again, and the one before it is back', async ({ launch, write }) => {
  const app = await launch(write('a.ll', SMALL))
  const { page } = app
  await partsOf(page).finished()
  await addNote(page, 'mine')
  const pid = await enginePid(app)
  const kilobytes = Number(/VmData:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])
  execFileSync('prlimit', ['--pid', String(pid), `--data=${(kilobytes + 60_000) * 1024}`])
  await answerWith(app, 'Discard')
  await app.answerDialog(
    write(
      'huge.ll',
      repeated(5e5, (index) => `declare void @f${index}()`),
    ),
  )
  await app.clickMenu('open')
  await expect(page.getByText(/memory.*notes are kept.*huge.ll was not opened/)).toBeVisible({ timeout: 60_000 })
  await expect(page).toHaveTitle(/^• a\.ll/)
  expect(await notesOf(page)).toEqual(['mine'])
})

test('when the scratch disk takes no more, the window says so and can still save', async ({
  launch,
  write,
  folder,
}) => {
  const app = await launch(write('a.ll', SMALL + manyMultiplications('large', 300)))
  const { page } = app
  await partsOf(page).finished()
  execFileSync('prlimit', ['--pid', String(await enginePid(app)), '--fsize=1000'])
  await addNote(page, 'on a full disk')
  await page.evaluate(() => irscope.run({ keep: 0, passes: ['dce'], overrideOptnone: false }).catch(() => {}))
  await expect(page.getByText(/the disk that holds .* notes are kept/)).toBeVisible()
  await app.answerDialog(join(folder, 'r.irdb'))
  await page.evaluate(() => irscope.saveAs())
  await expect(page).toHaveTitle(/^a\.ll/)
  expect(await notesOf(page)).toEqual(['on a full disk'])
})

test('a save that the disk does not take says so, and leaves the old recording and the notes', async ({
  launch,
  write,
  folder,
}) => {
  const app = await launch(write('a.ll', SMALL))
  const { page } = app
  const path = join(folder, 'r.irdb')
  const limitFiles = async (size: string) =>
    execFileSync('prlimit', ['--pid', String(await enginePid(app)), `--fsize=${size}:`])
  await partsOf(page).finished()
  await app.answerDialog(path)
  await page.evaluate(() => irscope.saveAs())
  const old = readFileSync(path)
  await addNote(page, 'not yet saved')

  await limitFiles('1000')
  await app.clickMenu('save-as')
  await expect(page.getByText(/r\.irdb: the disk that holds .* takes no more/)).toBeVisible()
  await limitFiles('unlimited')
  // Root may write to a read-only folder, so this one is gone instead.
  await app.answerDialog(join(folder, 'gone', 'r.irdb'))
  await app.clickMenu('save-as')
  await expect(page.getByText(/cannot write .*r\.irdb: no such file/)).toBeVisible()
  expect(readFileSync(path).equals(old)).toBe(true)
  expect(readdirSync(folder).filter((name) => name.startsWith('.'))).toEqual([])

  await app.answerDialog(path)
  await page.evaluate(() => irscope.saveAs())
  await page.evaluate(() => irscope.openRecent(0))
  await expect(page).toHaveTitle(/^r\.irdb/)
  expect(await notesOf(page)).toEqual(['not yet saved'])
})

test('saving asks before it replaces a file, and keeps the notes of another window', async ({ launch, write }) => {
  const app = await launch(write('a.ll', SMALL))
  const save = (page) => page.evaluate(() => irscope.saveAs())
  const path = write('r.irdb', 'precious')
  await partsOf(app.page).finished()
  await app.answerDialog(path)
  await answerWith(app, 'Cancel')
  expect(await save(app.page)).toBeNull()
  expect(await asked(app)).toEqual([expect.stringContaining('r.irdb exists and is not a recording. Replace it?')])
  expect(readFileSync(path, 'utf8')).toBe('precious')
  await answerWith(app, 'Replace')
  expect(await save(app.page)).toBe(path)

  const opened = app.electron.waitForEvent('window')
  await app.page.evaluate(() => irscope.newWindow())
  const other = await opened
  await other.waitForURL('irscope://app/')
  await other.evaluate(() => irscope.chooseFile())
  await expect(other).toHaveTitle(/^r\.irdb/)
  await addNote(app.page, 'one')
  await addNote(other, 'two', 1)
  for (const page of [app.page, other, app.page]) await save(page)
  expect(await notesOf(app.page)).toEqual(['one', 'two'])
  expect(await asked(app)).toHaveLength(1)
})

test('a built-in pass that fails shows why, and the code that went in', async ({ launch, write, folder }) => {
  const { module } = await runnerImport<typeof FailedPass>(join(root, 'src/testing/failed-pass.ts'))
  await module.saveFailedPass(write('a.ll', SMALL), join(folder, 'r.irdb'), 'it tripped over <b>this</b>')

  const { page } = await launch(join(folder, 'r.irdb'))
  const { choose, row, view, dock } = partsOf(page)
  await choose('scale')
  await row('failed').click()
  await expect(dock).toContainText('The pass failed.')
  await expect(dock).toContainText('it tripped over <b>this</b>')
  await expect(view).toContainText('before instcombine-mul, which failed')
  await expect(view).toContainText('%m = mul i32 %v, 8')
})
