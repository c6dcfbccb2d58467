/**
 * A value is a small integer: a tag in the high bits, and an index below. Zero is "none". A local indexes the rows of
 * its function's `Body`; every other kind belongs to the module. Operands of instructions and of metadata share this
 * one space, so either is a plain slot in a typed array.
 */
export type Value = number

export const enum Tag {
  /** A constant or a global. An argument, block or instruction has the tag 0. */
  Constant = 1,
  Node,
  /** A metadata string; the index is its atom. */
  String,
  /** A metadata field that is a word or a large number, such as `DW_TAG_member`; the index is its atom. */
  Literal,
  /** A metadata field that is a small unsigned number; the index is that number. */
  Number,
  /** Metadata's `null`. */
  Null,
}

/** Keeps every value below 2³⁰, which V8 holds without boxing. */
export const enum Index {
  Bits = 27,
  Limit = 1 << Bits,
}

export const NULL_METADATA: Value = Tag.Null << Index.Bits

export const tagged = (tag: Tag, index: number): Value => (tag << Index.Bits) | index
export const tagOf = (value: Value): Tag => value >> Index.Bits
export const indexOf = (value: Value): number => value & (Index.Limit - 1)

export const isLocal = (value: Value): boolean => value > 0 && value < Index.Limit
/** Globals count as constants. */
export const isConstant = (value: Value): boolean => tagOf(value) === Tag.Constant
export const isNode = (value: Value): boolean => tagOf(value) === Tag.Node
