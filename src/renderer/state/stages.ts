import type { StepRow } from '../../shared/timeline'

/** The row that shows the function as it is at `step`: the last one at or before it. */
export function rowAt(rows: StepRow[], step: number): StepRow | undefined {
  return rows.findLast((row) => row.step <= step)
}

/** The step that shows the function as the given stage of the pipeline left it. */
export function stepAtStage(rows: StepRow[], stage: number | null): number {
  return rows.findLast((row) => (row.stage ?? -1) <= (stage ?? -1))?.step ?? 0
}
