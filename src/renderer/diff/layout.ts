/**
 * Turns a diff into screen lines of one height. Long lines are wrapped here, so that no change hides past the edge and
 * the list can still be virtual.
 */
import { lineStarts, type RenamedCode } from '../../shared/display/tokens'
import { ROW_SIZE, RowKind, type Diff } from '../../shared/model/code'
import { contentsOf } from './contents'

export const SIDES = ['before', 'after'] as const
export type Side = (typeof SIDES)[number]
type Texts = Pick<Diff, Side | `${Side}Marks`>

/** A line of one side, or a part of it. */
export interface Piece {
  side: Side
  /** `contents` is no line of the IR: it spells out what a changed `!12` or `#3` in the line above holds. */
  kind: RowKind | 'contents'
  code: RenamedCode
  marks: Int32Array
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
  const [wrapBefore, wrapAfter] = SIDES.map((side) => wrapper(diff, side, columns))
  const contents = contentsOf(diff)
  const [wrapOldContents, wrapContents] = SIDES.map((side) => wrapper(contents, side, columns))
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
      for (const line of contents.under.get(after) ?? []) {
        level()
        wrapOldContents(line, 'contents', left)
        wrapContents(line, 'contents', right)
        level()
      }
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
function wrapper(
  texts: Texts,
  side: Side,
  columns: number,
): (line: number, kind: Piece['kind'], pieces: Piece[]) => void {
  const [code, marks] = [texts[side], texts[`${side}Marks`]]
  const { text } = code
  const starts = lineStarts(text)
  return (line, kind, pieces) => {
    const lineEnd = starts[line + 1] - 1
    let start = starts[line]
    do {
      const continued = start > starts[line]
      const gap = continued ? null : paddingAfterLabel(text, start, columns)
      const room = Math.max(1, continued ? columns - CONTINUATION_INDENT : columns + (gap ? gap[1] - gap[0] : 0))
      const end = lineEnd - start <= room ? lineEnd : breakBetween(text, gap?.[1] ?? start, start + room)
      pieces.push({ side, kind, code, marks, line, start, end, continued, gap })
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

/** The id of the instruction or block that the piece shows, or 0. */
export const idOf = (piece: Piece | undefined): number => piece?.code.lineIds[piece.line] ?? 0

/** The first screen line with such a piece, or −1. */
export function screenLineOf({ lines }: Layout, test: (piece: Piece) => boolean): number {
  return lines.findIndex((line) => 'left' in line && [line.left, line.right].some((piece) => piece && test(piece)))
}
