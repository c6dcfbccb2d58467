/** Electron's security checklist. docs/security.md says which test covers which point. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, root, sample } from './app'
import { test } from './listener'
import { partsOf } from './window'

test('the page is sandboxed and isolated, and has no spell checker', async ({ launch }) => {
  const { electron, page } = await launch()
  const settings = await electron.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    return { ...webContents.getLastWebPreferences(), spelling: webContents.session.isSpellCheckerEnabled() }
  })
  expect(settings).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    webSecurity: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    enableBlinkFeatures: '',
    webviewTag: false,
    spelling: false,
  })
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

test('a webview and a frame load nothing', async ({ launch, server }) => {
  const { electron, page } = await launch()
  const seen = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', ({ effectiveDirective }) =>
          resolve({ effectiveDirective, isWebview: 'loadURL' in document.querySelector('webview') }),
        )
        document.body.insertAdjacentHTML(
          'beforeend',
          `<webview src="${url}" allowpopups></webview><iframe src="${url}">`,
        )
      }),
    server.url,
  )
  expect(seen).toEqual({ effectiveDirective: 'frame-src', isWebview: false })
  expect(await electron.evaluate(({ webContents }) => webContents.getAllWebContents().length)).toBe(1)
  expect(server.connections()).toBe(0)
})

test('every session is filtered, and behind the filter no address resolves', async ({ launch, server }) => {
  const { electron } = await launch()
  const fetchIn = (filtered) =>
    electron.evaluate(
      ({ session }, [url, filtered]) => {
        const another = session.fromPartition('another')
        if (!filtered) another.webRequest.onBeforeRequest(null)
        return another.fetch(url)
      },
      [server.url, filtered],
    )
  await expect(fetchIn(true)).rejects.toThrow('ERR_BLOCKED_BY_CLIENT')
  await expect(fetchIn(false)).rejects.toThrow('ERR_NAME_NOT_RESOLVED')
  expect(server.connections()).toBe(0)
  expect(
    await electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getWebRTCIPHandlingPolicy()),
  ).toBe('disable_non_proxied_udp')
})

test('the page cannot start a download', async ({ launch }) => {
  const { electron } = await launch()
  const prevented = await electron.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    const link = `Object.assign(document.createElement('a'), { href: 'data:,text', download: 'a.txt' })`
    void webContents.executeJavaScript(`${link}.click()`)
    return new Promise((resolve) =>
      webContents.session.once('will-download', (event) => resolve(event.defaultPrevented)),
    )
  })
  expect(prevented).toBe(true)
})

test('only our own page is listened to', async ({ launch }) => {
  const { electron } = await launch()
  const themeAfterAskingFrom = (url) =>
    electron.evaluate(async ({ BrowserWindow, nativeTheme }, url) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]
      await webContents.loadURL(url)
      void webContents.executeJavaScript(`void irscope.chooseTheme('dark')`)
      await new Promise((resolve) =>
        webContents.on('ipc-message', (_event, _channel, call) => call.m === 'chooseTheme' && setImmediate(resolve)),
      )
      return nativeTheme.themeSource
    }, url)
  expect(await themeAfterAskingFrom('about:blank')).toBe('system')
  expect(await themeAfterAskingFrom('irscope://app/')).toBe('dark')
})

test("the bridge hands over none of Electron's objects", async ({ launch }) => {
  const { page } = await launch()
  expect(await page.evaluate(() => [...new Set(Object.values(irscope).map((each) => typeof each))])).toEqual([
    'function',
  ])
  const heard = await page.evaluate(
    () =>
      new Promise((resolve) => {
        irscope.onAppState((...args) => resolve(args))
        irscope.chooseTheme('dark')
      }),
  )
  expect(heard).toEqual([expect.objectContaining({ theme: 'dark' })])
})

test('the window that prints a PDF runs no script, and has a session of its own', async ({ launch, folder }) => {
  const { electron, page, answerDialog } = await launch(sample)
  await partsOf(page).finished()
  await answerDialog(join(folder, 'r.pdf'))
  await electron.evaluate(({ app, session }) => {
    app.once('web-contents-created', (_event, contents) =>
      contents.once('did-finish-load', () => {
        globalThis.printer = {
          ...contents.getLastWebPreferences(),
          isShared: contents.session === session.defaultSession,
        }
      }),
    )
  })
  const options = { format: 'pdf', functions: ['scale'], steps: '0', sections: [], keepsHomePaths: false }
  await page.evaluate((options) => irscope.exportReport(options), options)
  expect(await electron.evaluate(() => globalThis.printer)).toMatchObject({
    javascript: false,
    sandbox: true,
    nodeIntegration: false,
    isShared: false,
  })
})

test('nothing is handed to the desktop to open', () => {
  const folder = join(root, 'out', 'main')
  const bundles = readdirSync(folder).filter((name) => name.endsWith('.cjs'))
  expect(bundles).toContain('index.cjs')
  expect(bundles.filter((name) => /openExternal|openPath/.test(readFileSync(join(folder, name), 'utf8')))).toEqual([])
})

test('no call opens a file or runs a program that the user did not choose', async ({ launch, write, folder }) => {
  const other = write('other.ll', '@private = global i32 7\n')
  const { electron, page } = await launch(sample)
  await partsOf(page).finished()
  const call = (name, argument) => page.evaluate(([name, argument]) => irscope[name](argument), [name, argument])

  for (const name of ['chooseFile', 'chooseOther', 'openFolder', 'openRecent', 'openSample', 'reload', 'addTool']) {
    await expect(call(name, other), name).rejects.toThrow(`Bad argument for ${name}`)
  }
  await expect(call('openDropped', { name: 'other.ll', path: other })).rejects.toThrow()
  const pipeline = { passes: 'dce' }
  await expect(call('recordPipeline', { tool: write('opt', ''), pipeline })).rejects.toThrow('not an installed opt')

  await electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async (_window, { detail, cancelId }) => (
      (globalThis.asked = detail),
      { response: cancelId }
    )
  })
  expect(await call('recordCommand', { command: `opt-22 -O1 ${other}`, folder, functions: [] })).toBe(false)
  expect(await electron.evaluate(() => globalThis.asked)).toContain(other)
  expect((await call('status')).document.name).toBe('tour.ll')
})
