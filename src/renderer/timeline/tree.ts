/** The rows of the timeline: steps, folded runs of steps that did nothing, and the rewrites of the open step. */
import type { StepRow } from '../../shared/timeline'

export type TreeRow =
  | { kind: 'step'; step: StepRow }
  | { kind: 'rewrite'; step: StepRow; rewrite: number }
  /** `step` is the last of the run. */
  | { kind: 'fold'; step: StepRow; steps: StepRow[] }

const isIdle = (step: StepRow): boolean => step.step > 0 && step.changed === false && !step.skipped && !step.failure

export function treeRows(steps: StepRow[], openStep: number | null, foldIdle: boolean): TreeRow[] {
  const rows: TreeRow[] = []
  for (let index = 0; index < steps.length;) {
    let end = index
    while (foldIdle && end < steps.length && isIdle(steps[end])) end++
    if (end - index > 1) {
      rows.push({ kind: 'fold', step: steps[end - 1], steps: steps.slice(index, end) })
      index = end
      continue
    }
    const step = steps[index++]
    rows.push({ kind: 'step', step })
    if (step.step !== openStep) continue
    for (let rewrite = 0; rewrite < step.rewriteCount; rewrite++) rows.push({ kind: 'rewrite', step, rewrite })
  }
  return rows
}

/** The row of a step or of one of its rewrites, or the row that hides it. */
export function indexOfRow(rows: TreeRow[], step: number, rewrite: number | null): number {
  const index = rows.findIndex((row) => row.step.step >= step)
  const inner = rewrite === null ? undefined : rows[index + 1 + rewrite]
  return inner?.kind === 'rewrite' && inner.step.step === step ? index + 1 + inner.rewrite : index
}
