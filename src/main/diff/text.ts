import { RowKind, type Code } from '../../shared/model/code'
import { countChanges, type Change, type Comparison } from './comparison'
import { Lines } from './lines'
import { ROW_KINDS, DiffRows } from './rows'
import { align, bestLinks, LARGEST_TABLE, walk } from './sequences'

/** A line diff, in which every character counts. A line that keeps half of its words is changed, not replaced. */
export function compareText(beforeCode: Code, afterCode: Code, notices: string[] = []): Comparison {
  const [before, after] = [beforeCode, afterCode].map((code) => new Lines(code))
  const [olds, news] = [before, after].map((lines) =>
    Array.from({ length: lines.count }, (_, line) => lines.text(line)),
  )
  const pairs = align(olds, news)
  pairEdited(olds, news, pairs)
  const kindOf = (old: number, line: number): Change['kind'] | null =>
    old < 0 ? 'added' : line < 0 ? 'removed' : olds[old] === news[line] ? null : 'changed'

  const changes: Change[] = []
  walk(pairs, olds.length, (old, line) => {
    const kind = kindOf(old, line)
    if (kind) changes.push({ kind, before: olds[old] ?? null, after: news[line] ?? null })
  })
  return {
    changes: () => changes,
    notices: () => notices,
    diff() {
      const rows = new DiffRows(before, after)
      walk(pairs, olds.length, (old, line) => {
        const kind = kindOf(old, line)
        rows.add(old, line, kind ? ROW_KINDS[kind] : RowKind.Same)
        if (kind === 'changed') rows.markWords(old, line)
      })
      return rows.finish({ counts: countChanges(changes), pairing: 'text', notices })
    },
  }
}

/** Within each run of lines that have no equal. A run that is too long for a table is paired line for line. */
function pairEdited(olds: string[], news: string[], pairs: Int32Array): void {
  const wordsOf = (text: string): Set<string> => new Set(text.match(/\w+/g))
  for (let line = 0, start = 0, oldStart = 0; line <= news.length; line++) {
    if (line < news.length && pairs[line] < 0) continue
    const oldEnd = line < news.length ? pairs[line] : olds.length
    if (line > start && oldEnd > oldStart) {
      const [left, right] = [olds.slice(oldStart, oldEnd).map(wordsOf), news.slice(start, line).map(wordsOf)]
      const score = (l: number, r: number): number => likeness(left[l], right[r])
      const links =
        left.length * right.length <= LARGEST_TABLE / 16
          ? bestLinks(left.length, right.length, score)
          : right.flatMap((_, index) => (index < left.length && score(index, index) > 0 ? [[index, index]] : []))
      for (const [l, r] of links) pairs[start + r] = oldStart + l
    }
    ;[start, oldStart] = [line + 1, oldEnd + 1]
  }
}

/** In hundredths; 0 below a half. */
function likeness(left: Set<string>, right: Set<string>): number {
  let common = 0
  for (const word of left) if (right.has(word)) common++
  const share = Math.floor((200 * common) / (left.size + right.size))
  return share >= 50 ? share : 0
}
