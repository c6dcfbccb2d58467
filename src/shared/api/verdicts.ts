/**
 * The calls that check steps, find the one that broke a program, and reduce it. That work goes on beside the window's
 * job, and ends when steps are discarded. A call that does it resolves at its end, with false if it was cancelled.
 */
import * as v from 'valibot'
import type { StepVerdict, Verdict } from '../model/check'
import type { CulpritResult } from '../model/culprit'
import type { Reduction } from '../model/reduce'
import type { RunPlace } from '../model/run'
import type { Status } from '../model/timeline'
import { count, nothing, returns } from './call'

/** A function, or null for the whole recording. */
const subject = { function: v.nullable(v.string()) }
const checkedStep = v.object({ ...subject, step: count })
export type CheckedStep = v.InferOutput<typeof checkedStep>

/** One of each can be under way: the check of a step, that of every step, and a search or a reduction. */
const errand = v.picklist(['step', 'steps', 'search'])
export type ErrandName = v.InferOutput<typeof errand>

/** As in `CulpritRequest`. */
export const culpritSearch = v.partial(
  v.object({ function: v.string(), args: v.string(), seconds: v.pipe(v.number(), v.gtValue(0), v.maxValue(86_400)) }),
)
export type CulpritSearch = v.InferOutput<typeof culpritSearch>

export interface VerdictMark {
  step: number
  verdict: Verdict
}

/** What the last search found, and what has been made of it. */
export interface Inquiry {
  culprit: CulpritResult | null
  /** Once the sides are open: on each, the instruction that has the first value that differs. */
  partings: (Pick<RunPlace, 'function' | 'id'> | null)[]
  reduction: Reduction | null
}

export const verdictCalls = {
  /** By step: those of the function's timeline. */
  verdictMarks: returns<VerdictMark[]>()(v.object(subject)),
  verdictOn: returns<StepVerdict | null>()(checkedStep),
  inquiry: returns<Inquiry>()(nothing),

  checkStep: returns<boolean>()(checkedStep),
  /** Those that may have changed something, and have no verdict but `unknown`. */
  checkSteps: returns<boolean>()(v.object(subject)),
  findCulprit: returns<boolean>()(culpritSearch),
  /** Makes a step whose verdict is `refuted` the culprit. */
  accuseStep: returns<boolean>()(checkedStep),
  /** Starts the culprit's counterexample before and after its step, and stops both at the first value that differs. */
  openSides: returns<boolean>()(nothing),
  /** The culprit, or the step that crashed. One that is cancelled keeps the best so far. */
  reduce: returns<boolean>()(v.picklist(['culprit', 'crash'])),

  errandProgress: returns<Status['job']>()(errand),
  cancelErrand: returns<void>()(errand),
}
