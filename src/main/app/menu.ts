import { type BaseWindow, Menu, type MenuItemConstructorOptions as Item, nativeTheme } from 'electron'
import type { MenuCommand } from '../../shared/api'
import { DocumentWindow } from './document-window'
import { chooseTheme, type Theme, THEMES } from './theme'

const isMac = process.platform === 'darwin'
const separator: Item = { type: 'separator' }

function pageItem(command: MenuCommand, label: string, accelerator: string): Item {
  return {
    id: command,
    label,
    accelerator,
    click: (_item, window) => DocumentWindow.withId(window?.id)?.tellPage(command),
  }
}

function chooseFiles(window: BaseWindow | undefined): void {
  void (DocumentWindow.withId(window?.id) ?? new DocumentWindow()).chooseFiles()
}

function fileMenu(): Item[] {
  return [
    { id: 'new-window', label: '&New Window', accelerator: 'CmdOrCtrl+N', click: () => new DocumentWindow() },
    { id: 'open', label: '&Open…', accelerator: 'CmdOrCtrl+O', click: (_item, window) => chooseFiles(window) },
    separator,
    pageItem('save-as', '&Save Recording As…', 'CmdOrCtrl+S'),
    pageItem('export-report', '&Export Report…', 'CmdOrCtrl+E'),
    separator,
    { role: 'close' },
    { role: 'quit', visible: !isMac },
  ]
}

function viewMenu(): Item[] {
  const themes = (Object.keys(THEMES) as Theme[]).map((theme): Item => ({
    id: `theme-${theme}`,
    label: THEMES[theme],
    type: 'radio',
    checked: theme === nativeTheme.themeSource,
    click: () => chooseTheme(theme),
  }))
  return [
    { label: '&Theme', submenu: themes },
    separator,
    { role: 'zoomIn', accelerator: 'CmdOrCtrl+=' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    separator,
    // Not F11, which debuggers use for Step Into.
    { role: 'togglefullscreen', accelerator: isMac ? 'Ctrl+Cmd+F' : 'Alt+Shift+Enter' },
    ...(import.meta.env.DEV ? [{ role: 'toggleDevTools' } as const] : []),
  ]
}

export function installMenu(): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      { label: '&File', submenu: fileMenu() },
      { role: 'editMenu' },
      { label: '&View', submenu: viewMenu() },
    ]),
  )
}
