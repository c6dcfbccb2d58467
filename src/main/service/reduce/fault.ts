/** Whether a module and a pipeline still show the fault that a recording did. */
import type { Counterexample, Difference } from '../../../shared/model/check'
import { Changes } from '../../check/changes'
import { Inputs } from '../../check/inputs'
import { stepsAllowed, takes, validModule, witnessOf, type Specimen, type Witness } from '../../check/reduce/specimen'
import { Tester, type Steps } from '../../check/testing'
import type { Input } from '../../check/trial'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { runsOnFunctions } from '../../llvm/pipeline'
import type { Invocation } from '../../llvm/standalone'
import { typeText } from '../../text/printer/type'
import type { Clock } from '../check/clock'
import type { Crash } from './crash'
import type { PassRunner } from './runners'

export interface Attempt extends Specimen {
  invocation: Invocation
  /** Whether the passes may rightly change internal functions and variables. By default, their adaptors tell. */
  hidesInternals?: boolean
}

interface Miscompiled {
  after: Buffer
  counterexample: Counterexample
}

export interface Reproduction extends Attempt {
  outcome: Crash | Miscompiled
}

/** Where the witness no longer shows the fault, so many other inputs cost about as much as a run of the tool. */
const OTHER_INPUTS = 12
const STEPS_PER_INPUT = 2000

/**
 * A wrong value may come from poison, and undefined behaviour from either. A fault may move towards its cause, but not
 * away: there it could turn into one of the many that LLVM has around `undef`.
 */
const remoteness = (kind: Difference['kind']): number => (kind === 'ub' ? 2 : Number(kind === 'poison'))

const namesTarget = ({ text, invocation }: Attempt): boolean =>
  text.includes('target triple = ') || invocation.options.some(([option]) => option.includes('-mtriple'))

export class Fault {
  runs = 0
  private shown: Reproduction | null = null

  /** `known` is how the recording showed it: by a crash with that cause, or by that difference. */
  constructor(
    readonly runner: PassRunner,
    private readonly known: { cause: string } | Difference,
    private readonly clock: Clock,
  ) {}

  /** The last attempt that showed it. One must have. */
  get best(): Reproduction {
    return this.shown as Reproduction
  }

  run({ text, invocation }: Attempt): ReturnType<PassRunner['run']> {
    this.runs++
    return this.runner.run(text, invocation)
  }

  /** If so, it becomes the best. `module` is the text, parsed. */
  async isShownBy(attempt: Attempt, module?: Module): Promise<boolean> {
    const { known, shown: best } = this
    // Without it `llc` takes this machine's, and the test would do on no other.
    if (this.runner.generatesCode && best && namesTarget(best) && !namesTarget(attempt)) return false
    const result = await this.run(attempt)
    let found: Reproduction | null = null
    if (result && 'cause' in known && !Buffer.isBuffer(result)) {
      const isSame = best ? result.signature === (best.outcome as Crash).signature : result.cause === known.cause
      if (isSame) found = { ...attempt, outcome: result }
    } else if ('kind' in known && Buffer.isBuffer(result)) {
      const earlier = best ? (best.outcome as Miscompiled).counterexample.difference : known
      found = await this.clock.drive(miscompilation(attempt, module ?? validModule(attempt.text), result, earlier))
    }
    this.shown = found ?? best
    return found !== null
  }
}

/** The attempt with its outcome, if `text`, which its passes made, is refuted much as it was `earlier`. */
export function* miscompilation(
  attempt: Attempt,
  before: Module | null,
  text: Buffer,
  earlier: Difference,
): Steps<Reproduction | null> {
  const witness = attempt.witness as Witness
  const after = validModule(text)
  const [source, target] = [before, after].map((module) => module?.findGlobal(witness.function))
  if (!before || !after || !source?.hasBody || !target?.hasBody) return null
  const { passes } = attempt.invocation
  const { hidesInternals = passes.length === 0 || !passes.every(runsOnFunctions) } = attempt
  const changes = new Changes(before, after)
  const isComparable =
    changes.haveOneTarget &&
    [source, target].every((entry) => takes(entry, witness.args)) &&
    !(hidesInternals && source.hasLocalLinkage) &&
    typeText(before, source.valueType) === typeText(after, target.valueType)
  if (!isComparable || changes.areAlike(source, target)) return null

  const tester = new Tester(source, target, hidesInternals)
  for (const [input, steps] of inputsLike(witness, source, target)) {
    const counterexample = yield* tester.test(input, steps)
    if (!counterexample) continue
    if (remoteness(counterexample.difference.kind) > remoteness(earlier.kind)) break
    const clean = yield* witnessOf(source, input, steps)
    if (clean) return { ...attempt, hidesInternals, witness: clean, outcome: { after: text, counterexample } }
  }
  return null
}

/** Each with the steps that it may take. Plain surroundings come first, since the arguments alone then show the fault. */
function* inputsLike(witness: Witness, source: Global, target: Global): Generator<[Input, number]> {
  const { args, world } = witness
  for (const each of new Set([0, world])) yield [{ args, world: each }, stepsAllowed(witness)]
  if (witness.steps > STEPS_PER_INPUT || args === '') return
  const inputs = new Inputs([source, target])
  for (const other of new Set(Array.from({ length: OTHER_INPUTS }, () => inputs.next()))) {
    if (other !== null) yield [{ args: other, world }, STEPS_PER_INPUT]
  }
}
