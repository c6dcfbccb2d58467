/** The answer to "does the target refine the source?" */
import { grouped } from '../display/format'

/** The worst comes first. */
export const VERDICTS = ['refuted', 'unknown', 'tested', 'proved'] as const
export type Verdict = (typeof VERDICTS)[number]

export const DIFFERENCE_KINDS = ['result', 'poison', 'ub', 'memory', 'call', 'output', 'ending'] as const

/** The first thing that the target does and the source cannot. */
export interface Difference {
  kind: (typeof DIFFERENCE_KINDS)[number]
  /** Such as "the result" or "byte 4 of @g". */
  what: string
  source: string
  target: string
}

export interface Counterexample {
  /** The source's function that the runs start from. */
  function: string
  /** As `--args` takes them. */
  args: string
  /** What globals held and unknown functions did, where the arguments alone do not show the difference. */
  setting: string[]
  /** Of the target's run: it chooses `undef` and `freeze`. */
  seed: number
  /** Whether the module's own variables were left out of the comparison, as after a module pass. */
  hidesInternals: boolean
  difference: Difference
}

export interface CheckResult {
  verdict: Verdict
  /** A sentence: what differs, how much was tested and why it is no proof, or why nothing is known. */
  reason: string
  counterexample: Counterexample | null
  /** On how many inputs both ran to the end and agreed. */
  inputs: number
  /** The solver found no difference in runs that go round each loop at most this often. */
  bound: number | null
  /** Where the source had undefined behaviour on every input that was tried: the first. */
  sourceUb: { args: string; message: string } | null
}

/** Whether what a step left refines what it was given. */
export interface StepVerdict extends CheckResult {
  step: number
  /** Null for the whole step. A name says that a pass on several functions was judged only for that one. */
  function: string | null
}

/** Such as "1 refuted, 20 proved". */
export function tallyOf(results: readonly { verdict: Verdict }[]): string {
  const counts = VERDICTS.map((kind) => ({ kind, count: results.filter(({ verdict }) => verdict === kind).length }))
  return counts.flatMap(({ kind, count }) => (count > 0 ? `${grouped(count)} ${kind}` : [])).join(', ')
}
