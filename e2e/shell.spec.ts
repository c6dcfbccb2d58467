import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { type App, expect, root, test } from './app'

const moduleWith = (name) => `define i32 @${name}(i32 %x) {\n  %y = mul i32 %x, 8\n  ret i32 %y\n}\n`

const statusOf = ({ page }: App) => page.evaluate(() => irscope.status())

const titles = ({ electron }: App) =>
  electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .map((window) => window.title)
      .sort(),
  )

const shows = ({ page }: App, name) => expect(page.getByRole('tabpanel').first()).toContainText(`@${name}(`)

const enginePid = ({ electron }: App) =>
  electron.evaluate(({ app }) => app.getAppMetrics().find(({ name }) => name === 'irscope engine')?.pid)

const scratchFolders = (env) => readdirSync(env.TMPDIR).filter((name) => name.startsWith('irscope-scratch-'))

test('each file gets a window with its name, also from a second start', async ({ launch, write, env, folder }) => {
  const app = await launch(write('a.ll', moduleWith('a')), write('b c.ll', moduleWith('b')))
  await expect.poll(() => titles(app)).toEqual(['a.ll – irscope', 'b c.ll – irscope'])

  write('d.ll', moduleWith('d'))
  await promisify(execFile)(process.execPath, [join(root, 'bin', 'irscope.cjs'), 'd.ll'], { cwd: folder, env })
  await expect.poll(() => titles(app)).toEqual(['a.ll – irscope', 'b c.ll – irscope', 'd.ll – irscope'])
})

test('an empty window opens files from the menu and from a drop', async ({ launch, write }) => {
  const app = await launch()
  expect(await statusOf(app)).toMatchObject({ document: null, error: null })

  await app.answerDialog(write('a.ll', moduleWith('chosen')))
  await app.clickMenu('open')
  await shows(app, 'chosen')

  const devtools = await app.page.context().newCDPSession(app.page)
  const data = { items: [], files: [write('b.ll', moduleWith('dropped'))], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 700, y: 400, data })
  }
  await shows(app, 'dropped')
  expect(await titles(app)).toEqual(['b.ll – irscope'])
})

test('Save As keeps the recording, and quitting leaves no scratch', async ({ launch, write, folder, env }) => {
  const app = await launch(write('a.ll', moduleWith('kept')))
  await shows(app, 'kept')
  await app.answerDialog()
  expect(await app.page.evaluate(() => irscope.saveAs())).toBeNull()

  const recording = join(folder, 'kept.irdb')
  await app.answerDialog(recording)
  await app.clickMenu('save-as')
  await expect.poll(async () => (await statusOf(app)).document.savedAs).toBe(recording)
  expect(scratchFolders(env)).toHaveLength(1)
  await app.electron.close()
  expect(scratchFolders(env)).toEqual([])

  await shows(await launch(recording), 'kept')
})

test('a dialog cannot overwrite the input', async ({ launch, write }) => {
  const input = write('a.ll', moduleWith('precious'))
  const app = await launch(input)
  await shows(app, 'precious')
  await app.answerDialog(input)
  await expect(app.page.evaluate(() => irscope.saveAs())).rejects.toThrow('a.ll')
  const options = { format: 'html', functions: [], steps: '', sections: [], keepsHomePaths: false }
  await expect(app.page.evaluate((options) => irscope.exportReport(options), options)).rejects.toThrow('a.ll')
  expect(readFileSync(input, 'utf8')).toBe(moduleWith('precious'))
})

test('a dead engine fails its calls and is restarted', async ({ launch, write, env }) => {
  const app = await launch(write('a.ll', moduleWith('survivor')))
  await shows(app, 'survivor')
  const before = await statusOf(app)

  const first = await enginePid(app)
  process.kill(first, 'SIGSTOP')
  await app.page.evaluate(() => void (window.pending = irscope.passes().catch((error) => error.message)))
  process.kill(first, 'SIGKILL')
  expect(await app.page.evaluate(() => window.pending)).toContain('The engine stopped')
  await expect(app.page.getByText('was restarted')).toBeVisible()
  await shows(app, 'survivor')
  expect((await statusOf(app)).generation).toBeGreaterThan(before.generation)
  await expect.poll(() => scratchFolders(env)).toHaveLength(1)
})

test('the theme is remembered, and the window starts in its colour', async ({ launch }) => {
  for (const theme of ['dark', 'light']) {
    const first = await launch()
    await first.clickMenu(`theme-${theme}`)
    await expect.poll(() => first.electron.evaluate(({ nativeTheme }) => nativeTheme.themeSource)).toBe(theme)
    await first.electron.close()

    const { electron, page } = await launch()
    expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(theme === 'dark')
    const native = await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBackgroundColor())
    const rgb = native.match(/\w\w/g).map((hex) => parseInt(hex, 16))
    await expect(page.locator('body')).toHaveCSS('background-color', `rgb(${rgb.join(', ')})`)
    await electron.close()
  }
})
