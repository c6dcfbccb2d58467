/** What the writer asks for, as plain data, so that the hashing, compressing and inserting can be done on any thread. */
import { compress } from './compression'
import type { Database, Parameter } from './database'
import type { Versions } from './versions'

export type Change =
  | [kind: 'run', sql: string, parameters: Parameter[]]
  /** The length of the content, and then the content compressed, are the last two parameters. */
  | [kind: 'packed', sql: string, parameters: Parameter[], content: Uint8Array | string]
  | [kind: 'state', part: number, step: number, text: Uint8Array | null, size: number | null, ids: Uint8Array | null]
  /** Without a text, the part keeps the one that it has. `columns` are size, form, changed and addresses. */
  | [kind: 'dumped', part: number, step: number, text: Uint8Array | null | undefined, columns: Parameter[]]
  | [kind: 'drop-unused-versions']

export function apply(database: Database, versions: Versions, change: Change): void {
  database.revision++
  if (change[0] === 'run') database.run(change[1], ...change[2])
  else if (change[0] === 'packed') {
    const bytes = typeof change[3] === 'string' ? Buffer.from(change[3]) : asBuffer(change[3])
    database.run(change[1], ...change[2], bytes.length, compress(bytes))
  } else if (change[0] === 'state') {
    const [, part, step, text, size, ids] = change
    const old = database.get<{ version: number | null; ids: Buffer | null }>(
      'SELECT version, ids FROM states WHERE part = ? ORDER BY step DESC LIMIT 1',
      part,
    )
    const oldVersion = old?.version ?? null
    const version = text && versions.put(asBuffer(text), oldVersion)
    if (version === oldVersion && (!ids || old?.ids?.equals(ids))) return
    database.run(
      'INSERT INTO states VALUES (?, ?, ?, ?, 0, ?, ?, NULL)',
      part,
      step,
      version,
      size,
      Number(step > 0),
      ids,
    )
  } else if (change[0] === 'dumped') {
    const [, part, step, text, columns] = change
    const sql = 'SELECT version FROM states WHERE part = ? AND step <= ? ORDER BY step DESC LIMIT 1'
    const old = database.value<number>(sql, part, step)
    database.run(
      `INSERT INTO states VALUES (?, ?, ?, ?, ?, ?, NULL, ?) ON CONFLICT DO UPDATE SET version = excluded.version,
         size = excluded.size, form = excluded.form, addresses = excluded.addresses,
         changed = iif(changed = 0, excluded.changed, changed)`,
      ...[part, step, text === undefined ? old : text && versions.put(asBuffer(text), old), ...columns],
    )
  } else versions.dropUnused()
}

/** A `Buffer` arrives on another thread as a plain array. */
const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
