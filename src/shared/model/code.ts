/** Highlighted IR, and the difference between two versions of it, as the window and the report draw them. */
import type { ChangeCounts } from './changes'

export const enum TokenKind {
  Keyword,
  Opcode,
  Type,
  NamedType,
  Local,
  Label,
  Global,
  Number,
  String,
  Metadata,
  Attribute,
  Comment,
  /** A name that the text uses and never defines. */
  Missing,
  /** Text that the parser could not read, shown as written. */
  Unreadable,
}

/** A token is four numbers in a row: start and end in the text, its `TokenKind`, and the id of the local it names, or 0. */
export const TOKEN_SIZE = 4

export interface Code {
  text: string
  /** In order of position; punctuation and spaces have no token. */
  tokens: Int32Array
  /** For each line, the id of the instruction or block on it, or 0. An id lasts from step to step. */
  lineIds: Int32Array
}

export const enum RowKind {
  Same,
  Added,
  Removed,
  Changed,
  /** Half of a move: the line's old place has no `after`, and its new place no `before`. */
  Moved,
}

/**
 * A row is three numbers in a row: its line in `before` or −1, its line in `after` or −1, and its `RowKind`. A `Same` row
 * can lack a side, as the label of an entry block does. A `uselistorder` has no row, nor has a debug record while
 * those are switched off.
 */
export const ROW_SIZE = 3

export interface Diff {
  before: Code
  after: Code
  rows: Int32Array
  /** The tokens that differ within changed and moved rows, as pairs of start and end, in order. */
  beforeMarks: Int32Array
  afterMarks: Int32Array
  counts: ChangeCounts
  /** `exact`: by the source's own identity. `inferred`: by structure. `text`: line by line, as plain text. */
  pairing: 'exact' | 'inferred' | 'text'
  /** For a marked `#3` or `!12`, on a line of `after`: the definitions that differ, which may lie deep within it. */
  contents: { line: number; before: string; after: string }[]
  /** Whether some `#3` or `!12` could not be looked up. */
  unknown: boolean
  /** What the reader should know: why this is a text diff, or that what `#3` and `!12` hold is unknown. */
  notices: string[]
}

/** For each row, whether it is a change or within `context` rows of one. */
export function rowsNearChanges({ rows }: Diff, context: number): Uint8Array {
  const near = new Uint8Array(rows.length / ROW_SIZE)
  for (let row = 0; row < near.length; row++) {
    if (rows[row * ROW_SIZE + 2] !== RowKind.Same) near.fill(1, Math.max(0, row - context), row + context + 1)
  }
  return near
}
