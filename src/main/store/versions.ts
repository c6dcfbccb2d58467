import { hash } from 'node:crypto'
import { Cache } from '../../shared/cache'
import { compress, decompress, type Packed } from './compression'
import type { Database } from './database'

/** The most versions that lie between one and its full copy. */
const DEEPEST = 15
const CACHE_BYTES = 48 << 20
const HASH_BYTES = 16

interface Content {
  text: Buffer
  depth: number
}

type Row = Packed & { hash: Buffer; base: number | null; depth: number }

const hashOf = (text: Buffer): Buffer => hash('sha256', text, 'buffer').subarray(0, HASH_BYTES)

/** Texts, each kept once, and compressed against the one that it came from. */
export class Versions {
  private readonly cache = new Cache<number, Content>(CACHE_BYTES, ({ text }) => text.length + 200)
  /** The pieces of the text that was last kept by `join`. */
  private joined = new Map<number, Buffer>()

  constructor(private readonly database: Database) {}

  /** The id of `text`, of which it keeps a copy. */
  put(text: Buffer, predecessor: number | null): number {
    const digest = hashOf(text)
    const known = this.database.value<number>('SELECT id FROM versions WHERE hash = ?', digest)
    if (known !== null) return known
    const previous = predecessor === null ? null : this.content(predecessor)
    const base = previous && previous.depth < DEEPEST && previous.text.length > 0 ? previous : null
    const depth = base ? base.depth + 1 : 0
    const id = this.database.run(
      'INSERT INTO versions (hash, base, depth, length, data) VALUES (?, ?, ?, ?, ?)',
      ...[digest, base && predecessor, depth, text.length, compress(text, base?.text)],
    )
    if (predecessor !== null) this.cache.delete(predecessor)
    this.cache.get(id, () => ({ text: Buffer.from(text), depth }))
    return id
  }

  text(id: number, deepest = DEEPEST): Buffer {
    return this.joined.get(id) ?? this.content(id, deepest).text
  }

  /**
   * Fills `room` with texts, end to end, and yields how many are done. A module is larger than the cache, so with `keep` it
   * serves as one: the module of a step nearby is then mostly copied, and the rest has its bases at hand.
   */
  *join(ids: readonly number[], room: Buffer, keep: boolean): Generator<number> {
    const known = this.joined
    const pieces = new Map<number, Buffer>()
    let at = 0
    for (const [done, id] of ids.entries()) {
      const length = this.text(id).copy(room, at)
      if (keep) pieces.set(id, room.subarray(at, at + length))
      at += length
      yield done
    }
    // Ids that were dropped meanwhile may stand for other texts now.
    if (keep && this.joined === known) this.joined = pieces
  }

  /** Drops the versions that are newer than every one still in use. A base is always older than what is built on it. */
  dropUnused(): void {
    this.database.run('DELETE FROM versions WHERE id > (SELECT coalesce(max(version), 0) FROM states)')
    this.cache.clear()
    this.joined = new Map()
  }

  private content(id: number, deepest = DEEPEST): Content {
    return this.cache.get(id, () => {
      const row = this.database.get<Row>('SELECT hash, base, depth, length, data FROM versions WHERE id = ?', id)
      if (!row || deepest < 0) throw this.database.damaged(`version ${id} is missing`)
      const text = decompress(this.database, row, row.base === null ? undefined : this.text(row.base, deepest - 1))
      if (!hashOf(text).equals(row.hash)) throw this.database.damaged(`version ${id} does not match its hash`)
      return { text, depth: row.depth }
    })
  }
}
