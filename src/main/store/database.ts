import Sqlite from 'better-sqlite3'
import { dirname, resolve } from 'node:path'
import { startOf } from './identify'

export type Parameter = number | string | Uint8Array | null

/** A row as SQLite has it, with numbers for booleans and for choices. */
export type Raw<Row> = { [Key in keyof Row]: Row[Key] | number }

export const knownOrNull = (flag: boolean | number | null): boolean | null => (flag === null ? null : Boolean(flag))

const damaged = (name: string, cause: string): Error => new Error(`${name}: the recording is damaged (${cause})`)

/** The byte of SQLite's header that is 1 for a rollback journal. */
const JOURNAL_KIND = 19

/** A connection whose errors name the recording. Only private files are written to, in one long transaction. */
export class Database {
  /** Rises with each change that the writer makes. Verdicts and notes do not count. */
  revision = 0
  private readonly statements = new Map<string, Sqlite.Statement<Parameter[]>>()
  private readonly sqlite: Sqlite.Database
  /** What made SQLite take back the transaction. Nothing that was built on that may go on, so every call throws it. */
  private failure: Error | null = null

  /** From a path, or in memory from the bytes of a file. `name` is what messages call it. */
  constructor(
    source: string | Buffer,
    readonly name: string,
    options: Sqlite.Options = {},
  ) {
    this.sqlite = new Sqlite(source, options)
  }

  /** A file that anyone may have made. */
  static openForeign(path: string, name: string, readonly: boolean): Database {
    // SQLite would take pages from a write-ahead log beside the file, and leave files there.
    if (startOf(path, JOURNAL_KIND + 1)[JOURNAL_KIND] !== 1) throw damaged(name, 'it asks for a write-ahead log')
    const database = new Database(path, name, { readonly })
    // Outside a transaction, SQLite locks the file and looks for a journal at every query.
    if (readonly) database.execute('BEGIN')
    return database
  }

  get path(): string {
    return this.sqlite.name
  }

  /** Whether what is written to it is meant to end up in a file. */
  get isWritingFile(): boolean {
    return !this.sqlite.readonly && !this.sqlite.memory
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.guard(() => this.statement(sql).get(...parameters) as Row | undefined)
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.guard(() => this.statement(sql).all(...parameters) as Row[])
  }

  /** The one value of the first row, or null. */
  value<Value>(sql: string, ...parameters: Parameter[]): Value | null {
    return this.guard(
      () =>
        (this.statement(sql)
          .pluck()
          .get(...parameters) as Value | undefined) ?? null,
    )
  }

  /** Gives the id of the row that it inserted. */
  run(sql: string, ...parameters: Parameter[]): number {
    return this.guard(() => this.statement(sql).run(...parameters).lastInsertRowid as number)
  }

  execute(sql: string): void {
    this.guard(() => this.sqlite.exec(sql))
  }

  /** With no journal, since a file that is not finished is thrown away. */
  startWriting(): void {
    this.execute('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN')
  }

  /** Whoever opens the file after this process has died finds it as it is now. */
  checkpoint(): void {
    this.execute('COMMIT; PRAGMA journal_mode = TRUNCATE; BEGIN')
  }

  /** Writes a compact copy to a new file, which messages call `name`. */
  copyTo(path: string, name: string): void {
    this.execute('COMMIT')
    try {
      this.guard(() => this.sqlite.prepare('VACUUM INTO ?').run(path), { path, name })
    } finally {
      this.execute('BEGIN')
    }
  }

  bytes(): Buffer {
    return this.guard(() => this.sqlite.serialize())
  }

  /** What is not committed is dropped. */
  close(): void {
    this.sqlite.close()
  }

  damaged(cause: string): Error {
    return damaged(this.name, cause)
  }

  private statement(sql: string): Sqlite.Statement<Parameter[]> {
    let statement = this.statements.get(sql)
    // SQLite plans a query again whenever a bare `?` that an index could use is bound, which takes ten times the query.
    if (!statement) this.statements.set(sql, (statement = this.sqlite.prepare<Parameter[]>(sql.replaceAll('?', '+?'))))
    return statement
  }

  private guard<Result>(work: () => Result, file: { path: string; name: string } = this): Result {
    if (this.failure) throw this.failure
    try {
      return work()
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error
      if (/^SQLITE_(CORRUPT|NOTADB)/.test(error.code)) throw this.damaged(error.message)
      if (!/^SQLITE_(FULL|IOERR_WRITE)/.test(error.code))
        throw new Error(`${file.name}: ${error.message}`, { cause: error })
      const cause = error.code === 'SQLITE_FULL' ? 'is full' : 'takes no more: it has failed, or a limit is reached'
      const failure = new Error(`${file.name}: the disk that holds ${dirname(resolve(file.path))} ${cause}`)
      if (file === this) this.failure = failure
      throw failure
    }
  }
}
