/** Which files may be replaced: never the input, and without `force` nothing that holds someone's work. */
import * as fs from 'node:fs'
import { dirname } from 'node:path'
import { counted } from '../../shared/display/format'
import { isRecording, startOf } from '../store/identify'
import { notesIn, type StoredNote } from '../store/notes'
import { attemptTo } from './errors'

export interface Destination {
  path: string
  /** A recording replaces only a recording without notes, and text anything but a recording. */
  kind: 'recording' | 'text'
  /** The file that was read, which is never replaced; `-` is standard input. */
  input: string | null
  /** Whether it replaces no file at all. */
  isNew?: boolean
  /** Of text: it replaces only a file that has this near its start. */
  ours?: RegExp
  /** The `stampOf` the recording that the new one carries on from, notes and all. It must still be there. */
  revises?: string
  force?: boolean
}

/** The file may be replaced only with the user's consent. */
export class NeedsForce extends Error {
  /** `reason` goes after the file's name. */
  constructor(
    path: string,
    readonly reason: string,
  ) {
    super(`${path} ${reason}; choose another name, or give --force on the command line`)
  }
}

const START_BYTES = 1 << 16

/** Differs once the file has been changed, replaced or removed. */
export function stampOf(path: string): string {
  const stats = attemptTo(`read ${path}`, () => fs.statSync(path, { bigint: true, throwIfNoEntry: false }))
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : 'none'
}

/** Throws if `path` may not or cannot be written, so that long work is not done in vain. */
export function checkDestination(destination: Destination): void {
  const { path, kind, input, revises, force } = destination
  attemptTo(`write ${path}`, () => {
    if (revises !== undefined && revises !== stampOf(path)) {
      throw new Error(`${path} was changed by another program meanwhile, so it is left as it is; try again`)
    }
    const existing = fs.statSync(path, { throwIfNoEntry: false })
    if (!existing) return fs.accessSync(dirname(path), fs.constants.W_OK)
    if (existing.isDirectory()) throw new Error(`cannot write ${path}: it is a folder`)
    if (!existing.isFile()) {
      if (kind === 'recording') throw new Error(`cannot write ${path}: a recording needs an ordinary file`)
      return
    }
    const read = input === '-' ? fs.fstatSync(0) : input && fs.statSync(input, { throwIfNoEntry: false })
    if (read && read.dev === existing.dev && read.ino === existing.ino) {
      throw new Error(`${path} is the input, which is never overwritten; choose another name`)
    }
    for (const each of [path, dirname(fs.realpathSync(path))]) fs.accessSync(each, fs.constants.W_OK)
    const reason = force || existing.size === 0 ? null : whyKeep(destination)
    if (reason) throw new NeedsForce(path, reason)
  })
}

function whyKeep({ path, kind, isNew, ours, revises }: Destination): string | null {
  if (isNew) return 'exists'
  if (kind === 'text') {
    if (isRecording(path)) return 'exists and is a recording'
    return ours?.test(startOf(path, START_BYTES).toString('latin1')) === false ? 'exists and is of another kind' : null
  }
  if (!isRecording(path)) return 'exists and is not a recording'
  const notes = revises === undefined ? savedNotesIn(path) : []
  if (!notes) return 'is a damaged or newer recording, which may hold notes'
  return notes.length > 0 ? `holds ${counted(notes.length, 'note')}` : null
}

/** Null unless the file is a recording whose notes can be read. */
export function savedNotesIn(path: string): StoredNote[] | null {
  try {
    return isRecording(path) ? notesIn(path) : null
  } catch {
    return null
  }
}
