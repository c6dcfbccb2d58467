/** No step is accused unless the modules just before and just after it are shown to differ. */
import { Changes } from '../../check/changes'
import type { Module } from '../../ir/module'
import { isOnOneFunction } from '../check/steps'
import type { Range } from './bisect'
import type { Stimulus } from './replay'
import type { CulpritSearch, Finding } from './search'

/** The step may only open a choice of `undef`, which one seed can make rightly. */
const OTHER_SEEDS = [1, 2, 3]

/** For a range that halving has left. */
export async function confirm(search: CulpritSearch, { good, bad }: Range, stimulus: Stimulus): Promise<Finding> {
  const { checker } = search
  const suspect = (reason: string, step: number | null): Finding => ({
    verdict: 'unknown',
    reason,
    step,
    ...search.started(bad, stimulus),
  })
  search.show(`Confirming ${search.nameStep(bad)}`, 2)
  if (good !== checker.previous(bad)) {
    const remedy = checker.modules.refusal ?? (search.recorded ? '' : 'Make the log with -print-module-scope.')
    const reason = `The runs part after step ${good} and by step ${bad}, and the modules between are missing.`
    return suspect(`${reason} ${remedy}`.trim(), null)
  }
  const pair = await search.around(bad)
  const outcome = pair
    ? await judgeStep(search, bad, ...pair, stimulus, [stimulus.seed, ...OTHER_SEEDS])
    : 'its modules are missing'
  if (typeof outcome === 'object') return outcome
  // A whole program may run too long to be judged, where the step's own function does not.
  const own = search.request.args === undefined && (await checkStep(search, bad))
  if (typeof own === 'object') return own
  return suspect(`The runs part at ${search.nameStep(bad)}, which is not accused, since ${outcome}.`, bad)
}

/** On any input. It gives the accusation, or else a sentence on what the check says. */
export async function checkStep(search: CulpritSearch, step: number): Promise<Finding | string> {
  search.runs++
  const { counterexample, verdict, reason } = await search.checker.check({ step }, { seconds: search.seconds })
  return counterexample
    ? search.accuse(step, counterexample)
    : `The check of ${search.nameStep(step)} says "${verdict}": ${reason}`
}

export const AGREES =
  'it may do so: a choice that the IR leaves open, or a promise that an earlier pass added, can explain it'

/** The accusation, or else why there is none. `AGREES` says that the runs were compared. */
export async function judgeStep(
  search: CulpritSearch,
  step: number,
  before: Module,
  after: Module,
  stimulus: Stimulus,
  seeds: readonly number[] = [],
): Promise<Finding | string> {
  const row = search.rows[step]
  const { function: name, args } = stimulus
  const isInternal = !!before.findGlobal(name)?.hasLocalLinkage
  if (row.pass === 'input') return 'no pass ran there'
  if (isInternal && !isOnOneFunction(row)) return `such a pass may rightly change the internal function @${name}`
  const result = await search.compare(before, after, name, { args })
  let { counterexample } = result
  for (const seed of seeds)
    counterexample ??= (await search.replay(before, after, { ...stimulus, seed })).counterexample
  if (!counterexample && result.verdict === 'unknown')
    return `its check says "unknown" (${result.reason.replace(/\.$/, '')})`
  if (!counterexample) return AGREES
  return unrecordedChange(search, step, before, after, name) ?? search.accuse(step, counterexample)
}

/** Where a recording leaves steps out, two neighbours differ by more than one pass. */
function unrecordedChange(
  search: CulpritSearch,
  step: number,
  before: Module,
  after: Module,
  name: string,
): string | null {
  const { read } = search.history
  const { unit } = read.step(step) ?? {}
  if (!isOnOneFunction(search.rows[step]) || !unit)
    return search.recorded?.origin.onlyStepsOf ? 'the recording leaves out the steps of other functions' : null
  const entry = before.findGlobal(name)
  const other = entry && new Changes(before, after).otherChangedFunction(entry, before.findGlobal(read.part(unit).name))
  return other ? `@${before.nameOf(other)} has changed too, by a step that is not recorded` : null
}
