/** Runs two versions of a program on one input. */
import type { Counterexample, Difference } from '../../../shared/model/check'
import { Tester, type Steps } from '../../check/testing'
import type { Input, Trial } from '../../check/trial'
import { takesCommandLine } from '../../exec/arguments'
import { DEFAULT_OPTIONS } from '../../exec/machine'
import type { Module } from '../../ir/module'
import { typeText } from '../../text/printer/type'
import type { Clock } from '../check/clock'

/** A function as IR names it, its arguments, and the world that it runs in. */
export type Stimulus = Pick<Counterexample, 'function' | 'args' | 'seed' | 'hidesInternals'>

export const plainStimulus = (name: string, args: string): Stimulus => ({
  function: name,
  args,
  seed: 0,
  hidesInternals: true,
})

export interface Replayed {
  /** Whether both ran to the end, alike. */
  agrees: boolean
  /** Whether they differ, rightly or not. */
  differs: boolean
  /** Only where it was asked for, since ruling out every choice of the source takes many times as long. */
  counterexample: Counterexample | null
}

/** The arguments of a function that needs none. */
export function impliedArguments(module: Module, name: string): string | undefined {
  const entry = module.findGlobal(name)
  return entry?.hasBody && (entry.valueType.params.length === 0 || takesCommandLine(module, entry)) ? '' : undefined
}

/** Whether both define the function, with one type. */
export function haveInCommon(before: Module, after: Module, name: string): boolean {
  const [a, b] = [before, after].map((module) => {
    const global = module.findGlobal(name)
    return global?.hasBody ? typeText(module, global.valueType) : null
  })
  return a !== null && a === b
}

class Replayer extends Tester {
  refutes = false
  differs = false

  protected override *confirm(input: Input, steps: number, target: Trial): Steps<Difference | null> {
    this.differs = true
    return this.refutes ? yield* super.confirm(input, steps, target) : null
  }
}

export async function replay(
  before: Module,
  after: Module,
  stimulus: Stimulus,
  refutes: boolean,
  clock: Clock,
): Promise<Replayed> {
  const { function: name, args, seed, hidesInternals } = stimulus
  const [source, target] = [before, after].map((module) => module.findGlobal(name))
  if (!source || !target || before.damaged || after.damaged || !haveInCommon(before, after, name))
    return { agrees: false, differs: false, counterexample: null }
  const tester = Object.assign(new Replayer(source, target, hidesInternals), { refutes })
  const counterexample = await clock.drive(tester.test({ args, world: seed }, DEFAULT_OPTIONS.steps))
  return { agrees: tester.agreed > 0, differs: tester.differs, counterexample }
}
