/** The dialogs by which the user lets the engine read a second file, or a source file. */
import type { BirpcReturn } from 'birpc'
import { type BrowserWindow, dialog } from 'electron'
import type { Position } from '../../shared/api'
import { visible } from '../service/record/setup'
import { askForPath } from './dialogs'
import type { EngineControl } from './engine-process'

type Control = BirpcReturn<EngineControl, object>

/** Gives whether one was opened. */
export async function chooseOther(parent: BrowserWindow, control: Control, folder?: string): Promise<boolean> {
  const path = await askForPath(parent, { title: 'Compare With', defaultPath: folder })
  if (path) await control.openOther(path)
  return path !== null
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
    detail: `${visible(named)}\n\nThe module’s debug information names it. It is only shown here.`,
    buttons: ['Read', 'Locate It…', 'Cancel'],
    cancelId: 2,
  })
  const path =
    response === 0 ? named : response === 1 ? await askForPath(parent, { title: 'Locate the Source File' }) : null
  if (path) await control.allowSource(named, path)
}
