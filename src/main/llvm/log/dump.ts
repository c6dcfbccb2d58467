/** What a pass log says, as the reader gives it. */
import type { Section } from '../../store/rows'

/** One part of a module, as it is in a dump. */
export interface Piece {
  section: Section
  /** A function's name; for a chunk of metadata, its number; else empty. */
  name: string
  /** A view of bytes that are about to be used again. */
  text: Buffer
  /** Whether it is a function with a body. */
  defined: boolean
}

/** The text under a header. */
export type Dump =
  | { kind: 'module'; id: string; pieces: Piece[] }
  | { kind: 'functions' | 'machine'; pieces: Piece[] }
  /** A loop's preheader, blocks and exits, in Latin-1. */
  | { kind: 'loop'; text: string }

export interface Header {
  /** `start` is the input of `-print-changed`. `manager` is the end of a pass manager, which is no step. */
  event: 'start' | 'before' | 'after' | 'unchanged' | 'filtered' | 'invalidated' | 'manager'
  pass: string
  /** As written; null where the header has none, as in code generation. */
  unit: string | null
  /** The tool's own number of this run of the pass. */
  number: number | null
}

export interface LogListener {
  /** `dump` is null where the header has none under it. It is valid only during the call. */
  entry(header: Header, dump: Dump | null): void
  /** A dump that is cut short or garbled. `line` is the header as written. */
  broken(header: Header, line: string, atEnd: boolean): void
  /** Whole lines that belong to no dump, in order with the entries. Valid only during the call. */
  noise(lines: Buffer): void
}
