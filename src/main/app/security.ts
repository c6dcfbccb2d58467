/** The page shows text from untrusted files. It gets its own files, the bridge, and nothing else. */
import { app, type IpcMainEvent, protocol, type Session, type WebPreferences } from 'electron'
import { readFile } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'

export const SCHEME = 'irscope'
const PAGE_FOLDER = join(import.meta.dirname, '..', 'renderer')
const devServer = import.meta.env.DEV ? process.env.ELECTRON_RENDERER_URL : undefined

export const PAGE_URL = `${devServer ?? `${SCHEME}://app`}/`

export const PAGE_PREFERENCES: WebPreferences = {
  preload: join(import.meta.dirname, '..', 'preload', 'index.cjs'),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  spellcheck: false,
}

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // CodeMirror and Cytoscape add their own style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
}

/** Must be called before the app is ready. */
export function lockDown(): void {
  // A scheme of its own, since a page from file: may read other files.
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])

  // Below the filter on requests, for what passes it by: preconnects, WebRTC and the search for a proxy.
  if (!devServer) app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.commandLine.appendSwitch('no-proxy-server')

  app.on('web-contents-created', (_event, contents) => {
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-frame-navigate', (event) => {
      const isDevReload = devServer !== undefined && event.url === PAGE_URL
      if (!isDevReload) event.preventDefault()
    })
  })

  app.on('session-created', restrict)
  app.once('ready', () => protocol.handle(SCHEME, servePageFile))
}

function restrict(session: Session): void {
  // The spell checker downloads its dictionaries.
  session.setSpellCheckerEnabled(false)
  session.setSpellCheckerLanguages([])
  session.setPermissionRequestHandler((_contents, permission, grant) => grant(isGranted(permission)))
  session.setPermissionCheckHandler((_contents, permission) => isGranted(permission))
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwn(url) }))
  session.on('will-download', (event) => event.preventDefault())
}

export function isFromPage({ sender, senderFrame }: IpcMainEvent): boolean {
  return senderFrame === sender.mainFrame && senderFrame.url.startsWith(PAGE_URL)
}

function isGranted(permission: string): boolean {
  return permission === 'clipboard-sanitized-write'
}

function isOwn(url: string): boolean {
  // The development server also reloads over a web socket.
  return url.replace(/^ws:/, 'http:').startsWith(PAGE_URL) || url.startsWith('devtools:')
}

async function servePageFile({ url }: Request): Promise<Response> {
  const { pathname } = new URL(url)
  const path = join(PAGE_FOLDER, pathname === '/' ? 'index.html' : pathname)
  const content = path.startsWith(PAGE_FOLDER + sep) ? await readFile(path).catch(() => null) : null
  if (!content) return new Response(null, { status: 404 })
  const type = MEDIA_TYPES[extname(path)] ?? 'application/octet-stream'
  return new Response(content, { headers: { 'Content-Type': type, 'Content-Security-Policy': CONTENT_POLICY } })
}
