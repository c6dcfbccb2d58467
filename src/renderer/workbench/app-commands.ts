/** The commands for files and windows. */
import type { Theme } from '../../shared/api/app'
import { app } from '../state/app.svelte'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import type { Command } from './command'
import { saveAs } from './files'
import { forgetPlaces, reload } from './place.svelte'

function always(label: string, keys: string[], call: () => Promise<unknown>): Command {
  return { label, keys, run: () => messages.attempt(call), withoutFile: true }
}

function theme(name: Theme, label: string): Command {
  return { ...always(label, [], () => window.irscope.chooseTheme(name)), checked: () => app.state.theme === name }
}

export const OPENING = {
  'new-window': always('New window', ['Ctrl+N'], () => window.irscope.newWindow()),
  open: always('Open…', ['Ctrl+O'], () => window.irscope.chooseFile()),
  'open-folder': always('Open a folder of dumps…', [], () => window.irscope.openFolder()),
  paste: always('Paste IR from the clipboard', ['Ctrl+Shift+V'], () => window.irscope.openClipboard()),
  reload: { label: 'Reload', keys: ['Ctrl+R'], run: reload },
} satisfies Record<string, Command>

export const SAVING = {
  'save-as': { label: 'Save the recording as…', keys: ['Ctrl+S'], run: saveAs },
} satisfies Record<string, Command>

export const CLOSING = {
  'clear-recent': always('Forget recent files', [], () => {
    forgetPlaces()
    return window.irscope.clearRecent()
  }),
  'close-file': { label: 'Close file', keys: [], run: () => messages.attempt(() => window.irscope.closeFile()) },
  close: always('Close window', ['Ctrl+W'], () => window.irscope.closeWindow()),
  quit: always('Quit', ['Ctrl+Q'], () => window.irscope.quit()),
}

export const LOOKS = {
  'theme-system': theme('system', 'Theme of the system'),
  'theme-light': theme('light', 'Light theme'),
  'theme-dark': theme('dark', 'Dark theme'),
  'zoom-in': always('Zoom the window in', ['Ctrl+=', 'Ctrl++'], () => window.irscope.zoom(1)),
  'zoom-out': always('Zoom the window out', ['Ctrl+-'], () => window.irscope.zoom(-1)),
  'zoom-reset': always('Normal size', ['Ctrl+0'], () => window.irscope.zoom(0)),
  // Not F11, which debuggers use for Step Into.
  'full-screen': always('Full screen', ['Alt+Shift+Enter'], () => window.irscope.toggleFullScreen()),
}

export const HELP = {
  palette: {
    label: 'All commands…',
    keys: ['Ctrl+K', 'Ctrl+Shift+P', 'F1'],
    run: () => (panes.dialog = 'palette'),
    withoutFile: true,
  },
  keys: { label: 'Keys', keys: ['?'], run: () => (panes.dialog = 'keys'), withoutFile: true },
} satisfies Record<string, Command>
