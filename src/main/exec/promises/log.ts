import type { Value } from '../../ir/value'
import { NOWHERE } from '../memory/allocation'
import type { Site } from '../site'
import type { Provenance } from './loan'
import type { TypeTag } from './type-tags'

/** A cell covers four bytes, and all addresses that are the same modulo `Reach` share it. */
export const enum Cells {
  Count = 4096,
  Reach = 4 * Count,
}

/** Added to a cell, it gives an index of `entries`. There are two rows of reads, the newer one first. */
export const enum Row {
  Write = 0,
  Read = Cells.Count,
  End = 3 * Cells.Count,
}

export const cellOf = (address: number): number => (address >> 2) & (Cells.Count - 1)
export const cellCount = (start: number, end: number): number =>
  Math.min(((end - 1) >> 2) - (start >> 2) + 1, Cells.Count)

/** An access that a cell remembers. */
export class LoggedAccess {
  site: Site | null = null
  /** That of the site, at hand. */
  tag: TypeTag | null = null
  provenance: Provenance = NOWHERE
  start = 0
  end = 0
  step = -1
  /** Of its frame. */
  depth = 0

  constructor(readonly mark: object) {}

  overlaps(start: number, end: number): boolean {
    return start < this.end && this.start < end
  }
}

const BLANK = new LoggedAccess({})

/**
 * The latest accesses to memory, in a table of fixed size: every write, and the reads that a promise could rule out.
 * What it holds did happen, so forgetting can hide a conflict, and never invent one.
 */
export class AccessLog {
  /** Marks the entries that it may change, since no copy shares them. */
  private readonly mark = {}

  constructor(
    readonly entries = new Array<LoggedAccess>(Row.End).fill(BLANK),
    /** The step at which each alias scope was last declared. */
    readonly scopes = new Map<Value, number>(),
    /** For a pointer operand under `!invariant.group`: what it first held, in the latest call of its function. */
    readonly groups = new Map<string, { since: number; held: bigint; site: Site; step: number }>(),
  ) {}

  /** True only if it is certain. */
  isUnwritten(start: number, end: number, since: number): boolean {
    for (let at = start, left = cellCount(start, end); left > 0; left--, at += 4) {
      if (this.entries[cellOf(at)].step >= since) return false
    }
    return true
  }

  note(row: Row, site: Site, provenance: Provenance, start: number, end: number, step: number, depth: number): void {
    const { entries } = this
    for (let at = start, left = cellCount(start, end); left > 0; left--, at += 4) {
      const index = row + cellOf(at)
      let entry = entries[index]
      if (row === Row.Read && (entry.site !== site || entry.provenance !== provenance)) {
        entries[index] = entries[index + Cells.Count]
        entries[index + Cells.Count] = entry
        entry = entries[index]
      }
      if (entry.mark !== this.mark) entry = entries[index] = new LoggedAccess(this.mark)
      if (entry.site !== site) {
        entry.site = site
        entry.tag = site.tag
      }
      if (entry.provenance !== provenance) entry.provenance = provenance
      entry.start = start | 0
      entry.end = end | 0
      entry.step = step
      entry.depth = depth
    }
  }

  /** The copy shares the entries, so from now on only the copy may note anything. */
  copy(): AccessLog {
    return new AccessLog(this.entries.slice(), new Map(this.scopes), new Map(this.groups))
  }
}
