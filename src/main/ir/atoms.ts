import { isUtf8 } from 'node:buffer'
import { IdMap, withRoom, zeros } from './tables'

/** An interned string of bytes. Zero is "none"; the empty string has an atom of its own. */
export type Atom = number

/** What follows `%` or `@`: an atom if positive, the complement of a written number if negative, none if zero. */
export type Name = number

/** An atom's hash starts at zero. For each byte, it is multiplied by this and the byte is added. */
export const enum Hash {
  Factor = 0x01000193,
}

/** Interns strings as bytes, so that reading and writing IR makes no JavaScript strings. */
export class Atoms {
  /** Every atom's bytes, end to end. */
  pool: Buffer = Buffer.allocUnsafeSlow(1024)
  /** Atom `a` ends at `ends[a]`, and starts where the one before it ends. */
  private ends: Int32Array = new Int32Array(128)
  private count = 1
  /** Open addressing; each slot is a hash and an atom. */
  private slots = zeros(512)
  private shift = 24

  /** For a lexer, which makes the hash as it scans. */
  internHashed(bytes: Uint8Array, start: number, end: number, hash: number): Atom {
    const { slots, ends, pool } = this
    for (let slot = this.firstSlot(hash); ; slot = (slot + 2) & (slots.length - 1)) {
      const atom = slots[slot + 1]
      if (atom === 0) return this.add(bytes, start, end, hash, slot)
      if (slots[slot] !== hash) continue
      let at = ends[atom - 1]
      if (ends[atom] - at !== end - start) continue
      let position = start
      while (position < end && bytes[position] === pool[at++]) position++
      if (position === end) return atom
    }
  }

  internBytes(bytes: Uint8Array, start = 0, end = bytes.length): Atom {
    let hash = 0
    for (let position = start; position < end; position++) hash = (Math.imul(hash, Hash.Factor) + bytes[position]) | 0
    return this.internHashed(bytes, start, end, hash)
  }

  intern(text: string): Atom {
    return this.internBytes(Buffer.from(text))
  }

  start(atom: Atom): number {
    return this.ends[atom - 1]
  }

  end(atom: Atom): number {
    return this.ends[atom]
  }

  length(atom: Atom): number {
    return this.end(atom) - this.start(atom)
  }

  bytes(atom: Atom): Buffer {
    return this.pool.subarray(this.start(atom), this.end(atom))
  }

  /** The atom as text. Bytes that are not UTF-8 are escaped as in IR, so that different atoms read differently. */
  text(atom: Atom): string {
    const text = this.pool.toString('utf8', this.start(atom), this.end(atom))
    if (!text.includes('\uFFFD') || isUtf8(this.bytes(atom))) return text
    return this.bytes(atom)
      .toString('latin1')
      .replace(/[\x80-\xff]/g, (byte) => `\\${byte.charCodeAt(0).toString(16).toUpperCase()}`)
  }

  /** A name without its sigil or quotes; empty for none. */
  nameText(name: Name): string {
    if (name === 0) return ''
    return name < 0 ? String(~name) : this.text(name)
  }

  private firstSlot(hash: number): number {
    return (Math.imul(hash, 0x9e3779b1) >>> this.shift) << 1
  }

  private add(bytes: Uint8Array, start: number, end: number, hash: number, slot: number): Atom {
    const atom = this.count++
    let at = this.ends[atom - 1]
    if (at + end - start > this.pool.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(at + end - start, this.pool.length * 2))
      larger.set(this.pool)
      this.pool = larger
    }
    const { pool } = this
    for (let position = start; position < end; position++) pool[at++] = bytes[position]
    this.ends = withRoom(this.ends, atom + 1)
    this.ends[atom] = at
    this.slots[slot] = hash
    this.slots[slot + 1] = atom
    if (atom * 4 > this.slots.length) this.rehash()
    return atom
  }

  private rehash(): void {
    const old = this.slots
    const slots = (this.slots = zeros(old.length * 4))
    this.shift -= 2
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue
      let slot = this.firstSlot(old[from])
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1)
      slots[slot] = old[from]
      slots[slot + 1] = old[from + 1]
    }
  }
}

/** A map from names, numbered or not, to non-zero integers. */
export class NameMap {
  private readonly named = new IdMap()
  private readonly numbered = new IdMap()

  get(name: Name): number {
    return name < 0 ? this.numbered.get(~name) : this.named.get(name)
  }

  set(name: Name, value: number): void {
    if (name < 0) this.numbered.set(~name, value)
    else this.named.set(name, value)
  }
}
