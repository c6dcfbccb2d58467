/** A diff or a listing as a report's lines. */
import { clip } from '../../shared/display/fit-text'
import { counted } from '../../shared/display/format'
import { firstSpanAfter, TOKEN_NAMES } from '../../shared/display/tokens'
import {
  ROW_SIZE,
  RowKind,
  rowsNearChanges,
  TOKEN_SIZE,
  TokenKind,
  type Code,
  type Diff,
} from '../../shared/model/code'
import { Lines } from '../diff/lines'
import type { ReportLine } from './model'

const CONTEXT = 3
const LONGEST_LINE = 1000

/** A line is made only if there is room for it. */
export type LineMaker = () => ReportLine

/** Characters that would end a line, or turn the text around it. Each gives way to one that shows. */
export const printable = (text: string): string =>
  text.replace(/[^\t\n\P{Cc}]|[\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu, '\uFFFD')

export function comment(text: string): ReportLine {
  const shown = printable(clip(text, LONGEST_LINE)).replaceAll('\n', ' ')
  return { kind: 'comment', before: null, after: null, text: shown, tokens: [], marks: [] }
}

export function listingLines(code: Code): LineMaker[] {
  const side = sideOf(code, new Int32Array())
  return Array.from(code.lineIds, (_, line) => () => ({ kind: 'same', before: null, after: line + 1, ...side(line) }))
}

/** Unified, with the unchanged runs folded. None if nothing differs. */
export function diffLines(diff: Diff): LineMaker[] {
  const shown = rowsNearChanges(diff, CONTEXT)
  if (!shown.includes(1)) return []
  const [before, after] = [sideOf(diff.before, diff.beforeMarks), sideOf(diff.after, diff.afterMarks)]
  const lines: LineMaker[] = []
  const told = new Set<string>()
  for (let row = 0, content = 0; row < shown.length; row++) {
    // One line takes no more room than its fold.
    if (!shown[row] && shown[row + 1] === 0) {
      const next = shown.indexOf(1, row)
      const count = (next < 0 ? shown.length : next) - row
      lines.push(() => comment(`${counted(count, 'line')} unchanged`))
      row += count - 1
      continue
    }
    const [old, line, rowKind] = diff.rows.subarray(row * ROW_SIZE, (row + 1) * ROW_SIZE)
    const [gone, come] =
      rowKind === RowKind.Moved ? (['moved-from', 'moved-to'] as const) : (['removed', 'added'] as const)
    if (rowKind === RowKind.Same) {
      const numbers = { before: old + 1 || null, after: line + 1 || null }
      lines.push(() => ({ kind: 'same', ...numbers, ...(line < 0 ? before(old) : after(line)) }))
    } else {
      if (old >= 0) lines.push(() => ({ kind: gone, before: old + 1, after: null, ...before(old) }))
      if (line >= 0) lines.push(() => ({ kind: come, before: null, after: line + 1, ...after(line) }))
    }
    for (; diff.contents[content]?.line === line; content++) {
      const pair = [`was ${diff.contents[content].before}`, `now ${diff.contents[content].after}`]
      if (!told.has(pair.join())) lines.push(...pair.map((text) => () => comment(text)))
      told.add(pair.join())
    }
  }
  return lines
}

function sideOf(code: Code, allMarks: Int32Array): (line: number) => Pick<ReportLine, 'text' | 'tokens' | 'marks'> {
  const lines = new Lines(code)
  return (line) => {
    const start = lines.start(line)
    const end = Math.min(lines.end(line), start + LONGEST_LINE)
    const span = (from: number, to: number): [number, number] => [from - start, Math.min(to, end) - start]
    const tokens: ReportLine['tokens'] = []
    for (let at = lines.firstToken(line); at < lines.endToken(line) && lines.tokenStart(at) < end; at += TOKEN_SIZE) {
      const kind = lines.kind(at)
      if (kind !== TokenKind.Local) tokens.push([...span(lines.tokenStart(at), lines.tokenEnd(at)), TOKEN_NAMES[kind]])
    }
    const marks: ReportLine['marks'] = []
    for (let at = firstSpanAfter(allMarks, 2, start); allMarks[at] < end; at += 2) {
      marks.push(span(allMarks[at], allMarks[at + 1]))
    }
    return { text: printable(clip(lines.text(line), LONGEST_LINE)), tokens, marks }
  }
}
