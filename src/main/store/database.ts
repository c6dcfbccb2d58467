import Sqlite from 'better-sqlite3'
import { APPLICATION_ID, FORMAT_VERSION, MIGRATIONS } from './schema'

export type Parameter = number | string | Uint8Array | null

/** A row as SQLite has it, with numbers for booleans and for choices. */
export type Raw<Row> = { [Key in keyof Row]: Row[Key] | number }

export const knownOrNull = (flag: boolean | number | null): boolean | null => (flag === null ? null : Boolean(flag))

/**
 * A connection whose errors name the recording. Only private files are written to, so there is no journal, and one
 * transaction lasts until the file is copied or closed.
 */
export class Database {
  private readonly statements = new Map<string, Sqlite.Statement<Parameter[]>>()

  private constructor(
    private readonly sqlite: Sqlite.Database,
    /** What messages call it. */
    readonly name: string,
  ) {}

  static create(path: string, name: string): Database {
    const database = new Database(new Sqlite(path), name)
    database.startWriting()
    database.execute(`PRAGMA application_id = ${APPLICATION_ID}`)
    database.migrate(0)
    return database
  }

  /** To be `writable`, the file must be a private copy. */
  static open(path: string, name: string, writable: boolean): Database {
    let database = new Database(new Sqlite(path, { readonly: !writable, fileMustExist: true }), name)
    try {
      const format = database.checkFormat()
      if (!writable && format === FORMAT_VERSION) return database
      if (!writable) {
        const copy = new Sqlite(database.sqlite.serialize())
        database.close()
        database = new Database(copy, name)
      }
      database.startWriting()
      database.migrate(format)
      return database
    } catch (error) {
      database.close()
      throw error
    }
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

  /** Writes a compact copy to a new file. */
  copyTo(path: string): void {
    this.execute('COMMIT')
    try {
      this.run('VACUUM INTO ?', path)
    } finally {
      this.execute('BEGIN')
    }
  }

  close(): void {
    try {
      if (this.sqlite.inTransaction) this.execute('COMMIT')
    } finally {
      this.sqlite.close()
    }
  }

  damaged(cause: string): Error {
    return new Error(`${this.name}: the recording is damaged (${cause})`)
  }

  private startWriting(): void {
    this.execute('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN')
  }

  private migrate(from: number): void {
    for (const migration of MIGRATIONS.slice(from)) this.execute(migration)
    this.execute(`PRAGMA user_version = ${FORMAT_VERSION}`)
  }

  /** A file from elsewhere could hold views or triggers, which would run with our queries. */
  private checkFormat(): number {
    this.execute('PRAGMA trusted_schema = OFF')
    const format = this.value<number>('PRAGMA user_version') ?? 0
    if (format > FORMAT_VERSION) {
      throw new Error(
        `${this.name}: the recording has format ${format}, and this irscope reads up to ${FORMAT_VERSION}; ` +
          'open it with a newer irscope',
      )
    }
    const model = new Database(new Sqlite(':memory:'), this.name)
    for (const migration of MIGRATIONS.slice(0, format)) model.execute(migration)
    const expected = model.schema()
    model.close()
    if (format < 1 || this.schema() !== expected) throw this.damaged(`its tables are not those of format ${format}`)
    return format
  }

  private schema(): string {
    return JSON.stringify(this.all('SELECT name, sql FROM sqlite_schema ORDER BY name'))
  }

  private execute(sql: string): void {
    this.guard(() => this.sqlite.exec(sql))
  }

  private statement(sql: string): Sqlite.Statement<Parameter[]> {
    let statement = this.statements.get(sql)
    if (!statement) this.statements.set(sql, (statement = this.sqlite.prepare<Parameter[]>(sql)))
    return statement
  }

  private guard<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError)) throw error
      if (/^SQLITE_(CORRUPT|NOTADB)/.test(error.code)) throw this.damaged(error.message)
      throw new Error(`${this.name}: ${error.message}`, { cause: error })
    }
  }
}
