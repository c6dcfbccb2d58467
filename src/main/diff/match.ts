/**
 * Pairs two versions that have no lasting ids. What is unmistakable is paired first, and then the gaps between those
 * pairs are aligned by all the evidence there is. It pairs only items of one opcode, since LLVM never changes that.
 */
import { Fingerprints, mix, type Locate } from './fingerprints'
import { Outline, Role, type Item } from './outline'
import { Pairing, unpaired, type Gap } from './pairing'
import { bestLinks, heaviestIncreasing, onlyPlaces, uncrossed, uniqueLinks, type Link } from './sequences'
import type { Version } from './version'

/** What may be known of a version besides its text. */
export interface Clues {
  locate?: Locate
  /** By instruction, not counting `#dbg_…` records: where LLVM kept it in memory, or 0. */
  addresses?: ArrayLike<number> | null
}

/** What each piece of evidence adds to a pair's score. */
const SCORE = {
  opcode: 1,
  shape: 2,
  similarShape: 1,
  words: 1,
  nearby: 2,
  name: 4,
  place: 2,
  operand: 2,
  user: 3,
  block: 1,
}

/** The score that a pair needs at first, and once nothing better is left. */
const SURE = 7
const LIKELY = 3

/** A gap with more pairs to score is cut up first. */
const LARGEST_GAP = 4096
const SCORED_OPERANDS = 4

export function match(before: Version & Clues, after: Version & Clues): Pairing {
  const matcher = new Matcher(before, after)
  if (before.addresses && after.addresses) matcher.pairAddresses(before.addresses, after.addresses)
  matcher.pairNamesakes()
  matcher.pairAnchors()
  for (const gap of matcher.pairing.gaps()) matcher.followOperands(gap)
  matcher.alignGaps(SURE)
  matcher.pairMoved()
  matcher.alignGaps(LIKELY)
  matcher.pairMoved()
  matcher.pairRedirectedCalls()
  return matcher.pairing
}

type Key = (prints: Fingerprints, item: Item) => number

const byContext: Key = ({ contexts }, item) => contexts[item]
const byNamedContext: Key = ({ contexts, names }, item) => names[item] && mix(contexts[item], names[item])
const byName: Key = ({ opcodes, names }, item) => names[item] && mix(opcodes[item], names[item])
const byPlace: Key = ({ places }, item) => places[item]
const byNearby: Key = ({ nearby }, item) => nearby[item]
const byShape: Key = ({ shapes }, item) => shapes[item]

class Matcher {
  readonly pairing: Pairing
  private readonly before: Outline
  private readonly after: Outline
  private readonly was: Fingerprints
  private readonly now: Fingerprints
  /** By item after: the item before that a paired user had in its place, or 0. */
  private readonly wanted: Int32Array
  /** Flags the items after whose address says that they are new. */
  private readonly isNew: Uint8Array

  constructor(before: Version & Clues, after: Version & Clues) {
    this.before = Outline.of(before)
    this.after = Outline.of(after)
    this.pairing = new Pairing(this.before, this.after)
    this.was = Fingerprints.of(this.before, before.locate)
    this.now = Fingerprints.of(this.after, after.locate)
    this.wanted = new Int32Array(this.after.count)
    this.isNew = new Uint8Array(this.after.count)
  }

  /** Memory is used again, so an address counts only with the same opcode and some other sign. */
  pairAddresses(oldAddresses: ArrayLike<number>, addresses: ArrayLike<number>): void {
    const { before, after, was, now } = this
    const [olds, news] = [before, after].map(addressed)
    if (olds.length !== oldAddresses.length || news.length !== addresses.length) return
    const oldOf = new Int32Array(after.count)
    for (const [left, right] of uniqueLinks(oldAddresses, addresses)) oldOf[news[right]] = olds[left]
    const sharesOperand = (old: Item, item: Item): boolean =>
      after
        .operandsOf(item)
        .some((operand) => before.operandsOf(old).includes(oldOf[operand] || this.pairing.olds[operand]))
    for (const [index, item] of news.entries()) {
      const old = oldOf[item]
      const isAlike = (): boolean =>
        was.shapes[old] === now.shapes[item] ||
        (was.names[old] !== 0 && was.names[old] === now.names[item]) ||
        this.isSimilar(old, item) ||
        sharesOperand(old, item)
      if (old !== 0 && was.opcodes[old] === now.opcodes[item] && isAlike()) this.pairing.add(old, item)
      else this.isNew[item] = Number(addresses[index] !== 0)
    }
  }

  /** A pass that copies a loop leaves the names with the original, however like it the copy is. */
  pairNamesakes(): void {
    for (const [old, item] of this.unique(this.leftovers(), byName)) {
      if (this.after.roles[item] === Role.Block || this.isSimilar(old, item)) this.add(old, item)
    }
  }

  /** Items whose whole context is unique on both sides, if they kept their order or have a like neighbour. */
  pairAnchors(): void {
    const { before, after, was, now } = this
    this.add(before.firstBlock, after.firstBlock)
    for (const key of [byNamedContext, byContext]) {
      const links = this.unique(this.leftovers(), key)
      const proposed = this.pairing.olds.slice()
      for (const [old, item] of links) proposed[item] = old
      const inOrder = heaviestIncreasing(proposed, before.count)
      const hasLikeNeighbour = (old: Item, item: Item): boolean =>
        was.contexts[old - 1] === now.contexts[item - 1] || was.contexts[old + 1] === now.contexts[item + 1]
      for (const [old, item] of links) if (inOrder[item] || hasLikeNeighbour(old, item)) this.add(old, item)
    }
    this.extend(byContext)
  }

  /** Instructions that alone do one thing to the same locals. Each pair lets its users pair in turn. */
  followOperands({ olds, news }: Gap): void {
    const { before, after, was, now, pairing } = this
    const keyOf = (kind: number, operands: Item[]): number => (operands.length > 0 ? operands.reduce(mix, kind) : 0)
    const oldPlaces = onlyPlaces(olds.map((old) => keyOf(was.kinds[old], before.operandsOf(old))))
    for (const place of onlyPlaces(news.map((item) => keyOf(now.kinds[item], after.operandsOf(item)))).values()) {
      if (place < 0) continue
      const item = news[place]
      const operands = after.operandsOf(item).map((operand) => pairing.olds[operand])
      const old = olds[oldPlaces.get(keyOf(now.kinds[item], operands)) ?? -1] as Item | undefined
      if (old && this.isSimilar(old, item)) this.add(old, item)
    }
  }

  alignGaps(least: number): void {
    this.listenToUsers()
    for (const gap of this.pairing.gaps()) this.alignGap(gap, least, [byContext, byName, byPlace, byNearby, byShape])
  }

  /** What is left and is known by its name, its place in the source, its users or its operands, wherever it now is. */
  pairMoved(): void {
    const { pairing, before, after, was, now } = this
    for (const key of [byName, byPlace]) {
      for (const [old, item] of this.unique(this.leftovers(), key)) {
        if (this.score(old, item) >= SURE || after.roles[item] === Role.Block) this.add(old, item)
      }
    }
    for (let item = after.count - 1; item > after.firstBlock; item--) {
      pairing.freeOperands(item, (old, operand) => {
        if (was.shapes[old] === now.shapes[operand]) this.add(old, operand)
      })
    }
    const olds = new Map<number, Item>()
    for (const old of unpaired(pairing.news, before.firstBlock)) {
      const key = before.operandsOf(old).reduce(mix, was.shapes[old])
      olds.set(key, olds.has(key) ? 0 : old)
    }
    for (const item of unpaired(pairing.olds, after.firstBlock)) {
      if (after.roles[item] === Role.Block || after.isTerminator(item)) continue
      const old = olds.get(
        after.operandsOf(item).reduce((key, operand) => mix(key, pairing.olds[operand]), now.shapes[item]),
      )
      if (old) this.add(old, item)
    }
    this.extend(byShape)
  }

  /** A call has changed its callee only where nothing else came or went around it. Otherwise it was likely inlined. */
  pairRedirectedCalls(): void {
    const { was, now } = this
    for (const { olds, news } of this.pairing.gaps()) {
      const isRedirected = (item: Item, index: number): boolean =>
        was.opcodes[olds[index]] === now.opcodes[item] &&
        was.kinds[olds[index]] !== now.kinds[item] &&
        !this.isNew[item]
      if (olds.length !== news.length || !news.every(isRedirected)) continue
      for (const [index, item] of news.entries()) this.pairing.add(olds[index], item)
    }
  }

  /** Each key is tried once on the way down, and then a gap is halved, so the depth is logarithmic. */
  private alignGap(gap: Gap, least: number, [key, ...weaker]: readonly (Key | undefined)[]): void {
    const { olds, news } = gap
    if (olds.length === 0 || news.length === 0) return
    if (olds.length * news.length <= LARGEST_GAP || Math.min(olds.length, news.length) <= 8) {
      const links = bestLinks(olds.length, news.length, (left, right) => {
        const score = this.score(olds[left], news[right])
        return score >= least ? score : 0
      })
      for (const [left, right] of links) this.add(olds[left], news[right])
      return
    }
    const cuts: Link[] = key
      ? uncrossed(uniqueLinks(...this.keys(gap, key)), olds.length)
      : [[olds.length >> 1, news.length >> 1]]
    let [oldStart, start] = [0, 0]
    for (const [left, right] of [...cuts, [olds.length, news.length]]) {
      const taken = Number(key !== undefined && left < olds.length && this.add(olds[left], news[right]))
      this.alignGap({ olds: olds.slice(oldStart, left), news: news.slice(start, right) }, least, weaker)
      ;[oldStart, start] = [left + taken, right + taken]
    }
  }

  private score(old: Item, item: Item): number {
    const { before, after, was, now } = this
    const { olds } = this.pairing
    if (!this.canPair(old, item)) return 0
    let score = SCORE.opcode
    if (was.shapes[old] === now.shapes[item]) score += SCORE.shape
    else if (this.isSimilar(old, item)) score += SCORE.similarShape
    if (was.words[old] === now.words[item]) score += SCORE.words
    if (was.nearby[old] === now.nearby[item]) score += SCORE.nearby
    if (was.names[old] !== 0 && was.names[old] === now.names[item]) score += SCORE.name
    if (was.places[old] !== 0 && was.places[old] === now.places[item]) score += SCORE.place
    if (this.wanted[item] === old) score += SCORE.user
    if (olds[after.blocks[item]] === before.blocks[old]) score += SCORE.block
    return score + this.scoreOperands(old, item)
  }

  /** Where one has more, as when a local became a constant, they are compared from the end too. */
  private scoreOperands(old: Item, item: Item): number {
    const { before, after } = this
    const { olds, news } = this.pairing
    const [oldCount, count] = [before.operandCount(old), after.operandCount(item)]
    const common = Math.min(oldCount, count)
    let score = 0
    for (let position = 0; position < Math.min(common, SCORED_OPERANDS); position++) {
      const oldOperand = before.operand(old, position)
      const operand = after.operand(item, position)
      const isSame =
        olds[operand] === oldOperand ||
        olds[after.operand(item, position + count - common)] === before.operand(old, position + oldCount - common)
      if (isSame) score += SCORE.operand
      else if (oldCount === count && olds[operand] >= 0 && news[oldOperand] >= 0) score--
    }
    return score
  }

  /** Whether they have half of their tokens in common. */
  private isSimilar(old: Item, item: Item): boolean {
    const [oldWords, words] = [this.was.words[old], this.now.words[item]]
    return bitCount(oldWords & words) * 2 >= bitCount(oldWords | words)
  }

  /** Where users disagree, the earliest wins, since of two equal instructions LLVM keeps the first. */
  private listenToUsers(): void {
    const { wanted } = this
    const want = (old: Item, operand: Item): void => void (wanted[operand] = Math.min(wanted[operand] || old, old))
    wanted.fill(0)
    for (let item = this.after.firstBlock; item < this.after.count; item++) this.pairing.freeOperands(item, want)
  }

  /** Grows each run of pairs, forwards and then backwards, for as long as the keys agree. */
  private extend(key: Key): void {
    const { olds } = this.pairing
    const { firstBlock, count } = this.after
    const tryNext = (old: Item, item: Item): unknown =>
      this.pairing.isFree(old, item) && key(this.was, old) === key(this.now, item) && this.add(old, item)
    for (let item = firstBlock; item < count - 1; item++) if (olds[item] >= 0) tryNext(olds[item] + 1, item + 1)
    tryNext(this.before.count - 1, count - 1)
    for (let item = count - 1; item > firstBlock; item--) if (olds[item] >= 0) tryNext(olds[item] - 1, item - 1)
  }

  private leftovers(): Gap {
    const { pairing, before, after } = this
    return { olds: unpaired(pairing.news, before.firstBlock), news: unpaired(pairing.olds, after.firstBlock) }
  }

  private keys({ olds, news }: Gap, key: Key): [number[], number[]] {
    return [olds.map((old) => key(this.was, old)), news.map((item) => key(this.now, item))]
  }

  private unique(gap: Gap, key: Key): Link[] {
    return uniqueLinks(...this.keys(gap, key)).map(([left, right]) => [gap.olds[left], gap.news[right]])
  }

  private add(old: Item, item: Item): boolean {
    return this.canPair(old, item) && this.pairing.add(old, item)
  }

  /** Arguments that do not pair by position are left to their users, which are not known yet. */
  private canPair(old: Item, item: Item): boolean {
    return this.was.kinds[old] === this.now.kinds[item] && !this.isNew[item] && item >= this.after.firstBlock
  }
}

/** The items that LLVM prints an address for. */
function addressed({ count, roles, lines, firstLines }: Outline): Item[] {
  const items: Item[] = []
  for (let item = 0; item < count; item++) {
    if (roles[item] > Role.Block && !lines.startsWith(firstLines[item], '    #')) items.push(item)
  }
  return items
}

function bitCount(bits: number): number {
  let count = 0
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++
  return count
}
