/** Compares the first version of a module with its last and, if they differ, halves the steps between. */
import type { CheckResult, Counterexample } from '../../../shared/check'
import { takesCommandLine } from '../../exec/arguments'
import type { Module } from '../../ir/module'
import { bisect, probesFor, type Range } from './bisect'
import { confirm } from './confirm'
import { haveInCommon, isOnOneFunction, plainStimulus, type Finding, type Search, type Stimulus } from './search'

interface Version {
  step: number
  module: Module
}

/** How often the search begins anew after a pass on the module that changed an internal function. */
const MOST_RESTARTS = 4
/** How many steps are tried for the last one that has a module. */
const MOST_ENDS = 4

/** The arguments of a function that needs none. */
export function impliedArguments(module: Module, name: string): string | undefined {
  const entry = module.findGlobal(name)
  return entry?.hasBody && (entry.valueType.params.length === 0 || takesCommandLine(module, entry)) ? '' : undefined
}

export function sourceUbIn(search: Search, step: number, name: string, { sourceUb }: CheckResult): Finding | null {
  if (!sourceUb) return null
  const isOnlyInput = sourceUb.args === (search.request.args ?? '')
  const where = isOnlyInput ? 'on this input' : 'on every input that was tried'
  return {
    verdict: 'source-ub',
    reason: `Before any pass, @${name} has undefined behaviour ${where}: ${sourceUb.message}. No pass can be blamed.`,
    ...search.started(step, { function: name, args: sourceUb.args }),
  }
}

export class Halving {
  /** The steps of the module on LLVM IR; those of them that are whole; and those that may have changed something. */
  private readonly all: number[]
  private readonly whole: number[]
  private readonly changing: number[]

  constructor(
    private readonly search: Search,
    module: number,
    changing: readonly number[],
  ) {
    const rows = search.rows.filter(({ step, scope }) => scope !== 'machine' && search.moduleOf(step) === module)
    this.changing = changing.filter((step) => search.moduleOf(step) === module)
    this.all = rows.map(({ step }) => step)
    this.whole = rows.filter(({ form }) => form === 'module').map(({ step }) => step)
  }

  /** Null if the module is nowhere whole. `none` speaks only of the two ends. */
  async run(): Promise<Finding | null> {
    const { search } = this
    const base = await this.versionAt(this.whole.at(0))
    if (!base) return null
    const { symbol } = search
    if (symbol !== null) return base.module.findGlobal(symbol)?.hasBody ? this.from(base, symbol, 0) : null
    const fromMain = impliedArguments(base.module, 'main') === undefined ? null : await this.from(base, 'main', 0)
    if (fromMain && (fromMain.verdict !== 'unknown' || fromMain.step !== undefined)) return fromMain
    if (fromMain) search.notes.push(fromMain.reason)
    return this.from(base, null, 0)
  }

  /** The first step after `fault` at which the input gives the right answer again, if the last version does. */
  async hidingStep(fault: number, before: Module, stimulus: Stimulus): Promise<number | null> {
    const agrees = async (module: Module): Promise<boolean> =>
      (await this.search.replay(before, module, stimulus)).agrees
    const last = await this.lastVersion({ step: fault, module: before }, stimulus.function)
    if (last.step <= fault || !(await agrees(last.module))) return null
    return (await this.narrow({ good: fault, bad: last.step }, agrees)).bad
  }

  private async from(base: Version, name: string | null, restarts: number): Promise<Finding> {
    const { search } = this
    const args = name === null ? undefined : (search.request.args ?? impliedArguments(base.module, name))
    search.show('Comparing the first version with the last', probesFor(this.changing.length) + 2)
    const last = await this.lastVersion(base, name)
    const result = await search.compare(base.module, last.module, name, { args })
    const isSource = base.step < (this.changing.at(0) ?? Infinity)
    const sourceUb = name !== null && isSource && sourceUbIn(search, base.step, name, result)
    if (sourceUb) return sourceUb

    const ends = `From step ${base.step} to step ${last.step}`
    if (result.counterexample) return this.pin(base, last, result.counterexample, restarts)
    if (result.verdict !== 'unknown') {
      const isAll =
        (isSource || restarts > 0) && (last.step >= (this.changing.at(-1) ?? 0) || !search.checker.modules.refusal)
      const isBlind = last.step === base.step && this.changing.length > 0
      return { verdict: isAll && !isBlind ? 'none' : 'unknown', reason: `${ends}: ${result.reason}` }
    }
    // The last version may hang, or need what the interpreter lacks, while an earlier one shows the fault.
    const stimulus = name !== null && args !== undefined && plainStimulus(name, args)
    if (!stimulus || !(await search.replay(base.module, base.module, stimulus)).agrees)
      return { verdict: 'unknown', reason: `${ends}: ${result.reason}` }
    const range = await this.narrow(
      { good: base.step, bad: last.step },
      async (module) => !(await search.replay(base.module, module, stimulus)).agrees,
    )
    const finding = await confirm(search, range, stimulus)
    if (finding.verdict === 'found') return finding
    const reason = `The runs agree up to step ${range.good}, and cannot be compared after ${search.nameStep(range.bad)}.`
    return { ...finding, reason: `${reason} ${result.reason}` }
  }

  private async pin(base: Version, last: Version, shown: Counterexample, restarts: number): Promise<Finding> {
    const { search } = this
    const isInternal = !!base.module.findGlobal(shown.function)?.hasLocalLinkage
    const differ = async (before: Module, after: Module): Promise<boolean> =>
      !!(await search.replay(before, after, shown)).counterexample
    const ends = { good: base.step, bad: last.step }
    const range = await this.narrow(ends, (module) => differ(base.module, module))
    const finding = await confirm(search, range, shown)
    if (finding.verdict === 'found') return finding
    if (isInternal && !isOnOneFunction(search.rows[range.bad])) {
      const next = restarts < MOST_RESTARTS && (await this.versionAt(range.bad))
      if (!next) return finding
      search.notes.push(
        `@${shown.function} is internal, so ${search.nameStep(range.bad)} may rightly change what it does.`,
      )
      return this.from(next, shown.function, restarts + 1)
    }
    // A step may have left open a choice that a later one rightly makes. It is then the first that allows the end.
    const earlier = await this.narrow(
      { good: base.step, bad: range.bad },
      async (module) => !(await differ(module, last.module)),
    )
    const second = earlier.bad < range.bad && (await confirm(search, earlier, shown))
    return second && second.verdict === 'found' ? second : finding
  }

  /** The last one that has a module, and in it the function as it is in `base`. */
  private async lastVersion(base: Version, name: string | null): Promise<Version> {
    const ends = [...this.changing.slice(-MOST_ENDS).reverse(), this.whole.at(-1)]
    let last: Version | null = null
    for (const step of ends) if (step !== undefined && step > base.step) last ??= await this.versionAt(step)
    if (!last || name === null || haveInCommon(base.module, last.module, name)) return last ?? base
    const isGone = (module: Module): Promise<boolean> => Promise.resolve(!haveInCommon(base.module, module, name))
    return (await this.versionAt((await this.narrow({ good: base.step, bad: last.step }, isGone)).good)) ?? base
  }

  /** Whole steps go first, since any other costs a run of the compiler. */
  private async narrow(ends: Range, isBad: (module: Module) => Promise<boolean>): Promise<Range> {
    const { search } = this
    const tried = new Set<number>()
    const probe = async (step: number, left: number): Promise<boolean | null> => {
      if (tried.has(step)) return null
      tried.add(step)
      search.show(`Trying ${search.nameStep(step)}`, left + 2)
      const module = await search.module(step)
      return module && isBad(module)
    }
    const changing = new Set(this.changing)
    let range = await bisect(
      ends,
      this.whole.filter((step) => changing.has(step)),
      probe,
    )
    range = await bisect(range, this.changing, probe)
    // A dump of a function does not show a change within its attributes or metadata, so "unchanged" is checked too.
    range = await bisect(range, [search.checker.previous(range.bad)], probe)
    return bisect(range, this.all, probe)
  }

  private async versionAt(step: number | undefined): Promise<Version | null> {
    const module = step === undefined ? null : await this.search.module(step)
    return module && step !== undefined ? { step, module } : null
  }
}
