import type { Module } from '../ir/module'
import { runPasses } from '../passes/driver'
import type { Pass } from '../passes/pass'
import type { Recorder } from './built-in/recorder'
import type { Work } from './work'

export { findPasses } from '../passes/table'

export interface PassMishaps {
  /** The functions that were left alone for being `optnone`. */
  skipped: Set<string>
  failures: { pass: string; function: string | null; message: string }[]
}

export interface OptimizeOptions {
  overrideOptnone: boolean
  /** Takes each step. Its next stages must be planned as `passes`. */
  recorder?: Recorder
}

/** Runs passes over a module that is decoded and verifies. */
export function* optimize(
  module: Module,
  passes: readonly Pass[],
  { overrideOptnone, recorder }: OptimizeOptions,
): Work<PassMishaps> {
  const mishaps: PassMishaps = { skipped: new Set(), failures: [] }
  const units = Math.max(module.definitions().length, 1)
  const openJournal = recorder && (() => recorder.openJournal())
  let stage = 0
  let visited = 0
  for (const step of runPasses(module, passes, { overrideOptnone, openJournal })) {
    for (; stage < step.stage; stage++, visited = 0) recorder?.finishStage()
    step.unit?.body.rows.leaveSlab()
    const name = step.unit && (step.skipped || step.failure !== null) ? module.nameOf(step.unit) : null
    if (step.skipped && name !== null) mishaps.skipped.add(name)
    if (step.failure !== null) mishaps.failures.push({ pass: step.pass.name, function: name, message: step.failure })
    const progress = { label: step.pass.name, done: stage * units + visited++, total: passes.length * units }
    if (recorder) yield* recorder.record(step, progress)
    yield progress
  }
  for (; stage < passes.length; stage++) recorder?.finishStage()
  return mishaps
}
