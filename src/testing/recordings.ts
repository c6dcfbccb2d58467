import Sqlite from 'better-sqlite3'
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { Database } from '../main/store/database'
import { seal } from '../main/store/seal'
import { scratchFolder } from './session'

/** Runs one statement on a recording, as any SQLite tool would. Gives its first value. */
export function sql(path: string, statement: string, ...parameters: unknown[]) {
  const database = new Sqlite(path)
  try {
    const prepared = database.prepare(statement)
    return prepared.reader ? prepared.pluck().get(...parameters) : prepared.run(...parameters)
  } finally {
    database.close()
  }
}

export function copyOf(path: string): string {
  const copy = join(scratchFolder(), 'r.irdb')
  copyFileSync(path, copy)
  return copy
}

/** A copy that someone has edited, given a checksum that fits, and sent. */
export function forged(path: string, statement: string, ...parameters: unknown[]): string {
  const edited = copyOf(path)
  sql(edited, statement, ...parameters)
  const database = new Database(edited, edited)
  database.startWriting()
  seal(database)
  database.close()
  return copyOf(edited)
}
