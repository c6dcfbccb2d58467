/** The dialogs by which the user lets the engine read a second file, or a source file. */
import type { BirpcReturn } from 'birpc'
import { type BrowserWindow, dialog } from 'electron'
import type { Position } from '../../shared/api'
import type { EngineControl } from './engine-process'

type Control = BirpcReturn<EngineControl, object>

/** Gives whether one was opened. */
export async function chooseOther(parent: BrowserWindow, control: Control, folder?: string): Promise<boolean> {
  const path = await askForFile(parent, 'Compare With', folder)
  if (path) await control.openOther(path)
  return path !== undefined
}

/** Debug information can name any file, so nothing touches the path before the user has seen it. */
export async function askToReadSource(
  parent: BrowserWindow,
  control: Control,
  source: { at: Position; file: number },
): Promise<void> {
  const named = await control.sourcePath(source)
  const { response } = await dialog.showMessageBox(parent, {
    type: 'question',
    message: 'Read this source file?',
    detail: `${named.replace(/\p{C}/gu, '\ufffd')}\n\nThe module’s debug information names it. It is only shown here.`,
    buttons: ['Read', 'Locate It…', 'Cancel'],
    cancelId: 2,
  })
  const path = response === 0 ? named : response === 1 ? await askForFile(parent, 'Locate the Source File') : undefined
  if (path) await control.allowSource(named, path)
}

async function askForFile(parent: BrowserWindow, title: string, defaultPath?: string): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(parent, { title, defaultPath, properties: ['openFile'] })
  return filePaths[0]
}
