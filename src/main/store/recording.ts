import { chmodSync, copyFileSync } from 'node:fs'
import { apply } from './changes'
import { Database } from './database'
import { isRecording } from './identify'
import { NoteTable } from './notes'
import { Reader } from './reader'
import { VerdictTable } from './verdicts'
import { Versions } from './versions'
import { Writer } from './writer'

/** A module's parts, step by step, in an SQLite file. */
export class Recording {
  readonly read: Reader
  readonly write: Writer
  readonly notes: NoteTable
  readonly verdicts: VerdictTable

  private constructor(private readonly database: Database) {
    const versions = new Versions(database)
    this.notes = new NoteTable(database)
    this.verdicts = new VerdictTable(database)
    this.read = new Reader(database, versions)
    this.write = new Writer((change) => apply(database, versions, change), this.read.lastPart())
  }

  /** In a private file, which is whole once it is closed. `name` is what messages call it. */
  static create(path: string, name: string): Recording {
    return new Recording(Database.create(path, name))
  }

  /** For reading; or, given a private place for a copy, also for writing. The file itself never changes. */
  static open(path: string, copy?: string): Recording {
    if (!isRecording(path)) {
      throw new Error(`${path}: not an irscope recording; make one with "irscope opt FILE --save NAME.irdb"`)
    }
    if (!copy) return new Recording(Database.open(path, path, false))
    copyFileSync(path, copy)
    chmodSync(copy, 0o600)
    return new Recording(Database.open(copy, path, true))
  }

  copyTo(path: string): void {
    this.database.copyTo(path)
  }

  close(): void {
    this.database.close()
  }
}
