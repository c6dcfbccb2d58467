/** The search for the step that broke a program. */
import type { Counterexample } from './check'
import type { Scope } from './timeline'

export interface CulpritRequest {
  /** Where the runs start, as the timeline names it. Without one: `main`, and then all that is visible outside. */
  function?: string
  /** The one list of arguments to judge, as `--args` takes it. Without one, the search looks for some. */
  args?: string
  /** The user's own test, as words, which exits 0 if the compiler's output is good. `{}` stands for that output. */
  test?: string[]
  /** Where the test runs. By default, where the compiler did. */
  folder?: string
  /** The time limit of each check, and of checking the steps one by one. */
  seconds?: number
}

/** One of the two runs, stopped just after a value was made or just before it is used. */
export interface RunMoment {
  /** How many instructions have run, as the debugger counts them. */
  steps: number
  function: string
  /** The instruction that makes or uses the value. */
  text: string
  /** Such as `i32 9` or `i8 poison`. */
  value: string
}

/** Where the runs before and after the step part. The run after it has the counterexample's seed. */
export interface Divergence {
  /** Such as `%x` or "the result". */
  what: string
  before: RunMoment
  after: RunMoment
}

/** The one rewrite of a built-in pass, as a `Position` names it. */
export interface GuiltyRewrite {
  function: string
  index: number
  rule: string
}

/** The one event of a debug counter, when the pass runs alone on the IR before the step. */
export interface GuiltyCount {
  name: string
  /** From 0. With the events before it the result is right, and with this one it is wrong. */
  index: number
  /** The option of `opt` that stops after it. */
  option: string
  /** The lines that it takes away and adds. */
  removed: string[]
  added: string[]
}

export interface CulpritResult {
  /** `found` only where a check of the step against the one before it was refuted. */
  verdict: 'found' | 'none' | 'source-ub' | 'unknown'
  /** What was found, how much was checked, or what is missing; in sentences. */
  reason: string
  /** The first bad step. With any verdict but `found`, it is only where the search ended, and no accusation. */
  step: number | null
  /** As the tool names it. */
  pass: string | null
  scope: Scope | null
  /** The function that the pass ran on; null for the module or several functions. */
  unit: string | null
  /** Where the runs start, as the timeline names it, and with what. Also set for `source-ub`. */
  function: string | null
  args: string | null
  /** Between the modules before and after the step. */
  counterexample: Counterexample | null
  divergence: Divergence | null
  /** A later step after which this input no longer shows the fault. */
  hiddenBy: { step: number; pass: string } | null
  /** Whether the pass alone, on the IR before the step, does not show the fault. Null where that cannot be tried. */
  needsPipeline: boolean | null
  rewrite: GuiltyRewrite | null
  counter: GuiltyCount | null
  /** With a test: the smallest `-opt-bisect-limit` at which it fails. */
  bisectLimit: number | null
  /** Further sentences for the reader. They tell of `hiddenBy` and `needsPipeline` too. */
  notes: string[]
  /** How many versions of the program were compared or tested. */
  runs: number
}
