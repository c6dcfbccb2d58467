import type { History } from './history'

export interface StepSummary {
  step: number
  pass: string
  stage: number | null
  /** The function that it ran on, or null for the module. */
  unit: string | null
  changed: boolean | null
  /** Those that it changed. */
  functions: string[]
  /** In instructions. */
  sizeChange: number
  rewrites: { rule: string; reason: string }[]
  skipped: string | null
  failure: string | null
}

/** The steps after step 0 that changed something or failed, or `all` of them; with `only`, as that function saw them. */
export function listSteps(history: History, { only, all }: { only?: string; all?: boolean }): StepSummary[] {
  const { read } = history
  const part = only === undefined ? null : history.part(only)
  const names = new Map([...history.definitions].map(([name, id]) => [id, name]))
  const sizes = new Map(read.changedFunctions(0).map((state) => [state.part, state.size]))
  const summaries: StepSummary[] = []
  for (const { id, pass, stage, unit, skipped, failure, ...step } of part === null
    ? read.steps()
    : read.stepsOf(part).slice(1)) {
    const states = step.changed ? read.changedFunctions(id).filter((state) => (part ?? state.part) === state.part) : []
    const changed = part === null || step.changed === null ? step.changed : states.length > 0
    if (!all && changed === false && failure === null) continue
    let sizeChange = 0
    for (const state of states) {
      sizeChange += state.size - (sizes.get(state.part) ?? 0)
      sizes.set(state.part, state.size)
    }
    const stored = only === undefined ? read.allRewrites(id) : history.replay(only, id).rewrites
    summaries.push({
      step: id,
      pass,
      stage,
      unit: unit === null ? null : (names.get(unit) ?? null),
      changed,
      functions: states.map((state) => state.name),
      sizeChange,
      rewrites: stored.map(([rule, , reason]) => ({ rule, reason })),
      skipped,
      failure,
    })
  }
  return summaries
}
