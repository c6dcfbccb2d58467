/** The checksum of a whole file. SQLite has none, so one wrong bit in a row could show another function's text. */
import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import type { Database } from './database'

/** A multiple of every page size. */
const CHUNK_BYTES = 1 << 20
/** The counters in SQLite's header, which change as the seal is written. */
const COUNTERS = [
  [24, 28],
  [92, 100],
]

/** Commits all that was written, and seals the file. */
export function seal(database: Database): void {
  database.execute('DELETE FROM seal; COMMIT')
  database.run('INSERT INTO seal VALUES (?, ?)', checksumOf(database), inodeOf(database))
}

/** Gives whether this is the very file that was sealed, and no copy of it. */
export function checkSeal(database: Database): boolean {
  const row = database.get<{ checksum: number; inode: string }>('SELECT checksum, inode FROM seal')
  if (row?.checksum !== checksumOf(database)) throw database.damaged('it does not match its checksum')
  return row.inode === inodeOf(database)
}

function inodeOf({ path }: Database): string {
  const { ino, birthtimeNs } = statSync(path, { bigint: true })
  return `${ino} ${birthtimeNs}`
}

/** With zeros in place of the counters and of the seal's own page. */
function checksumOf(database: Database): number {
  const pageSize = database.value<number>('PRAGMA page_size') ?? 0
  const page = database.value<number>("SELECT rootpage FROM sqlite_schema WHERE name = 'seal'") ?? 0
  const blanks = [...COUNTERS, [(page - 1) * pageSize, page * pageSize]]
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES)
  const file = openSync(database.path, 'r')
  try {
    let checksum = 0
    for (let at = 0, length; (length = readSync(file, chunk)) > 0; at += length) {
      for (const [start, end] of blanks) if (start >= at && end <= at + length) chunk.fill(0, start - at, end - at)
      checksum = crc32(chunk.subarray(0, length), checksum)
    }
    return checksum
  } finally {
    closeSync(file)
  }
}
