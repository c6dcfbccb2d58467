/** What outlives an engine, and how the next one carries on from it. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { CommandFacts } from '../../shared/model/recording'
import type { StoredNote } from '../store/notes'
import { stampOf } from './destination'

/** Of an open document. Another process holds it. */
export interface Keepsake {
  id: string
  path: string
  /** The `stampOf` the file as it was read or saved; null for a real tool's steps. */
  stamp: string | null
  /** Whether the steps are other than those that opening the file gives. */
  isRerun: boolean
  isRecording: boolean
  savedAs: string | null
  toolPipeline: CommandFacts['pipeline']
  /** The private recording, once it has a checkpoint. */
  privatePath: string | null
  notes: readonly StoredNote[]
  /** Those that were last saved. */
  savedNotes: readonly StoredNote[]
  unsavedNotes: boolean
}

/** Whether the document's file is as it was. One that cannot be reached is not. */
export function isUnchanged({ path, stamp }: Keepsake): boolean {
  try {
    return stamp === stampOf(path)
  } catch {
    return false
  }
}

/** Frees the room that a dead engine took, but for the files that start with one of the `wanted` paths. */
export function clearScratch(scratch: string, wanted: (string | null | undefined)[]): void {
  for (const path of readdirSync(scratch).map((name) => join(scratch, name))) {
    if (!wanted.some((start) => start && path.startsWith(start))) rmSync(path, { recursive: true, force: true })
  }
}

/** For notes whose document is gone. Gives a sentence that says where they are. */
export function rescueNotes({ id, path, notes }: Keepsake, folder: string): string {
  const text = notes.map(({ at, label, text }) => `@${at.function}, step ${at.step}, ${label}\n${text}\n`).join('\n')
  const file = join(folder, `${basename(path).slice(0, 50)}-${id.slice(0, 8)}.txt`)
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeFileSync(file, text, { mode: 0o600 })
    return `Your unsaved notes are in ${file}.`
  } catch {
    return `Your unsaved notes could not be written anywhere, so copy them from here: ${text}`
  }
}
