/** Bookmarks and notes, which are kept in the recording. A bookmark is a note without text. */
import * as v from 'valibot'
import { count, nothing, position, returns } from './call'

export interface Note {
  id: number
  at: v.InferOutput<typeof position>
  /** The instruction, block or argument that it is on; null for one on the step. */
  local: number | null
  /** What the place looked like when the note was made. */
  label: string
  text: string
  /** Set once the pipeline has run again, and the place looks different or is gone. */
  stale: boolean
}

export const noteCalls = {
  /** By step. `Status.revision` rises when they change. */
  notes: returns<Note[]>()(nothing),
  addNote: returns<void>()(v.object({ at: position, local: v.nullable(count), text: v.string() })),
  editNote: returns<void>()(v.object({ id: count, text: v.string() })),
  removeNote: returns<void>()(count),
}
