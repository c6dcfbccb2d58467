import type { Remark, Scope } from '../../../shared/model/timeline'
import type { History } from './history'

export interface StepSummary {
  step: number
  pass: string
  stage: number | null
  scope: Scope
  /** What it ran on, or null for the module. */
  unit: string | null
  changed: boolean | null
  /** Those that it changed; where that is not known, those that it may have changed. */
  functions: string[]
  /** In instructions. */
  sizeChange: number
  rewrites: { rule: string; reason: string }[]
  remarks: Pick<Remark, 'kind' | 'message'>[]
  skipped: string | null
  failure: string | null
}

/**
 * The steps after step 0 that may have changed something, failed or have a remark, or `all` of them; with `only`, as
 * that function saw them.
 */
export function listSteps(history: History, { only, all }: { only?: string; all?: boolean }): StepSummary[] {
  const { read, wholeRun } = history
  const part = only === undefined ? null : history.part(only)
  const rows = only === undefined ? wholeRun.rows() : history.timeline(only)
  return rows
    .filter((row) => row.step > 0 && (all || row.changed !== false || row.failure !== null || row.remarkCount > 0))
    .map(({ step, pass, stage, scope, unit, changed, sizeChange, rewriteCount, remarkCount, skipped, failure }) => {
      const stored =
        rewriteCount === 0 ? [] : only === undefined ? read.allRewrites(step) : history.replay(only, step).rewrites
      const remarks = remarkCount === 0 ? [] : read.remarks({ part, step }, 0, remarkCount).rows
      return {
        step,
        pass,
        stage,
        scope,
        unit: scope === 'module' ? null : unit,
        changed,
        functions: only === undefined ? wholeRun.changedBy(step) : changed === false ? [] : [only],
        sizeChange,
        rewrites: stored.map(([rule, , reason]) => ({ rule, reason })),
        remarks: remarks.map(({ kind, message }) => ({ kind, message })),
        skipped,
        failure,
      }
    })
}
