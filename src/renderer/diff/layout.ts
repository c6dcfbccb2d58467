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
  kind: RowKind
  line: number
  start: number
  end: number
  continued: boolean
  /** A range within it that is not drawn: the padding between a label and its comment. */
  gap: [number, number] | null
}

/** A fold hides `hidden` rows of the diff, starting at `row`. Unified lines have only `left`. */
export type ScreenLine = { row: number; hidden: number } | { left: Piece | undefined; right: Piece | undefined }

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

  /** Lines that were taken out stand beside those put in their place; a row that has both sides stays level. */
  function addRows(from: number, to: number): void {
    let left: Piece[] = []
    let right: Piece[] = unified ? left : []
    const level = (): void => {
      for (let part = 0; part < left.length || part < right.length; part++) {
        lines.push({ left: left[part], right: unified ? undefined : right[part] })
      }
      left = []
      right = unified ? left : []
    }
    for (let row = from; row < to; row++) {
      const [before, after, kind] = [rows[row * ROW_SIZE], rows[row * ROW_SIZE + 1], kindOf(row)]
      const isPair = before >= 0 && after >= 0
      if (isPair) level()
      if (before >= 0 && !(unified && kind === RowKind.Same)) wrapBefore(before, kind, left)
      if (after >= 0) wrapAfter(after, kind, right)
      if (isPair) level()
    }
    level()
  }

  for (let start = 0, end = 0; start < count; start = end) {
    const same = kindOf(start) === RowKind.Same
    while (end < count && (kindOf(end) === RowKind.Same) === same) end++
    if (!same) changes.push(lines.length)

    // A function that did not change shows whole.
    const foldStart = start === 0 ? 0 : start + CONTEXT
    const foldEnd = end === count ? end : end - CONTEXT
    if (same && end - start < count && foldEnd - foldStart >= SMALLEST_FOLD && !isOpen(foldStart)) {
      addRows(start, foldStart)
      lines.push({ row: foldStart, hidden: foldEnd - foldStart })
      addRows(foldEnd, end)
    } else addRows(start, end)
  }
  return { lines, changes }
}

/** Gives a function that cuts a line into pieces that fit, and adds them to a list. */
function wrapper({ text }: Code, side: Side, columns: number): (line: number, kind: RowKind, pieces: Piece[]) => void {
  const starts = lineStarts(text)
  return (line, kind, pieces) => {
    const lineEnd = starts[line + 1] - 1
    let start = starts[line]
    do {
      const continued = start > starts[line]
      const gap = continued ? null : paddingAfterLabel(text, start, columns)
      const room = Math.max(1, continued ? columns - CONTINUATION_INDENT : columns + (gap ? gap[1] - gap[0] : 0))
      const end = lineEnd - start <= room ? lineEnd : breakBetween(text, gap?.[1] ?? start, start + room)
      pieces.push({ side, kind, line, start, end, continued, gap })
      start = end
    } while (start < lineEnd)
  }
}

const PADDED_LABEL = /([^\s:]+: {2}) +(?=;)/y

function paddingAfterLabel(text: string, start: number, columns: number): [number, number] | null {
  PADDED_LABEL.lastIndex = start
  const label = PADDED_LABEL.exec(text)?.[1]
  return label && label.length < columns ? [start + label.length, PADDED_LABEL.lastIndex] : null
}

/** After a comma if there is one in the second half, else after a space there, else at the limit. */
function breakBetween(text: string, start: number, limit: number): number {
  let afterSpace = 0
  for (let end = limit; end > (start + limit) / 2; end--) {
    if (text[end - 1] !== ' ') continue
    if (text[end - 2] === ',') return end
    afterSpace ||= end
  }
  return afterSpace || limit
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
  return lines.findIndex((line) => 'left' in line && (shows(line.left) || shows(line.right)))
}
