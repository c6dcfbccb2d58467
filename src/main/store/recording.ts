import { apply, type Change } from './changes'
import { Database } from './database'
import { NoteTable } from './notes'
import { Reader } from './reader'
import { APPLICATION_ID, FORMAT_VERSION, MIGRATIONS } from './schema'
import { seal } from './seal'
import { VerdictTable } from './verdicts'
import { Versions } from './versions'
import { vet } from './vetting'
import { Writer } from './writer'

/** A module's parts, step by step, in an SQLite file. `name` is always what messages call it. */
export class Recording {
  readonly read: Reader
  readonly write: Writer
  readonly notes: NoteTable
  readonly verdicts: VerdictTable
  private readonly versions: Versions

  private constructor(private readonly database: Database) {
    this.versions = new Versions(database)
    this.notes = new NoteTable(database)
    this.verdicts = new VerdictTable(database)
    this.read = new Reader(database, this.versions)
    this.write = new Writer((change) => this.apply(change), this.read.lastPart())
  }

  /** In a private file, which is whole once it is closed. */
  static create(path: string, name: string): Recording {
    return Recording.of(new Database(path, name), (database) => migrate(database, 0))
  }

  /** For reading. The file never changes: an older format is migrated in memory. */
  static open(path: string): Recording {
    return Recording.of(Database.openForeign(path, path, true), (database) => {
      const format = vet(database)
      if (format === FORMAT_VERSION) return database
      const copy = new Database(database.bytes(), path)
      database.close()
      return migrate(copy, format)
    })
  }

  /** For writing too. */
  static openCopy(privatePath: string, name: string): Recording {
    return Recording.of(Database.openForeign(privatePath, name, false), (database) => migrate(database, vet(database)))
  }

  /** Takes up the private file of a process that has died, as its last `checkpoint` left it. */
  static resume(privatePath: string, name: string): Recording {
    return Recording.of(new Database(privatePath, name, { fileMustExist: true }), (database) => {
      database.startWriting()
      database.checkpoint()
      return database
    })
  }

  private static of(database: Database, prepare: (database: Database) => Database): Recording {
    try {
      return new Recording(prepare(database))
    } catch (error) {
      database.close()
      throw error
    }
  }

  apply(change: Change): void {
    apply(this.database, this.versions, change)
  }

  /** Notes are no part of it. */
  checkpoint(): void {
    this.database.checkpoint()
  }

  /** Writes a whole recording to a new file. That needs no room where this one is. */
  copyTo(path: string, name: string): void {
    this.database.copyTo(path, name)
    const copy = new Database(path, name)
    try {
      copy.startWriting()
      this.finish(copy)
    } finally {
      copy.close()
    }
  }

  /** A file that was written to is whole afterwards. */
  close(): void {
    try {
      if (this.database.isWritingFile) this.finish(this.database)
    } finally {
      this.database.close()
    }
  }

  /** Closes a file that nobody will read. It cannot fail. */
  abandon(): void {
    this.database.close()
  }

  private finish(database: Database): void {
    this.notes.writeTo(database)
    seal(database)
  }
}

function migrate(database: Database, from: number): Database {
  database.startWriting()
  if (from === FORMAT_VERSION) return database
  for (const migration of MIGRATIONS.slice(from)) database.execute(migration)
  database.execute(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT_VERSION}`)
  return database
}
