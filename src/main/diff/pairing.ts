import { Role, type Item, type Outline } from './outline'
import { heaviestIncreasing } from './sequences'

/** Unpaired items of both versions that lie between the same two pairs. */
export interface Gap {
  olds: Item[]
  news: Item[]
}

/** Which item of one version is which of the next. No item is in two pairs; one that is in none has −1. */
export class Pairing {
  /** By item after. */
  readonly olds: Int32Array
  /** By item before. */
  readonly news: Int32Array

  /** It starts with the signatures and, if there are as many, the arguments. */
  constructor(
    readonly before: Outline,
    readonly after: Outline,
  ) {
    this.olds = new Int32Array(after.count).fill(-1)
    this.news = new Int32Array(before.count).fill(-1)
    this.add(0, 0)
    if (before.firstBlock === after.firstBlock) for (let item = 1; item < after.firstBlock; item++) this.add(item, item)
  }

  isFree(old: Item, item: Item): boolean {
    return this.news[old] === -1 && this.olds[item] === -1
  }

  /** Unless either has a pair already. */
  add(old: Item, item: Item): boolean {
    if (!this.isFree(old, item)) return false
    this.olds[item] = old
    this.news[old] = item
    return true
  }

  /**
   * Flags the items after that kept their order. Labels and terminators weigh most, so that instructions move past
   * them. What got other operands is likelier to be what moved, and debug records weigh least.
   */
  inPlace(): Uint8Array {
    const { after } = this
    return heaviestIncreasing(this.olds, this.before.count, (item) => {
      if (item <= after.firstBlock) return after.count * 1e3
      if (after.roles[item] === Role.Block || after.isTerminator(item)) return 1e3
      return after.roles[item] === Role.DebugRecord ? 1e-3 : this.hasSameOperands(this.olds[item], item) ? 1 : 0.4
    })
  }

  hasSameOperands(old: Item, item: Item): boolean {
    const { before, after } = this
    const count = after.operandCount(item)
    let same = 0
    while (same < count && this.olds[after.operand(item, same)] === before.operand(old, same)) same++
    return same === count && before.operandCount(old) === count
  }

  /** Those with something on both sides. What has moved bounds no gap. */
  gaps(): Gap[] {
    const inPlace = this.inPlace()
    const gaps: Gap[] = []
    for (let anchor = 1, last = 0; anchor <= this.after.count; anchor++) {
      if (anchor < this.after.count && !inPlace[anchor]) continue
      const oldEnd = anchor < this.after.count ? this.olds[anchor] : this.before.count
      if (anchor > last + 1 && oldEnd > this.olds[last] + 1) {
        const gap = {
          olds: unpaired(this.news, this.olds[last] + 1, oldEnd),
          news: unpaired(this.olds, last + 1, anchor),
        }
        if (gap.olds.length > 0 && gap.news.length > 0) gaps.push(gap)
      }
      last = anchor
    }
    return gaps
  }

  /** Calls `visit` for each place where a paired user has an unpaired operand on both sides. */
  freeOperands(item: Item, visit: (old: Item, operand: Item) => void): void {
    const { before, after } = this
    const old = this.olds[item]
    if (old < 0 || before.operandCount(old) !== after.operandCount(item)) return
    for (let position = 0; position < after.operandCount(item); position++) {
      const oldOperand = before.operand(old, position)
      const operand = after.operand(item, position)
      if (this.isFree(oldOperand, operand)) visit(oldOperand, operand)
    }
  }
}

export function unpaired(pairs: Int32Array, start = 0, end = pairs.length): Item[] {
  const items: Item[] = []
  for (let item = start; item < end; item++) if (pairs[item] < 0) items.push(item)
  return items
}

/** For two versions whose ids last. An argument's id is only its position, which tells nothing once their count changes. */
export function pairByIds(before: Outline, after: Outline): Pairing {
  const pairing = new Pairing(before, after)
  for (let item = after.firstBlock; item < after.count; item++) {
    const old = before.itemOf(after.ids[item])
    if (old >= before.firstBlock) pairing.add(old, item)
  }
  return pairing
}
