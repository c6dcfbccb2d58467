/** What a window does when its engine has died. */
import { type BrowserWindow, dialog } from 'electron'
import { basename } from 'node:path'
import type { Status } from '../../shared/model/timeline'
import { clearScratch, type Keepsake, rescueNotes } from '../service/recovery'
import type { Engine } from './engine'
import { rescueFolder } from './unsaved'

export interface EngineCrash {
  cause: string
  /** The engine's last. */
  status: Status
  /** The file that the user opened, if the document has one. */
  path: string | null
  /** The file that it was opening in that one's place. */
  opening: string | null
}

/**
 * Gives whether the document is back. `onRestart` is called as soon as there is a new engine. The file may be what kills
 * the engine, so a repeated restart needs the user's word.
 */
export async function restartEngine(
  window: BrowserWindow,
  engine: Engine,
  crash: EngineCrash & { isRepeated: boolean },
  onRestart: () => void,
): Promise<boolean> {
  const { cause, status, path, isRepeated } = crash
  const givesUp = isRepeated && !(await askToRestart(window, cause, status.document?.name))
  if (window.isDestroyed()) return false
  if (givesUp && !status.document) {
    window.close()
    return false
  }
  const wanted = givesUp ? null : engine.keepsake
  clearScratch(engine.scratch, [wanted?.privatePath, path])
  engine.restart()
  const isBack = carryOn(engine, wanted, crash)
  onRestart()
  return isBack
}

/** Hands a new engine the `wanted` document, and tells the user what became of it. Gives whether it is back. */
export async function carryOn(engine: Engine, wanted: Keepsake | null, crash: EngineCrash): Promise<boolean> {
  const { cause, status, path, opening } = crash
  const { keepsake } = engine
  const outcome = await engine.control.takeOver(status, wanted, path)
  const said = [cause]
  if (outcome === 'resumed') {
    said.push('It was restarted, and your steps and notes are kept.')
    if (status.job) said.push(`The work under way (${status.job.label}) was stopped.`)
  } else if (outcome === 'reopened') {
    said.push(`It was restarted, and ${basename(path ?? '')} was opened again. Your notes are kept.`)
  } else {
    said.push('It was restarted with no file.')
    if (keepsake?.notes.length && keepsake.unsavedNotes) said.push(rescueNotes(keepsake, rescueFolder()))
    engine.keep(null)
  }
  if (opening) said.push(`${basename(opening)} was not opened.`)
  await engine.control.tell(said.join(' '))
  return outcome !== null
}

async function askToRestart(parent: BrowserWindow, cause: string, name: string | undefined): Promise<boolean> {
  const { response } = await dialog.showMessageBox(parent, {
    type: 'error',
    message: 'The engine has stopped again.',
    detail: name ? `${cause} If you close ${name}, any unsaved notes are written to a text file.` : cause,
    buttons: ['Restart', name ? 'Close the File' : 'Close the Window'],
    cancelId: 1,
  })
  return response === 0
}
