/**
 * Turns a diff into screen lines of one height. Long lines are wrapped here, so that no change hides past the edge and
 * the list can still be virtual.
 */
import { ROW_SIZE, RowKind, type Code, type Diff } from '../../shared/code'
import { lineStarts } from '../code/tokens'

export type Side = 'before' | 'after'

/** A line of one side, or a part of it. */
export interface Piece {
  side: Side
  line: number
  start: number
  end: number
  continued: boolean
}

/** `row` is the row of the diff; a fold hides `hidden` rows from there. Unified lines have only `left`. */
export type ScreenLine =
  { row: number; hidden: number } | { row: number; kind: RowKind; left: Piece | undefined; right: Piece | undefined }

export interface Layout {
  lines: ScreenLine[]
  /** The screen line on which each run of changed rows starts. */
  changes: number[]
}

export interface LayoutOptions {
  /** Characters that fit on a line. */
  columns: number
  unified: boolean
  /** Whether the run of unchanged rows that would be folded from this row is to be shown. */
  isOpen: (row: number) => boolean
}

export const CONTINUATION_INDENT = 4
const CONTEXT = 3
const SMALLEST_FOLD = 3

export function layOut(diff: Diff, { columns, unified, isOpen }: LayoutOptions): Layout {
  const { rows } = diff
  const count = rows.length / ROW_SIZE
  const kindOf = (row: number): RowKind => rows[row * ROW_SIZE + 2]
  const wrapBefore = wrapper(diff.before, 'before', columns)
  const wrapAfter = wrapper(diff.after, 'after', columns)
  const lines: ScreenLine[] = []
  const changes: number[] = []

  function addRows(from: number, to: number): void {
    for (let row = from; row < to; row++) {
      const kind = kindOf(row)
      const before = unified && kind === RowKind.Same ? [] : wrapBefore(rows[row * ROW_SIZE])
      const after = wrapAfter(rows[row * ROW_SIZE + 1])
      const [left, right] = unified ? [before.concat(after), []] : [before, after]
      for (let part = 0; part < left.length || part < right.length; part++) {
        lines.push({ row, kind, left: left[part], right: right[part] })
      }
    }
  }

  for (let start = 0, end = 0; start < count; start = end) {
    const same = kindOf(start) === RowKind.Same
    while (end < count && (kindOf(end) === RowKind.Same) === same) end++
    if (!same) changes.push(lines.length)

    // The function's header always shows, and so does all of a function that did not change.
    const foldStart = start + (start === 0 ? 1 : CONTEXT)
    const foldEnd = end === count ? end : end - CONTEXT
    if (same && end - start < count && foldEnd - foldStart >= SMALLEST_FOLD && !isOpen(foldStart)) {
      addRows(start, foldStart)
      lines.push({ row: foldStart, hidden: foldEnd - foldStart })
      addRows(foldEnd, end)
    } else addRows(start, end)
  }
  return { lines, changes }
}

/** Gives a function that cuts a line into pieces that fit, after a space where it can. Line −1 has no pieces. */
function wrapper({ text }: Code, side: Side, columns: number): (line: number) => Piece[] {
  const starts = lineStarts(text)
  return (line) => {
    if (line < 0) return []
    const pieces: Piece[] = []
    const lineEnd = starts[line + 1] - 1
    let start = starts[line]
    do {
      const continued = pieces.length > 0
      const room = Math.max(1, columns - (continued ? CONTINUATION_INDENT : 0))
      const end = lineEnd - start <= room ? lineEnd : breakBefore(text, start, start + room)
      pieces.push({ side, line, start, end, continued })
      start = end
    } while (start < lineEnd)
    return pieces
  }
}

function breakBefore(text: string, start: number, limit: number): number {
  for (let end = limit; end > (start + limit) / 2; end--) if (text[end - 1] === ' ') return end
  return limit
}

export function countRows({ rows }: Diff): { added: number; removed: number; changed: number; moved: number } {
  const counts = { added: 0, removed: 0, changed: 0, moved: 0 }
  for (let at = 0; at < rows.length; at += ROW_SIZE) {
    const kind: RowKind = rows[at + 2]
    if (kind === RowKind.Added) counts.added++
    else if (kind === RowKind.Removed) counts.removed++
    else if (kind === RowKind.Changed) counts.changed++
    else if (kind === RowKind.Moved && rows[at] < 0) counts.moved++
  }
  return counts
}

/** The first screen line that shows the instruction or block, or −1. */
export function screenLineOf(diff: Diff, { lines }: Layout, id: number): number {
  const shows = (piece: Piece | undefined): boolean => !!piece && diff[piece.side].lineIds[piece.line] === id
  return lines.findIndex((line) => 'kind' in line && (shows(line.left) || shows(line.right)))
}
