/** The native window: its size, colour and zoom. */
import { BrowserWindow, nativeTheme, screen } from 'electron'
import icon from '../../../resources/icons/irscope.png?asset'
import { PAGE_PREFERENCES } from './security'
import { remember, settings } from './settings'

const ZOOM = { step: 0.5, least: -3, most: 4 }

export function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize
  const { width, height, maximized } = settings().window
  const window = new BrowserWindow({
    title: 'irscope',
    icon,
    width: Math.min(width, room.width),
    height: Math.min(height, room.height),
    minWidth: 800,
    minHeight: 500,
    // The page's own background, shown until the page has been drawn.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1f25' : '#f7f8fa',
    webPreferences: PAGE_PREFERENCES,
  })
  if (maximized) window.maximize()
  window.on('close', () => {
    const { width, height } = window.getNormalBounds()
    remember({ window: { width, height, maximized: window.isMaximized() } })
  })
  window.webContents.on('did-navigate', () => window.webContents.setZoomLevel(settings().zoom))
  // The engine holds the work, so a new page carries on where a crashed one was.
  window.webContents.once('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') window.reload()
  })
  return window
}

export function zoom(steps: number): void {
  const level = steps && Math.max(ZOOM.least, Math.min(ZOOM.most, settings().zoom + steps * ZOOM.step))
  remember({ zoom: level })
  for (const window of BrowserWindow.getAllWindows()) window.webContents.setZoomLevel(level)
}
