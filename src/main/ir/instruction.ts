import type { Atom } from './atoms'
import type { Signature } from './attributes'
import type { AttachmentList } from './metadata'
import { PREDICATES, type Flags, type Op, type Ordering, type Predicate } from './opcodes'
import type { Type } from './types'
import type { Value } from './value'

export interface Atomicity {
  ordering: Ordering
  /** Of a `cmpxchg`. */
  failureOrdering: Ordering | null
  /** The `syncscope`, or 0. */
  scope: Atom
}

/** A call's signature, the indices of `extractvalue` or `insertvalue`, or how an operation is atomic. */
export type Detail = Signature | readonly number[] | Atomicity

/** All that an instruction is, apart from its name and where it sits. */
export interface Instruction {
  opcode: Op
  type: Type
  /** An operand may be 0 for now, and be set later. */
  operands: readonly Value[]
  flags?: Flags
  predicate?: Predicate
  /** In bytes; 0 for none. */
  alignment?: number
  /** What an `alloca` holds, or a GEP's source type. */
  elementType?: Type | null
  detail?: Detail | null
  /** Its `!dbg`. */
  location?: Value
  /** All but `!dbg`. */
  attachments?: AttachmentList
}

export const predicateBits = (predicate: Predicate): number => PREDICATES.indexOf(predicate) << 8
export const predicateOf = (head: number): Predicate => PREDICATES[(head >> 8) & 0xff]

const LARGEST_ALIGNMENT = 2 ** 32
const ALIGNMENTS = [0, ...Array.from({ length: 33 }, (_, exponent) => 2 ** exponent)]

export const isAlignment = (bytes: number): boolean =>
  bytes === LARGEST_ALIGNMENT || (bytes > 0 && bytes < LARGEST_ALIGNMENT && (bytes & (bytes - 1)) === 0)
export const alignmentBits = (bytes: number): number =>
  (bytes === LARGEST_ALIGNMENT ? 33 : 32 - Math.clz32(bytes)) << 16
export const alignmentOf = (head: number): number => ALIGNMENTS[head >> 16]
