/** What the inspector says about values, types and metadata. */
import type { ValueRef } from './timeline'

export interface Inspection {
  kind: 'argument' | 'block' | 'instruction' | 'global' | 'type' | 'metadata' | 'attributes'
  /** `%m`, `@f`, `%struct.S`, `!12`, or the opcode of an instruction that has no result. */
  title: string
  /** Its definition as IR; the header alone for a function. */
  text: string
  /** Label and value: type, size, alignment, block, expanded attributes, source line and so on. */
  facts: { label: string; value: string }[]
  operands: ValueRef[]
  /** The first uses; `useCount` counts them all. `function` is set where the user is in another function. */
  uses: { user: ValueRef; position: number; function: string | null }[]
  useCount: number
  attachments: { kind: string; node: string; text: string }[]
  /** The layout of the struct that it is, allocates or indexes. */
  layout: StructMap | null
  gep: GepBreakdown | null
  /** For a `mul` or a stack array that is still here: each rule that came close, and the condition that failed. */
  whyNot: { pass: string; rule: string; reason: string }[]
  /** For a type: how the type finder first reached it, from a global or an instruction down. */
  reachedBy: string[]
}

/** Sizes and offsets are in bytes. Whatever no field covers is padding. */
export interface StructMap {
  type: string
  size: number
  align: number
  fields: { type: string; offset: number; size: number }[]
}

export interface GepBreakdown {
  /** Such as `%p + 24·%i + 8`. */
  sum: string
  /** Null unless every index is a constant. */
  constantOffset: number | null
  indices: {
    operand: string
    container: 'pointer' | 'struct' | 'array' | 'vector'
    /** The type that the index selects. */
    type: string
    /** What the index adds, such as `24·%i` or `8`. */
    term: string
    /** For an index into a struct: that struct, and which field. */
    struct: { map: StructMap; field: number } | null
  }[]
}

/** The fixed-size stack slots of a function, in order, each at the next offset that keeps its alignment. */
export interface Frame {
  size: number
  /** The number of instructions, which is the scale of the live ranges. */
  length: number
  slots: {
    value: ValueRef
    type: string
    offset: number
    size: number
    align: number
    /** Half-open spans of instruction positions. */
    live: [number, number][]
  }[]
}
