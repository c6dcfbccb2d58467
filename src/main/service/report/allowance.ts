import { clip } from '../../../shared/display/fit-text'
import type { HomePaths } from '../../report/home-paths'
import { printable } from '../../report/lines'
import type { Omissible, Report } from '../../report/model'

/** These were made from a diff without home folders, and must keep their length. */
const READY_FIELDS = new Set(['svg', 'lines'])

interface Ledger {
  paths: HomePaths
  longestText: number
  leftOut: Report['leftOut']
}

/**
 * The room in a report, or in a part of one, in characters of JSON. All that goes in passes through here, which takes
 * out home folders, cuts long texts, and counts what has no room.
 */
export class Allowance {
  spent = 0

  private constructor(
    private readonly room: number,
    private readonly ledger: Ledger,
    private readonly parent: Allowance | null,
  ) {}

  static of(room: number, paths: HomePaths): Allowance {
    return new Allowance(room, { paths, longestText: Math.min(Math.ceil(room / 50), 20_000), leftOut: {} }, null)
  }

  get left(): number {
    return Math.min(this.room - this.spent, this.parent?.left ?? Infinity)
  }

  get leftOut(): Report['leftOut'] {
    return this.ledger.leftOut
  }

  /** A share of what is left. What it does not use stays here. */
  share(fraction: number): Allowance {
    return new Allowance(this.left * fraction, this.ledger, this)
  }

  /** For the next of `turns` alike. Since most need less than an equal share, it gets more, and at least `least`. */
  turn(turns: number, least: number): Allowance {
    return new Allowance(Math.max((this.left * 3) / (turns + 2), least), this.ledger, this)
  }

  /** The item as it may be shown, whether or not there is room. */
  clean<Item>(item: Item): Item {
    const { paths, longestText } = this.ledger
    if (typeof item === 'string') return printable(clip(paths.inText(item), longestText)) as Item
    if (Array.isArray(item)) return item.map((each: unknown) => this.clean(each)) as Item
    if (item === null || typeof item !== 'object') return item
    const fields = Object.entries(item).map(([key, value]) => [key, READY_FIELDS.has(key) ? value : this.clean(value)])
    return Object.fromEntries(fields) as Item
  }

  /** Gives whether there was room for something that is clean already. */
  pay(item: unknown): boolean {
    const cost = JSON.stringify(item).length + 1
    if (cost > this.left) return false
    this.spend(cost)
    return true
  }

  /** Null if it has no room. */
  admit<Item>(item: Item): Item | null {
    const cleaned = this.clean(item)
    return this.pay(cleaned) ? cleaned : null
  }

  /** The first items, for as long as they fit. `total` counts them, with any that were not even fetched. */
  take<Item>(kind: Omissible, items: readonly Item[], total = items.length): Item[] {
    const taken: Item[] = []
    for (const item of items) {
      const admitted = this.admit(item)
      if (admitted === null) break
      taken.push(admitted)
    }
    this.omit(kind, total - taken.length)
    return taken
  }

  omit(kind: Omissible, count: number): void {
    if (count > 0) this.leftOut[kind] = (this.leftOut[kind] ?? 0) + count
  }

  private spend(cost: number): void {
    this.spent += cost
    this.parent?.spend(cost)
  }
}
