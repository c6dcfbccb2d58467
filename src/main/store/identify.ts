import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { APPLICATION_ID } from './schema'

const MAGIC = 'SQLite format 3\0'
const APPLICATION_ID_OFFSET = 68

/** By its first bytes alone, so a damaged or newer recording counts. A pipe is left unread. */
export function isRecording(path: string): boolean {
  if (!statSync(path).isFile()) return false
  const start = startOf(path, APPLICATION_ID_OFFSET + 4)
  return start.toString('latin1').startsWith(MAGIC) && start.readInt32BE(APPLICATION_ID_OFFSET) === APPLICATION_ID
}

/** With zeros after the end of the file. */
export function startOf(path: string, length: number): Buffer {
  const start = Buffer.alloc(length)
  const file = openSync(path, 'r')
  try {
    readSync(file, start)
  } finally {
    closeSync(file)
  }
  return start
}
