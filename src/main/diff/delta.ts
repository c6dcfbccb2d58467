import type { ChangeKind } from '../../shared/model/changes'
import { RowKind, type Diff } from '../../shared/model/code'
import { Comparer, type Meanings, type Switches } from './comparer'
import { countChanges, type Change, type Comparison } from './comparison'
import type { Lines } from './lines'
import { Role, type Item, type Outline } from './outline'
import type { Pairing } from './pairing'
import { pairReplacements } from './replacements'
import { DiffRows, UNKNOWN_NOTICE } from './rows'
import { align, walk } from './sequences'

/** A side that lacks the item has −1. */
export interface ItemChange {
  kind: ChangeKind
  old: Item
  item: Item
}

/** The comment in which LLVM spells out a function's attributes. In a fragment, nothing else tells them. */
const ATTRIBUTES = '; Function Attrs:'

/** What became of each item between two versions of a function. */
export class Delta implements Comparison {
  readonly before: Outline
  readonly after: Outline
  /** In the order of the text. What has both moved and changed is here as moved. */
  readonly items: ItemChange[] = []
  /** Flags the paired items after whose text changed. */
  readonly isChanged: Uint8Array
  /** The pairs that kept their order. */
  private readonly spine: Int32Array
  private readonly comparer: Comparer
  /** From a name before to its item after. */
  private names: Map<string, Item> | null = null

  constructor(
    readonly pairing: Pairing,
    private readonly isInferred: boolean,
    meanings: Meanings,
    private readonly switches: Switches,
    private readonly givenNotices: readonly string[] = [],
  ) {
    pairReplacements(pairing)
    const { before, after, olds, news } = pairing
    this.before = before
    this.after = after
    const isSameLocal = (old: number, id: number): boolean => olds[after.itemOf(id)] === before.itemOf(old)
    this.comparer = new Comparer(before.lines, after.lines, isSameLocal, meanings, switches)
    this.isChanged = new Uint8Array(after.count)
    const inPlace = pairing.inPlace()
    this.spine = olds.map((old, item) => (inPlace[item] ? old : -1))

    let carried = 0
    walk(this.spine, before.count, (left, item) => {
      if (item < 0) {
        if (news[left] < 0 && this.counts(before, left)) this.items.push({ kind: 'removed', old: left, item })
        return
      }
      if (!this.counts(after, item)) return
      const old = olds[item]
      if (old < 0) return void this.items.push({ kind: 'added', old, item })
      this.isChanged[item] = Number(!this.isSame(old, item))
      // What only goes along with its block has not moved by itself.
      const block = after.blocks[item]
      const isCarried =
        left < 0 && block !== item && olds[block] === before.blocks[old] && !inPlace[block] && old > carried
      if (isCarried || block === item) carried = old
      if (left < 0 && !isCarried) this.items.push({ kind: 'moved', old, item })
      else if (this.isChanged[item]) this.items.push({ kind: 'changed', old, item })
    })
  }

  changes(): Change[] {
    const text = (outline: Outline, item: Item): string | null => {
      if (item !== 0) return item < 0 ? null : outline.text(item)
      const line = attributesLine(outline)
      return line < 0 ? outline.text(0) : `${outline.text(0)} ${outline.lines.text(line)}`
    }
    return this.items.map(({ kind, old, item }) => ({
      kind,
      before: text(this.before, old),
      after: text(this.after, item),
    }))
  }

  diff(): Diff {
    const { before, after, pairing } = this
    const rows = new DiffRows(before.lines, after.lines)
    this.attributeRows(rows)
    walk(this.spine, before.count, (old, item) => {
      if (old >= 0 && item >= 0) return this.isShown(after, item) ? this.pairRows(rows, old, item) : undefined
      if (item < 0) {
        const kind = pairing.news[old] < 0 ? RowKind.Removed : RowKind.Moved
        for (const line of this.linesOf(before, old)) rows.add(line, -1, kind)
        return
      }
      const from = pairing.olds[item]
      for (const line of this.linesOf(after, item)) rows.add(-1, line, from < 0 ? RowKind.Added : RowKind.Moved)
      if (!this.isChanged[item]) return
      this.walkLines(from, item, (left, line) => {
        if (left >= 0 && line >= 0) rows.markTokens(line, this.comparer.marks(left, line))
      })
    })
    rows.add(before.lines.count - 1, after.lines.count - 1, RowKind.Same)
    return rows.finish({
      counts: countChanges(this.items),
      pairing: this.isInferred ? 'inferred' : 'exact',
      notices: this.notices(),
    })
  }

  renamed(name: string): string | null {
    const { before, after, pairing } = this
    this.names ??= new Map(Array.from(pairing.news, (item, old) => [before.name(old), item]))
    const item = this.names.get(name) ?? -1
    return item < 0 ? null : after.name(item)
  }

  notices(): string[] {
    return [...this.givenNotices, ...(this.comparer.metUnknown ? [UNKNOWN_NOTICE] : [])]
  }

  private isShown(outline: Outline, item: Item): boolean {
    return this.switches.debugInfo || outline.roles[item] !== Role.DebugRecord
  }

  /** An argument is part of the signature. */
  private counts(outline: Outline, item: Item): boolean {
    return outline.roles[item] !== Role.Argument && this.isShown(outline, item)
  }

  private isSame(old: Item, item: Item): boolean {
    const { before, after } = this
    if (after.roles[item] === Role.Block) return true
    if (item === 0 && attributesOf(before) !== attributesOf(after)) return false
    const count = after.endLines[item] - after.firstLines[item]
    if (before.endLines[old] - before.firstLines[old] !== count) return false
    for (let index = 0; index < count; index++) {
      if (!this.comparer.isSame(before.firstLines[old] + index, after.firstLines[item] + index)) return false
    }
    return true
  }

  private attributeRows(rows: DiffRows): void {
    const [old, line] = [this.before, this.after].map(attributesLine)
    if (old < 0 || line < 0) {
      if (old !== line) rows.add(old, line, old < 0 ? RowKind.Added : RowKind.Removed)
    } else if (attributesOf(this.before) === attributesOf(this.after)) rows.add(old, line, RowKind.Same)
    else {
      rows.add(old, line, RowKind.Changed)
      rows.markWords(old, line)
    }
  }

  private pairRows(rows: DiffRows, old: Item, item: Item): void {
    const { before, after, comparer } = this
    if (!this.isChanged[item]) {
      const [olds, news] = [this.linesOf(before, old), this.linesOf(after, item)]
      for (let back = Math.max(olds.length, news.length); back > 0; back--) {
        rows.add(olds.at(-back) ?? -1, news.at(-back) ?? -1, RowKind.Same)
      }
      return
    }
    this.walkLines(old, item, (left, line) => {
      if (left < 0 || line < 0) return rows.add(left, line, left < 0 ? RowKind.Added : RowKind.Removed)
      if (comparer.isSame(left, line)) return rows.add(left, line, RowKind.Same)
      rows.add(left, line, RowKind.Changed)
      rows.markTokens(line, comparer.marks(left, line))
    })
  }

  /** The first lines go together, and further ones, such as a switch's cases, by how they start. */
  private walkLines(old: Item, item: Item, visit: (old: number, line: number) => void): void {
    const [olds, news] = [this.linesOf(this.before, old), this.linesOf(this.after, item)]
    if (olds.length === 1 && news.length === 1) return visit(olds[0], news[0])
    const starts = (lines: Lines, numbers: number[]): string[] =>
      numbers.map((line, index) => (index === 0 ? '' : lines.text(line).split(/[%,]/, 1)[0]))
    const pairs = align(starts(this.before.lines, olds), starts(this.after.lines, news))
    walk(pairs, olds.length, (left, right) => visit(olds[left] ?? -1, news[right] ?? -1))
  }

  /** A block has the blank line above its label. */
  private linesOf(outline: Outline, item: Item): number[] {
    const numbers: number[] = []
    if (!this.isShown(outline, item) || !outline.hasLines(item)) return numbers
    const first = outline.firstLines[item]
    if (outline.roles[item] === Role.Block && outline.lines.text(first - 1) === '') numbers.push(first - 1)
    for (let line = first; line < outline.endLines[item]; line++) numbers.push(line)
    return numbers
  }
}

/** −1 where there is none. */
function attributesLine({ lines, firstLines }: Outline): number {
  return firstLines[0] > 0 && lines.startsWith(firstLines[0] - 1, ATTRIBUTES) ? firstLines[0] - 1 : -1
}

/** In any order. */
function attributesOf(outline: Outline): string {
  const line = attributesLine(outline)
  return line < 0
    ? ''
    : outline.lines
        .text(line)
        .split(/ (?![^(]*\))/)
        .sort()
        .join()
}
