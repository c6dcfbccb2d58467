/** What a window does when its engine has died. */
import { app, type BrowserWindow, dialog } from 'electron'
import { basename, join } from 'node:path'
import type { Status } from '../../shared/model/timeline'
import { clearScratch, rescueNotes } from '../service/recovery'
import type { Engine } from './engine'

export interface EngineCrash {
  cause: string
  /** The engine's last. */
  status: Status
  /** The file that the user opened, if the document has one. */
  path: string | null
  /** The file that it was opening in that one's place. */
  opening: string | null
  /** The file may be what kills the engine, so a second restart needs the user's word. */
  isRepeated: boolean
}

/** Gives whether the document is back. `onRestart` is called as soon as there is a new engine. */
export async function restartEngine(
  window: BrowserWindow,
  engine: Engine,
  { cause, status, path, opening, isRepeated }: EngineCrash,
  onRestart: () => void,
): Promise<boolean> {
  const givesUp = isRepeated && !(await askToRestart(window, cause, status.document?.name))
  if (window.isDestroyed()) return false
  if (givesUp && !status.document) {
    window.close()
    return false
  }
  const { keepsake } = engine
  const wanted = givesUp ? null : keepsake
  clearScratch(engine.scratch, [wanted?.privatePath, path])
  engine.restart()
  const recovery = engine.control.takeOver(status, wanted, path)
  onRestart()

  const outcome = await recovery
  const said = [cause]
  if (outcome === 'resumed') {
    said.push('It was restarted, and your steps and notes are kept.')
    if (status.job) said.push(`The work under way (${status.job.label}) was stopped.`)
  } else if (outcome === 'reopened') {
    said.push(`It was restarted, and ${basename(path ?? '')} was opened again. Your notes are kept.`)
  } else {
    said.push('It was restarted with no file.')
    const folder = join(app.getPath('userData'), 'rescued-notes')
    if (keepsake?.notes.length && status.document?.unsavedNotes) said.push(rescueNotes(keepsake, folder))
    engine.keepsake = null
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
