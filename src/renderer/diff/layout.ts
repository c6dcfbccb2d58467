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

/** It hides `hidden` rows of the diff, starting at `row`. */
type Fold = { row: number; hidden: number }

/** Unified lines have only `left`. */
export type ScreenLine = Fold | { left: Piece | undefined; right: Piece | undefined }

export interface Layout {
  count: number
  /** Made when it is first asked for, since a diff can have a hundred thousand. */
  line(index: number): ScreenLine | undefined
  /** The first screen line that shows an instruction or block on one of the sides, or −1. */
  lineOf(id: number, sides: readonly Side[]): number
  /** The screen line on which each run of changed rows starts. */
  changes: number[]
}

/** For a pane that has not been measured yet. */
export const NO_LINES: Layout = { count: 0, line: () => undefined, lineOf: () => -1, changes: [] }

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

/** In a column, a piece is five numbers in a row: its source or −1 for none, its `RowKind`, its line, start and end. */
const PIECE_SIZE = 5

export function layOut(diff: Diff, { columns, unified, isOpen }: LayoutOptions): Layout {
  const { rows } = diff
  const count = rows.length / ROW_SIZE
  const kindOf = (row: number): RowKind => rows[row * ROW_SIZE + 2]
  const contents = contentsOf(diff)
  const sources = [diff, contents]
    .flatMap((texts) => SIDES.map((side) => ({ texts, side })))
    .map(({ texts, side }, index) => new Source(index, texts, side, columns, texts === contents))
  const [before, after, oldContents, newContents] = sources
  const left: number[] = []
  const right = unified ? left : []
  const folds = new Map<number, Fold>()
  const changes: number[] = []

  function level(length = Math.max(left.length, right.length)): void {
    while (left.length < length) left.push(-1)
    while (right.length < length) right.push(-1)
  }

  /** Lines that were taken out stand beside those put in their place; a row that has both sides stays level. */
  function addRows(from: number, to: number): void {
    for (let row = from; row < to; row++) {
      const [old, now, kind] = [rows[row * ROW_SIZE], rows[row * ROW_SIZE + 1], kindOf(row)]
      const isPair = old >= 0 && now >= 0
      if (isPair) level()
      if (old >= 0 && !(unified && kind === RowKind.Same)) before.wrap(old, kind, left)
      if (now >= 0) after.wrap(now, kind, right)
      for (const line of contents.under.get(now) ?? []) {
        level()
        oldContents.wrap(line, kind, left)
        newContents.wrap(line, kind, right)
        level()
      }
      if (isPair) level()
    }
    level()
  }

  for (let start = 0, end = 0; start < count; start = end) {
    const same = kindOf(start) === RowKind.Same
    while (end < count && (kindOf(end) === RowKind.Same) === same) end++
    if (!same) changes.push(left.length / PIECE_SIZE)

    // A function that did not change shows whole.
    const foldStart = start === 0 ? 0 : start + CONTEXT
    const foldEnd = end === count ? end : end - CONTEXT
    if (same && end - start < count && foldEnd - foldStart >= SMALLEST_FOLD && !isOpen(foldStart)) {
      addRows(start, foldStart)
      folds.set(left.length / PIECE_SIZE, { row: foldStart, hidden: foldEnd - foldStart })
      level(left.length + PIECE_SIZE)
      addRows(foldEnd, end)
    } else addRows(start, end)
  }
  return { changes, ...linesIn(unified ? [left] : [left, right], sources, folds) }
}

function linesIn(columns: number[][], sources: Source[], folds: Map<number, Fold>): Omit<Layout, 'changes'> {
  const count = columns[0].length / PIECE_SIZE
  const made = new Map<number, ScreenLine>(folds)
  const sourceAt = (column: number[], at: number): Source | null => (column[at] < 0 ? null : sources[column[at]])
  return {
    count,
    line(index) {
      if (index >= 0 && index < count && !made.has(index)) {
        const at = index * PIECE_SIZE
        const [left, right] = columns.map((column) => sourceAt(column, at)?.piece(column.slice(at, at + PIECE_SIZE)))
        made.set(index, { left, right })
      }
      return made.get(index)
    },
    lineOf(id, sides) {
      for (let at = 0; at < count * PIECE_SIZE; at += PIECE_SIZE) {
        for (const column of columns) {
          const source = sourceAt(column, at)
          if (source?.code.lineIds[column[at + 2]] === id && sides.includes(source.side)) return at / PIECE_SIZE
        }
      }
      return -1
    },
  }
}

/** One side of the diff or of its contents, whose lines are cut into pieces that fit. */
class Source {
  readonly code: RenamedCode
  private readonly marks: Int32Array
  private readonly starts: number[]

  constructor(
    private readonly index: number,
    texts: Texts,
    readonly side: Side,
    private readonly columns: number,
    private readonly isContents: boolean,
  ) {
    this.code = texts[side]
    this.marks = texts[`${side}Marks`]
    this.starts = lineStarts(this.code.text)
  }

  wrap(line: number, kind: RowKind, column: number[]): void {
    const { columns, starts } = this
    const lineEnd = starts[line + 1] - 1
    let start = starts[line]
    do {
      const gap = lineEnd - start > columns ? this.gapAt(line, start) : null
      const room = start > starts[line] ? columns - CONTINUATION_INDENT : columns + (gap ? gap[1] - gap[0] : 0)
      const limit = start + Math.max(1, room)
      const end = lineEnd <= limit ? lineEnd : breakBetween(this.code.text, gap?.[1] ?? start, limit)
      column.push(this.index, kind, line, start, end)
      start = end
    } while (start < lineEnd)
  }

  piece([, rowKind, line, start, end]: number[]): Piece {
    const { side, code, marks } = this
    const kind = this.isContents ? 'contents' : rowKind
    return {
      side,
      kind,
      code,
      marks,
      line,
      start,
      end,
      continued: start > this.starts[line],
      gap: this.gapAt(line, start),
    }
  }

  private gapAt(line: number, start: number): Piece['gap'] {
    return start > this.starts[line] ? null : paddingAfterLabel(this.code.text, start, this.columns)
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
