/** A run of the interpreter, as the window and the command line show it. */

/** An instruction. `function` is without its `@`; `id` is the one that lasts from step to step. */
export interface RunPlace {
  function: string
  id: number
  text: string
  /** `file:line` of the source, where there is debug information; for inlined code, then `, inlined at file:line`. */
  source: string | null
}

/** One stop of a poison or undef value. */
export interface TrailStop {
  /** Null for a constant. */
  place: RunPlace | null
  /** How many instructions had run. */
  step: number
  note: string
  /** The flag, attribute or metadata that made the poison; empty at any other stop. */
  flag: string
}

export interface RunOutcome {
  outcome: 'returned' | 'exited' | 'ub' | 'unsupported' | 'limit'
  /** What happened, in plain words. */
  message: string
  /** Such as `i32 -9`, where it returned. */
  value: string | null
  /** What the process would exit with, where the program ended by itself. */
  status: number | null
  /** An unknown callee, and the type of the result that it would take to go on. */
  callee: { name: string; type: string } | null
  /** The moment that made it undefined behaviour, such as the `free` before a use. */
  earlier: TrailStop | null
  /** From the poison or undef that is to blame, or that was returned, back to what made it. */
  trail: TrailStop[]
}

/** An object in memory, and a place in it. The serial tells it from others that have had its address. */
export interface MemoryPlace {
  serial: number
  start: number
  offset: number
}

export interface RunValue {
  text: string
  flaw: 'poison' | 'undef' | null
  /** Where a pointer points, if that is in an object. */
  pointee: MemoryPlace | null
}

export interface NamedValue extends RunValue {
  /** Of the local that holds it; 0 if there is none. */
  id: number
  name: string
  type: string
}

export interface RunState {
  /** The step of the timeline whose module runs. */
  step: number
  /** The function that it started from. */
  entry: string
  isMoving: boolean
  /** How many instructions have run. */
  steps: number
  /** Why the last move ended early. */
  pause: 'breakpoint' | 'watchpoint' | 'start' | 'paused' | null
  outcome: RunOutcome | null
  /** The innermost of the `depth` frames, from the inside out. */
  stack: RunPlace[]
  depth: number
  /** Whether the timeline lacks the text of the innermost function, as it runs. */
  isUnlisted: boolean
  /** The end of each stream. */
  stdout: string
  stderr: string
}

/** One function in the run. Without a frame on the stack, it has only counts. */
export interface RunView {
  /** The frame's depth and the instruction at which it stands. */
  frame: { depth: number; id: number } | null
  /** Those that surely belong to this call: the arguments, and the results that dominate the instruction. */
  values: NamedValue[]
  /** Of the source, by the debug information. */
  variables: NamedValue[]
  /** How often each edge was taken, in all calls. The entry has `from` 0. */
  edges: { from: number; to: number; count: number }[]
}

export interface MemoryRow extends RunValue {
  offset: number
  size: number
  /** Such as `[2].1` or, with debug information, `[2].x`. */
  path: string
  type: string
  /** In hexadecimal, with `??` for undef and `!!` for poison. */
  bytes: string
}

export interface MemoryPage {
  name: string
  size: number
  /** The type that it is laid out as, repeated to fill it. */
  type: string
  total: number
  /** The row at the offset that was asked for. */
  marked: number
  rows: MemoryRow[]
}

export interface FlagBlame {
  function: string
  step: number
  /** `input` if the flag was there from the start. */
  pass: string
  id: number
  inferred: boolean
}

export interface RunSignature {
  /** `sourceName` is empty without debug information. */
  parameters: { name: string; sourceName: string; type: string; suggestion: string }[]
  /** Whether it is a `main` that takes a command line. */
  isMain: boolean
  /** Whether it has debug information. */
  hasSource: boolean
}
