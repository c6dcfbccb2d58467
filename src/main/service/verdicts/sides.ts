/** A counterexample in the debugger: one run before the step, and one after it. */
import type { Counterexample } from '../../../shared/model/check'
import type { CulpritResult } from '../../../shared/model/culprit'
import { Trial } from '../../check/trial'
import type { MachineSnapshot } from '../../exec/machine'
import type { Module } from '../../ir/module'
import { standAlone } from '../check/fragment'
import { StepChecker } from '../check/steps'
import { startTrials } from '../culprit/divergence'
import { LiveRun } from '../run/live-run'
import type { Timeline } from '../timeline'
import type { Task } from '../work'

/** A trial that can go back. What its unknown functions do depends on the calls and the buffers so far. */
class ReversibleTrial extends Trial {
  private readonly lengths = new WeakMap<MachineSnapshot, { events: number; names: number }>()

  override snapshot(): MachineSnapshot {
    const snapshot = super.snapshot()
    this.lengths.set(snapshot, { events: this.events.length, names: this.names.size })
    return snapshot
  }

  override restore(snapshots: readonly MachineSnapshot[]): void {
    super.restore(snapshots)
    const { events = 0, names = 0 } = this.lengths.get(snapshots[0]) ?? {}
    this.events.length = events
    for (const object of [...this.names.keys()].slice(names)) this.names.delete(object)
  }
}

export type Accusation = CulpritResult & { step: number; function: string; counterexample: Counterexample }

/** Each stands at the first value that differs or, where that is not known, at its end. */
export async function startSides({ history, recorded }: Timeline, culprit: Accusation, task: Task): Promise<LiveRun[]> {
  const checker = new StepChecker(history, recorded, task)
  const steps = [checker.previous(culprit.step), culprit.step]
  await checker.modules.prepare(steps)
  const wholes = steps.map((step) => checker.modules.module(step))
  const modules = wholes.includes(null) ? steps.map((step) => standAlone(history, culprit.function, step)) : wholes
  const isThere = (module: Module | string | null): module is Module => module !== null && typeof module !== 'string'
  const trials = modules.every(isThere) && startTrials(modules[0], modules[1], culprit.counterexample, ReversibleTrial)
  if (!trials)
    throw new Error(`The modules around step ${culprit.step} are not to be had. ${checker.modules.refusal ?? ''}`)

  const lives = trials.map(
    (m, side) => new LiveRun(m, history, { function: culprit.function, step: steps[side], rewrite: null }),
  )
  const { divergence } = culprit
  const halt = (): void => lives.forEach((live) => live.halt())
  task.signal.addEventListener('abort', halt)
  for (const [side, live] of lives.entries()) {
    task.signal.throwIfAborted()
    task.onProgress({ label: 'Running to the first value that differs', done: side, total: lives.length })
    await live.move(divergence ? { steps: divergence[side ? 'after' : 'before'].steps } : 'resume')
  }
  task.signal.throwIfAborted()
  return lives
}
