import { pathToFileURL } from 'node:url'
import { expect } from './app'
import { test } from './listener'

test('the page is sandboxed and isolated, and has no spell checker', async ({ launch }) => {
  const { electron, page } = await launch()
  const settings = await electron.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    return { ...webContents.getLastWebPreferences(), spelling: webContents.session.isSpellCheckerEnabled() }
  })
  expect(settings).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false, spelling: false })
  expect(
    await page.evaluate(() => ['irscope', 'require', 'process', 'Buffer'].filter((name) => name in window)),
  ).toEqual(['irscope'])
})

test('the bridge checks arguments, and takes no path', async ({ launch }) => {
  const { page } = await launch()
  await expect(page.evaluate(() => irscope.functions({ filter: '', offset: -1, limit: 1 }))).rejects.toThrow(
    'Bad offset for functions',
  )
  await expect(page.evaluate(() => irscope.saveAs('chosen-by-the-page.irdb'))).rejects.toThrow(
    'Bad argument for saveAs',
  )
  await expect(page.evaluate(() => irscope.openDropped(new File([''], 'made-up.ll')))).rejects.toThrow(
    'not a file on disk',
  )
  expect(await page.evaluate(() => Object.keys(irscope))).not.toContain('open')
})

test('markup that got into the page cannot run', async ({ launch }) => {
  const { page } = await launch()
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective))
        document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="window.ran = true">')
      }),
  )
  expect(blocked).toBe('script-src-attr')
  expect(await page.evaluate(() => window.ran)).toBeUndefined()
})

test('neither the page nor its session reaches a server or a file', async ({ launch, server, write }) => {
  const { electron, page } = await launch()
  for (const url of [server.url, pathToFileURL(write('a.txt', 'private')).href]) {
    await expect(page.evaluate((url) => fetch(url), url)).rejects.toThrow('Failed to fetch')
  }
  // This one is beyond the content policy, so it shows the second guard.
  await expect(electron.evaluate(({ net }, url) => net.fetch(url), server.url)).rejects.toThrow('ERR_BLOCKED_BY_CLIENT')
  expect(server.connections()).toBe(0)
})

test('the scheme serves the page and nothing beside it', async ({ launch }) => {
  const { electron } = await launch()
  const statusOf = (path) =>
    electron.evaluate(async ({ net }, url) => (await net.fetch(url)).status, `irscope://app/${path}`)
  expect(await statusOf('index.html')).toBe(200)
  for (const path of ['../main/index.cjs', '..%2fmain%2findex.cjs']) expect(await statusOf(path)).toBe(404)
})

test('the page cannot navigate or open a window', async ({ launch, server }) => {
  const { electron, page } = await launch()
  expect(await page.evaluate((url) => open(url), server.url)).toBeNull()
  const prevented = await electron.evaluate(({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`)
    return new Promise((resolve) => webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)))
  }, server.url)
  expect(prevented).toBe(true)
  expect(electron.windows()).toHaveLength(1)
  expect(server.connections()).toBe(0)
})

test('permissions are denied', async ({ launch }) => {
  const { page } = await launch()
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  await expect(page.evaluate(() => navigator.clipboard.readText())).rejects.toThrow(/denied/)
})
