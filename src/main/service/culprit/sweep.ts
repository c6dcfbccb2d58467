/** Checks steps one by one: for a fault that a later pass hides, and where there are no whole modules to halve. */
import { counted } from '../../../shared/display/format'
import type { CheckResult } from '../../../shared/model/check'
import { isOnOneFunction, StepChecker } from '../check/steps'
import { within } from '../work'
import { AGREES, judgeStep } from './confirm'
import { impliedArguments, plainStimulus } from './replay'
import type { CulpritSearch, Finding } from './search'

/** A step's verdict, or the accusation. */
type Judged = Pick<CheckResult, 'verdict' | 'reason'> | Finding

/** Of the search's time, for one step. */
const SHARE = 0.2
const INPUTS = 200
/** How many steps the first run of the compiler prints. Each further run prints as many as all before it. */
const FIRST_BATCH = 64

/** It gets the time of one check. `none` says that every step was judged. */
export async function sweep(search: CulpritSearch): Promise<Finding> {
  const { history, recorded, task } = search
  const steps = await relevant(search)
  if (steps.some((step) => ![step, search.checker.previous(step)].every((id) => search.isWhole(id))))
    recorded?.requireTrust()
  const verdicts = new Map<number, Judged>()
  const accusation = await within(search.seconds, task.signal, async (signal) => {
    const checker = new StepChecker(history, recorded, { ...task, signal })
    for (const solver of search.request.args === undefined ? [false, true] : [false]) {
      const left = steps.filter((step) => verdicts.get(step)?.verdict !== 'proved')

      for (const [done, step] of left.entries()) {
        signal.throwIfAborted()
        await checker.prepareAhead(left, done, Math.max(done, FIRST_BATCH))
        task.onProgress({ label: `Checking ${search.nameStep(step)}`, done, total: left.length })
        const judged = await judge(search, checker, step, solver)
        if ('step' in judged) return judged
        if (!solver || judged.verdict !== 'unknown') verdicts.set(step, judged)
      }
    }
  })
  return accusation ?? summary(steps, verdicts)
}

/** With a function: its steps, and those of the functions that it leads to. */
async function relevant(search: CulpritSearch): Promise<readonly number[]> {
  const { history, request, symbol } = search
  if (request.function === undefined || symbol === null) return search.changing
  const base = await search.firstVersion(history.read.part(history.part(request.function)).module)
  return base?.module.findGlobal(symbol)
    ? search.concerning(base, symbol)
    : search.checker.changingSteps(request.function)
}

async function judge(search: CulpritSearch, checker: StepChecker, step: number, solver: boolean): Promise<Judged> {
  const { request, symbol } = search
  const row = search.rows[step]
  const [before, after] = [checker.previous(step), step].map((id) => checker.modules.module(id))
  const args = request.args ?? (before && symbol !== null ? impliedArguments(before, symbol) : undefined)
  if (before && after && symbol !== null && args !== undefined) {
    const outcome = await judgeStep(search, step, before, after, plainStimulus(symbol, args))
    if (typeof outcome === 'object') return outcome
    return { verdict: outcome === AGREES ? 'proved' : 'unknown', reason: `It is not judged, since ${outcome}.` }
  }
  const isOwn = isOnOneFunction(row) && row.functions[0] === request.function
  if (args !== undefined && !isOwn)
    return { verdict: 'unknown', reason: 'The recording lacks the whole modules that it takes to run this input.' }
  search.runs++
  const { verdict, reason, counterexample } = await checker.check(
    { step, function: isOnOneFunction(row) ? null : request.function },
    { args, solver, inputs: INPUTS, seconds: search.seconds * SHARE },
  )
  return counterexample ? search.accuse(step, counterexample) : { verdict, reason }
}

function summary(steps: readonly number[], verdicts: Map<number, Judged>): Finding {
  const open = [...verdicts].filter(([, { verdict }]) => verdict === 'unknown')
  const cleared = verdicts.size - open.length
  const all = counted(steps.length, 'changing step')
  if (steps.length === 0) return { verdict: 'none', reason: 'No step changed it.' }
  if (cleared === steps.length) return { verdict: 'none', reason: `Checked one by one, no fault shows in ${all}.` }
  const sentences = [
    cleared > 0
      ? `Checked one by one, no fault shows in ${cleared} of ${all}.`
      : `Of ${all}, none was cleared by itself.`,
  ]
  if (verdicts.size < steps.length) sentences.push(`The time limit left ${steps.length - verdicts.size} unchecked.`)
  if (open.length > 0)
    sentences.push(`${open.length} could not be judged, such as step ${open[0][0]}: ${open[0][1].reason}`)
  return { verdict: 'unknown', reason: sentences.join(' ') }
}
