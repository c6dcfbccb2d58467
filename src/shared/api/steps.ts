/** The calls for timelines of any length. */
import * as v from 'valibot'
import type { FailedStep, SizePoint, TreeRow } from '../model/step-tree'
import type { Page, Remark } from '../model/timeline'
import { count, nothing, page, returns } from './call'

/** A function, or null for the whole recording. */
const subject = v.nullable(v.string())

const stepFilter = v.object({
  function: subject,
  /** Words that the pass's name must hold, in any case. */
  passFilter: v.string(),
  /** Words that a function of the step must hold. It has no effect with `function`. */
  functionFilter: v.string(),
})
export type StepFilter = v.InferOutput<typeof stepFilter>

/** Groups start open for a function or under a filter, and else closed. Folds start closed. `toggled` inverts that. */
const treeQuery = v.object({ ...stepFilter.entries, fold: v.boolean(), toggled: v.array(v.string()) })
export type TreeQuery = v.InferOutput<typeof treeQuery>

export const stepCalls = {
  stepTree: returns<Page<TreeRow>>()(v.object({ ...treeQuery.entries, ...page })),
  /** The `toggled` that shows a step, and its row then. For a step that is not listed, the one before it serves. */
  revealStep: returns<{ toggled: string[]; index: number } | null>()(v.object({ ...treeQuery.entries, step: count })),
  /** The nearest listed step after or before `step`; with `eventful`, one that may have changed something, or failed. */
  nextStep: returns<{ step: number; function: string | null } | null>()(
    v.object({
      ...stepFilter.entries,
      step: count,
      direction: v.picklist(['forward', 'backward']),
      eventful: v.boolean(),
    }),
  ),
  /** The last step that failed, with a function in which to show it. */
  lastFailure: returns<FailedStep | null>()(nothing),
  /** The first and last steps and those that change the size, thinned to about `points` with the peaks kept. */
  sizeChart: returns<SizePoint[]>()(v.object({ function: subject, points: v.pipe(count, v.minValue(2)) })),
  /** In order; of one step, or with null of all. Kind, pass and message must hold the words of `filter`, in any case. */
  remarks: returns<Page<Remark>>()(
    v.object({ function: subject, step: v.nullable(count), filter: v.string(), ...page }),
  ),
}
