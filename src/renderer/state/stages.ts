import type { StepRow } from '../../shared/model/timeline'

/** The row that shows the function as it is at `step`: the last one at or before it. */
export function rowAt(rows: StepRow[], step: number): StepRow | undefined {
  return rows.findLast((row) => row.step <= step)
}

/** The step that shows the function as the given stage of the pipeline left it. */
export function stepAtStage(rows: StepRow[], stage: number | null): number {
  return rows.findLast((row) => (row.stage ?? -1) <= (stage ?? -1))?.step ?? 0
}

/** The step of another function that stands for `step`. A real pipeline has no stages: there it is the same run of the same pass. */
export function counterpart(here: StepRow[], step: number, there: StepRow[]): number {
  const past = here.filter((row) => row.step <= step)
  const stage = past.at(-1)?.stage ?? null
  if (stage !== null) return stepAtStage(there, stage)
  const shared = new Set(there.map(({ pass }) => pass))
  // A loop pass runs once for each loop, so counting its runs tells nothing.
  const pass = past.findLast((row) => row.scope !== 'loop' && shared.has(row.pass))?.pass
  const runs = there.filter((row) => row.pass === pass)
  return (runs[past.filter((row) => row.pass === pass).length - 1] ?? runs.at(-1) ?? there[0]).step
}
