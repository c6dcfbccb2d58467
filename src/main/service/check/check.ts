/** Does the target refine the source? First by testing, and then with the solver. */
import { counted } from '../../../shared/display/format'
import { messageOf } from '../../../shared/message-of'
import type { CheckResult, Counterexample } from '../../../shared/model/check'
import { verifyFunction } from '../../analysis/verifier'
import { Changes } from '../../check/changes'
import { Inputs } from '../../check/inputs'
import { Tester, type Steps } from '../../check/testing'
import { WORLDS } from '../../check/trial'
import { parseArguments, takesCommandLine } from '../../exec/arguments'
import { DEFAULT_OPTIONS } from '../../exec/machine'
import type { Global } from '../../ir/global'
import { typeText } from '../../text/printer/type'
import { Clock } from './clock'
import { prove, type Proof } from './prove'

export interface CheckOptions {
  /** The one list of arguments to judge, as `--args` takes it. */
  args?: string
  seconds?: number
  /** The most inputs to try. */
  inputs?: number
  solver?: boolean
  /** How often the solver goes round a loop. */
  bound?: number
  signal?: AbortSignal
}

export const DEFAULTS = { seconds: 10, inputs: 1000, bound: 8 }
/** The share of the time that testing gets before the solver has its turn. */
const TESTING_SHARE = 0.3
const STEPS_PER_INPUT = 200_000

export const plain = (verdict: CheckResult['verdict'], reason: string): CheckResult => ({
  verdict,
  reason,
  counterexample: null,
  inputs: 0,
  bound: null,
  sourceUb: null,
})

/** For a function by itself. After a module pass, use `checkModule`: an internal function may rightly change. */
export function checkFunction(source: Global, target: Global, options: CheckOptions = {}): Promise<CheckResult> {
  return checkPair(source, target, new Changes(source.body.module, target.body.module), false, options)
}

/** With `hidesInternals`, what the module's own variables hold is not compared. */
export async function checkPair(
  source: Global,
  target: Global,
  changes: Changes,
  hidesInternals: boolean,
  options: CheckOptions,
): Promise<CheckResult> {
  const { seconds = DEFAULTS.seconds, bound = DEFAULTS.bound, args, signal } = options
  const flaw = whyNotComparable(source, target, changes)
  if (flaw) return plain('unknown', flaw)
  if (args !== undefined) for (const entry of [source, target]) requireArguments(entry, args)
  else if (changes.areAlike(source, target))
    return plain('proved', 'The two are written alike, with all that they use.')

  const clock = new Clock(seconds, signal)
  const tester = new Tester(source, target, hidesInternals)
  const inputs = new Inputs([source, target])
  const only = args ?? (source.body.argumentCount === 0 || takesCommandLine(source.body.module, source) ? '' : null)
  const usesSolver = args === undefined && options.solver !== false
  const search = only === null ? tryMany(tester, inputs, options) : tryWorlds(tester, only, DEFAULT_OPTIONS.steps)
  let counterexample = await clock.drive(search, usesSolver && only === null ? TESTING_SHARE : 1)
  let proof: Proof | null = null
  if (!counterexample && usesSolver && !clock.isOver) {
    proof = await prove({ source, target, changes, bound }, clock)
    const { suspect } = proof
    if (suspect && only === null) counterexample = await clock.drive(trySuspect(tester, inputs, suspect))
    if (!proof.isComplete) counterexample ??= await clock.drive(search)
  }
  const sourceUb = tester.agreed === 0 && !tester.obstacle && !counterexample ? tester.sourceUb : null
  const known = { counterexample, inputs: tester.agreed, bound: proof?.bound ?? null, sourceUb }
  if (counterexample) {
    const { what, source: before, target: after } = counterexample.difference
    const unused = changes.unusedBy(source, target)
    counterexample.setting = counterexample.setting.filter(
      (line) => !unused.some((name) => line.startsWith(`@${name} `)),
    )
    return { ...known, verdict: 'refuted', reason: `They differ in ${what}. Source: ${before}. Target: ${after}.` }
  }
  if (proof?.isComplete)
    return { ...known, verdict: 'proved', reason: 'The solver found that it holds for every input.' }
  const solved = proof ? ` ${proof.note}` : ''
  if (tester.agreed > 0)
    return { ...known, verdict: 'tested', reason: `They agree on ${counted(tester.agreed, 'input')}.${solved}` }
  const why = sourceUb
    ? `the source has undefined behaviour (${sourceUb.message})`
    : (tester.obstacle ?? `the limit of ${Number(seconds.toFixed(1))} s ran out`)
  return { ...known, verdict: 'unknown', reason: `No run could be compared: ${why}.${solved}` }
}

function whyNotComparable(source: Global, target: Global, changes: Changes): string | null {
  for (const [side, global] of Object.entries({ source, target })) {
    const error = verifyFunction(global).find(({ severity }) => severity === 'error')
    if (global.body.module.damaged) return `The ${side}'s module is incomplete or has errors.`
    if (error) return `The ${side} is not valid IR: ${error.message}.`
  }
  const [a, b] = [source, target].map(({ body, valueType }) => typeText(body.module, valueType))
  if (a !== b) return `The source has the type ${a}, and the target ${b}.`
  return changes.haveOneTarget ? null : 'The two modules have different data layouts or triples.'
}

function requireArguments(entry: Global, args: string): void {
  try {
    parseArguments(entry.body.module, entry, args)
  } catch (error) {
    throw new Error(`bad arguments: ${messageOf(error)}`, { cause: error })
  }
}

function* tryWorlds(tester: Tester, args: string, steps: number): Steps<Counterexample | null> {
  for (let world = 0; world < WORLDS; world++) {
    const found = yield* tester.test({ args, world }, steps)
    if (found || !tester.dependsOnWorld || tester.wasCutShort) return found
  }
  return null
}

function* tryMany(tester: Tester, inputs: Inputs, options: CheckOptions): Steps<Counterexample | null> {
  const tried = new Set<string>()
  for (let count = 0; count < (options.inputs ?? DEFAULTS.inputs); count++) {
    const args = inputs.next()
    if (args === null) tester.obstacle ??= 'no value can be made for a parameter'
    if (args === null) break
    // Plain surroundings come first, since the arguments alone then show the fault.
    const isPlain = count < (tester.agreed > 0 ? 40 : 8) || !tester.dependsOnWorld
    const world = isPlain ? 0 : count % WORLDS
    if (tried.has(`${world} ${args}`)) continue
    tried.add(`${world} ${args}`)
    const found = yield* tester.test({ args, world }, STEPS_PER_INPUT)
    if (found) return found
  }
  return null
}

/** The solver gives the numbers, and pointers are drawn as before. */
function* trySuspect(tester: Tester, inputs: Inputs, given: readonly (string | null)[]): Steps<Counterexample | null> {
  for (let count = given.includes(null) ? 8 : 1; count > 0; count--) {
    const args = inputs.next(given)
    const found = args === null ? null : yield* tryWorlds(tester, args, STEPS_PER_INPUT)
    if (found) return found
  }
  return null
}
