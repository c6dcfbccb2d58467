/** A run of the interpreter, as the window and the command line show it. */

/** An instruction. `function` is without its `@`; `id` is the one that lasts from step to step. */
export interface RunPlace {
  function: string
  id: number
  text: string
  /** `file:line` of the source, where there is debug information. */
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
  /** From the poison or undef that is to blame, or that was returned, back to what made it. */
  trail: TrailStop[]
}
