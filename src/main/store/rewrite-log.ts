/** How rewrites are stored: as JSON, in tuples. They hold all that is shown of them, so no pass need run again. */

/** The id of a local, or anything else as IR spells it. */
export type StoredValue = number | string

/** In pre-order. `opcode` is null for a leaf. */
export type StoredTree = [value: StoredValue, opcode: string | null, rank: number, parent: number | null][]

/** Encloses the id of a local within a line. The printer writes no tabs. */
export const ID_MARK = '\t'

/** Each is followed by its arguments. */
export const enum Edit {
  /** id */
  Erase,
  /** id, `StoredValue`: every use of the first becomes a use of the second. */
  Replace,
  /** id, id: an instruction goes after an instruction, or first in a block. */
  PlaceInstruction,
  /** id, id: a block goes before another, or last if that is 0. */
  PlaceBlock,
  /**
   * id, name, text. The name is as spelled after `%`, empty for a numbered local, or 0 where there is no result. The
   * text is an instruction's line after any `%name = `.
   */
  Write,
}

export interface RewriteExtras {
  bindings?: Record<string, StoredValue>
  before?: StoredTree
  after?: StoredTree

  copies?: { function: string; pairs: [copy: number, original: number][] }
}

export type StoredRewrite = [
  rule: string,
  subject: StoredValue,
  reason: string,
  edits: (number | string)[],
  extras?: RewriteExtras,
]

/** Each edit with its arguments; `text` is that of a `Write`. */
export function* editsOf([, , , edits]: StoredRewrite): Generator<
  [Edit, id: number, other: number | string, text: string]
> {
  for (let at = 0; at < edits.length;) {
    const [edit, id] = [edits[at++] as Edit, Number(edits[at++])]
    yield [edit, id, edit === Edit.Erase ? 0 : edits[at++], edit === Edit.Write ? String(edits[at++]) : '']
  }
}
