import type { Counterexample } from '../../../shared/model/check'
import type { Divergence } from '../../../shared/model/culprit'
import { diverge } from '../../check/culprit/divergence'
import { Trial } from '../../check/trial'
import type { Module } from '../../ir/module'
import { Clock } from '../check/clock'

const SECONDS = 10

/** Where the two runs of a counterexample part. Null if they are too long to follow, or share no such instruction. */
export async function findDivergence(
  before: Module,
  after: Module,
  counterexample: Counterexample,
  signal?: AbortSignal,
): Promise<Divergence | null> {
  const trials = startTrials(before, after, counterexample)
  return trials && new Clock(SECONDS, signal).drive(diverge(...trials))
}

/** The two runs of a counterexample, at their start. Null if a module lacks its function. */
export function startTrials(
  before: Module,
  after: Module,
  { function: name, args, seed, hidesInternals }: Counterexample,
  Kind = Trial,
): [Trial, Trial] | null {
  const start = (module: Module, other: Module, isSource: boolean): Trial | null => {
    const entry = module.findGlobal(name)
    const options = { seed: isSource ? 0 : seed }
    return entry ? new Kind({ entry, other, isSource, hidesInternals }, { args, world: seed }, options).begin() : null
  }
  const [source, target] = [start(before, after, true), start(after, before, false)]
  return source && target && [source, target]
}
