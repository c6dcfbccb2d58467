import { RowKind, TOKEN_SIZE, type Code, type Diff } from '../../shared/code'
import { isNumbered, Lines } from './lines'
import { pairById, type Pairs } from './pair-by-id'
import { differing, longestIncreasing } from './sequences'

/** Aligns two versions of a function. Comments, and the numbers of unnamed values, are not changes. */
export function diffCode(
  beforeCode: Code,
  afterCode: Code,
  pair: (before: Lines, after: Lines) => Pairs = pairById,
): Diff {
  const before = new Lines(beforeCode)
  const after = new Lines(afterCode)
  const pairs = pair(before, after)
  const inPlace = longestIncreasing(pairs)
  const isPaired = new Uint8Array(before.count)
  for (const old of pairs) if (old >= 0) isPaired[old] = 1

  const comparer = new Comparer(before, after, pairs)
  const rows: number[] = []
  let old = 0
  let line = 0
  for (let anchor = 0; anchor <= after.count; anchor++) {
    if (anchor < after.count && !inPlace[anchor]) continue
    for (const end = pairs[anchor] ?? before.count; old < end; old++) {
      rows.push(old, -1, isPaired[old] ? RowKind.Moved : RowKind.Removed)
    }
    for (; line < anchor; line++) rows.push(-1, line, pairs[line] >= 0 ? RowKind.Moved : RowKind.Added)
    if (anchor < after.count) rows.push(old, line, comparer.compare(old++, line++))
  }
  return {
    before: beforeCode,
    after: afterCode,
    rows: Int32Array.from(rows),
    beforeMarks: Int32Array.from(comparer.beforeMarks),
    afterMarks: Int32Array.from(comparer.afterMarks),
  }
}

/** Compares paired lines, and gathers the tokens that differ. */
class Comparer {
  readonly beforeMarks: number[] = []
  readonly afterMarks: number[] = []
  /** From an id before to another one after, where their lines are paired. */
  private readonly successors = new Map<number, number>()

  constructor(
    private readonly before: Lines,
    private readonly after: Lines,
    pairs: Pairs,
  ) {
    pairs.forEach((old, line) => {
      const [oldId, id] = [before.code.lineIds[old], after.code.lineIds[line]]
      if (old >= 0 && oldId !== id) this.successors.set(oldId, id)
    })
  }

  compare(old: number, line: number): RowKind {
    const { before, after } = this
    const oldFirst = before.firstToken(old)
    const first = after.firstToken(line)
    const oldCount = (before.endOfCode(old) - oldFirst) / TOKEN_SIZE
    const count = (after.endOfCode(line) - first) / TOKEN_SIZE
    const defined = after.code.lineIds[line]
    const same = (left: number, right: number): boolean =>
      this.sameToken(oldFirst + left * TOKEN_SIZE, first + right * TOKEN_SIZE, right === 0 ? defined : 0)

    let equal = 0
    while (oldCount === count && equal < count && same(equal, equal)) equal++
    if (oldCount === count && equal === count) {
      const isSame = before.text(old) === after.text(line) || punctuation(before, old) === punctuation(after, line)
      return isSame ? RowKind.Same : RowKind.Changed
    }

    const { left, right } = differing(oldCount, count, same)
    mark(this.beforeMarks, before, oldFirst, left)
    mark(this.afterMarks, after, first, right)
    return RowKind.Changed
  }

  /** A local is the same whatever it is called, except where the line defines it. */
  private sameToken(old: number, token: number, defined: number): boolean {
    const { before, after } = this
    const oldId = before.local(old)
    const id = after.local(token)
    if (oldId !== id && this.successors.get(oldId) !== id) return false
    if (id !== 0 && id !== defined) return true
    return (
      sameText(before, old, after, token) ||
      (id !== 0 && isNumbered(before.tokenText(old)) && isNumbered(after.tokenText(token)))
    )
  }
}

function sameText(before: Lines, old: number, after: Lines, token: number): boolean {
  const shift = after.tokenStart(token) - before.tokenStart(old)
  if (after.tokenEnd(token) - before.tokenEnd(old) !== shift) return false
  for (let at = before.tokenStart(old), end = before.tokenEnd(old); at < end; at++) {
    if (before.code.text.charCodeAt(at) !== after.code.text.charCodeAt(at + shift)) return false
  }
  return true
}

/** What lies between a line's tokens. */
function punctuation(lines: Lines, line: number): string {
  const end = lines.endOfCode(line)
  let text = ''
  let at = lines.start(line)
  for (let token = lines.firstToken(line); token < end; token += TOKEN_SIZE) {
    text += `${lines.code.text.slice(at, lines.tokenStart(token))} `
    at = lines.tokenEnd(token)
  }
  return text + lines.code.text.slice(at, end < lines.endToken(line) ? lines.tokenStart(end) : lines.end(line)).trim()
}

function mark(marks: number[], lines: Lines, first: number, indices: number[]): void {
  for (const index of indices) {
    const token = first + index * TOKEN_SIZE
    marks.push(lines.tokenStart(token), lines.tokenEnd(token))
  }
}
