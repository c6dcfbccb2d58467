import { firstSpanAfter, tokensIn, type Token } from '../../shared/display/tokens'
import type { Code } from '../../shared/model/code'
import type { Piece } from './layout'

/** A stretch of text that is drawn in one way. */
export interface Segment {
  text: string
  token: Token | undefined
  /** Whether it differs from the other side. */
  marked: boolean
}

export function segmentsOf({ code, marks, start, end, gap }: Piece): Segment[] {
  const cut = (from: number, to: number): Segment[] => segments(code, marks, from, to)
  return gap ? [...cut(start, gap[0]), ...cut(gap[1], end)] : cut(start, end)
}

/** Cuts a range of the text wherever a token or a mark starts or ends. */
export function segments(code: Code, marks: Int32Array, from: number, to: number): Segment[] {
  const tokens = tokensIn(code, from, to)
  const found: Segment[] = []
  let next = 0
  let mark = firstSpanAfter(marks, 2, from)
  for (let start = from; start < to;) {
    while (tokens[next]?.end <= start) next++
    while (marks[mark + 1] <= start) mark += 2
    const token = tokens[next]?.start <= start ? tokens[next] : undefined
    const marked = marks[mark] <= start
    const end = Math.min(to, token?.end ?? tokens[next]?.start ?? to, marks[marked ? mark + 1 : mark] ?? to)
    found.push({ text: code.text.slice(start, end), token, marked })
    start = end
  }
  return found
}
