/** Compares the first version of a module with its last and, if they differ, halves the steps between. */
import type { Counterexample } from '../../../shared/model/check'
import type { Module } from '../../ir/module'
import { isOnOneFunction } from '../check/steps'
import { confirm } from './confirm'
import { impliedArguments, plainStimulus } from './replay'
import type { CulpritSearch, Finding, ModuleVersion } from './search'
import { Stretch } from './stretch'

/** How often the search begins anew after a pass on the module that changed an internal function. */
const MOST_RESTARTS = 4
const MADE_UP =
  '@main uses what the module only declares. That was made up, so code that only it would call did not run.'

/** `none` speaks only of the two ends. */
export async function halve(search: CulpritSearch, module: number): Promise<Finding> {
  const { symbol } = search
  const base = await search.firstVersion(module)
  if (!base) return { verdict: 'unknown', reason: 'The recording has no whole module to run.' }
  if (symbol !== null && !base.module.findGlobal(symbol)?.hasBody)
    return { verdict: 'unknown', reason: `@${symbol} is not in the first whole module, at step ${base.step}.` }
  if (symbol !== null) return from(search, base, symbol)
  if (impliedArguments(base.module, 'main') === undefined) return from(search, base, null)
  const program = await from(search, base, 'main')
  const isAlone = base.module.definitions().filter(({ hasLocalLinkage }) => !hasLocalLinkage).length === 1
  if (isAlone || program.verdict === 'source-ub' || program.step !== undefined) return program
  const others = await from(search, base, null)
  return others.step === undefined ? program : others
}

async function from(search: CulpritSearch, base: ModuleVersion, name: string | null, restarts = 0): Promise<Finding> {
  const stretch = new Stretch(search, base, name)
  const args = name === null ? undefined : (search.request.args ?? impliedArguments(base.module, name))
  search.showHalving('Comparing the first version with the last', stretch.changing)
  const last = await stretch.last()
  const result = await search.compare(base.module, last.module, name, { args })
  if (result.counterexample) return pin(search, stretch, last, result.counterexample, restarts)
  const isSource = !search.changing.some(
    (step) => step <= base.step && search.moduleOf(step) === search.moduleOf(base.step),
  )
  if (name !== null && isSource && result.sourceUb) return search.sourceUb(base.step, name, result.sourceUb)

  if (name === 'main' && args === '' && result.inputs > 1) search.notes.push(MADE_UP)
  const isSame = last.step === base.step
  const reason = isSame
    ? `There is no other version to compare with step ${base.step}.`
    : `Step ${last.step} was compared with step ${base.step}. ${result.reason}`
  if (result.verdict !== 'unknown')
    return { verdict: last.isFinal && (isSource || restarts > 0) ? 'none' : 'unknown', reason }
  // The last version may hang, or need what the interpreter lacks, while an earlier one shows the fault.
  const stimulus = name !== null && args !== undefined && plainStimulus(name, args)
  if (!stimulus || isSame || !(await search.glance(base.module, base.module, stimulus)).agrees)
    return { verdict: 'unknown', reason }
  const range = await stretch.narrow(
    last.step,
    async (module) => !(await search.glance(base.module, module, stimulus)).agrees,
  )
  return confirm(search, range, stimulus)
}

async function pin(
  search: CulpritSearch,
  stretch: Stretch,
  last: ModuleVersion,
  shown: Counterexample,
  restarts: number,
): Promise<Finding> {
  const { base } = stretch
  const own = stretch.name === null ? new Stretch(search, base, shown.function) : stretch
  const range = await own.narrow(last.step, async (module) => (await search.glance(base.module, module, shown)).differs)
  const finding = await confirm(search, range, shown)
  if (finding.verdict === 'found') return finding

  if (base.module.findGlobal(shown.function)?.hasLocalLinkage && !isOnOneFunction(search.rows[range.bad])) {
    const next = restarts < MOST_RESTARTS && (await search.version(range.bad))
    if (!next) return finding
    search.notes.push(
      `@${shown.function} is internal, so ${search.nameStep(range.bad)} may rightly change what it does.`,
    )
    return from(search, next, shown.function, restarts + 1)
  }
  // That step rightly made a choice that the source, or a wrong step, left open. The fault is then in the first
  // version that allows what the last one does.
  const other = await own.narrow(
    last.step,
    async (module) => !(await search.replay(module, last.module, shown)).counterexample,
  )
  const second = other.bad !== range.bad && (await confirm(search, other, shown))
  return second && second.verdict === 'found' ? second : finding
}

/** The step after a fault at which its input is right again, if the last version is. */
export async function hidingStep(search: CulpritSearch, fault: number, shown: Counterexample): Promise<number | null> {
  const before = await search.version(search.checker.previous(fault))
  if (!before) return null
  const stretch = new Stretch(search, { step: fault, module: before.module }, shown.function)
  const agrees = async (module: Module): Promise<boolean> => (await search.glance(before.module, module, shown)).agrees
  const last = await stretch.last()
  return last.step > fault && (await agrees(last.module)) ? (await stretch.narrow(last.step, agrees)).bad : null
}
