/** How rewrites are stored: as JSON, in tuples. They hold all that is shown of them, so no pass need run again. */
import { TOO_MANY } from './ids'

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

const isText = (value: unknown): value is string => typeof value === 'string'
const isId = (value: unknown): value is number =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) < TOO_MANY
const isValue = (value: unknown): boolean => isText(value) || isId(value)
const isListOf = (list: unknown, isItem: (item: unknown[], index: number) => boolean): boolean =>
  Array.isArray(list) && list.every((item: unknown, index) => Array.isArray(item) && isItem(item, index))

/** For what was read from a file. */
export function isRewrite(item: unknown): item is StoredRewrite {
  if (!Array.isArray(item)) return false
  const [rule, subject, reason, edits, extras = {}] = item as unknown[]
  return isText(rule) && isValue(subject) && isText(reason) && areEdits(edits) && areExtras(extras)
}

function areEdits(edits: unknown): boolean {
  if (!Array.isArray(edits)) return false
  for (let at = 0; at < edits.length;) {
    const edit = edits[at++] as Edit
    if (!isId(edit) || edit > Edit.Write || !isId(edits[at++])) return false
    if (edit === Edit.Erase) continue
    const isPlacing = edit === Edit.PlaceInstruction || edit === Edit.PlaceBlock
    if (!(isPlacing ? isId : isValue)(edits[at++]) || (edit === Edit.Write && !isText(edits[at++]))) return false
  }
  return true
}

function areExtras(extras: unknown): boolean {
  if (typeof extras !== 'object' || extras === null) return false
  const { bindings = {}, before = [], after = [], copies = { function: '', pairs: [] } } = extras as RewriteExtras
  return (
    [bindings, copies].every(Boolean) &&
    Object.values(bindings).every(isValue) &&
    [before, after].every(isTree) &&
    isText(copies.function) &&
    isListOf(copies.pairs, ([copy, original]) => isId(copy) && isId(original))
  )
}

/** A parent comes before its children, so there is no cycle. */
const isTree = (tree: unknown): boolean =>
  isListOf(
    tree,
    ([value, opcode, rank, parent], index) =>
      isValue(value) &&
      (opcode === null || isText(opcode)) &&
      typeof rank === 'number' &&
      (parent === null || (isId(parent) && parent < index)),
  )
