/** The steps that follow one version of a module, as far as they concern one function. */
import type { Module } from '../../ir/module'
import { MOST_FILTERED } from '../../llvm/trace/flags'
import { bisect, type Range } from './bisect'
import { haveInCommon } from './replay'
import type { CulpritSearch, ModuleVersion } from './search'

/** How many steps are tried for the last one that has a module. */
const MOST_ENDS = 4
/** How many levels of halving one run of the compiler serves, where it can print a list of steps. */
const LEVELS_PER_RUN = 3
/** In a range of no more steps than this, a run that prints all steps of a function is made to serve for them all. */
const NEAR = 512

export class Stretch {
  /** Those on LLVM IR, and those of them that may have changed what the function does. */
  private readonly all: number[]
  readonly changing: number[]

  /** With null for `name`, every function counts. */
  constructor(
    private readonly search: CulpritSearch,
    readonly base: ModuleVersion,
    readonly name: string | null,
  ) {
    const follows = (step: number): boolean => step > base.step && search.moduleOf(step) === search.moduleOf(base.step)
    this.all = search.rows.filter(({ step, scope }) => scope !== 'machine' && follows(step)).map(({ step }) => step)
    this.changing = search.concerning(base, name).filter(follows)
  }

  /** The last version that has the function as it is in the base. `isFinal` says that none with it is missing. */
  async last(): Promise<ModuleVersion & { isFinal: boolean }> {
    const { search, base, name, changing } = this
    const ends = [...changing.slice(-MOST_ENDS).reverse(), ...changing.filter((step) => search.isWhole(step)).slice(-1)]
    let last: ModuleVersion | null = null
    for (const step of ends) last ??= await search.version(step)
    last ??= base
    if (name === null || haveInCommon(base.module, last.module, name))
      return { ...last, isFinal: last.step >= (changing.at(-1) ?? 0) }
    const isGone = (module: Module): Promise<boolean> => Promise.resolve(!haveInCommon(base.module, module, name))
    const { good, bad } = await this.narrow(last.step, isGone)
    return { ...((await search.version(good)) ?? base), isFinal: good === search.checker.previous(bad) }
  }

  /** From the base, which is good, to a step that is bad. The steps that are cheapest to get go first. */
  async narrow(bad: number, isBad: (module: Module) => Promise<boolean>): Promise<Range> {
    const { search, changing } = this
    const tried = new Set<number>()
    const probe = async (step: number, left: readonly number[]): Promise<boolean | null> => {
      if (tried.has(step)) return null
      tried.add(step)
      search.showHalving(`Trying ${search.nameStep(step)}`, left)
      const version = await search.version(step, this.companions(step, left))
      return version && isBad(version.module)
    }
    const whole = changing.filter((step) => search.isWhole(step))
    let range = await bisect({ good: this.base.step, bad }, whole, probe)
    range = await bisect(
      range,
      changing.filter((step) => search.rows[step].functions.length > 0),
      probe,
    )
    range = await bisect(range, changing, probe)
    // A dump of a function does not show a change within its attributes or metadata, so "unchanged" is checked too.
    range = await bisect(range, [search.checker.previous(range.bad)], probe)
    return bisect(range, this.all, probe)
  }

  /** The steps that may be wanted next, and that the run which prints this one prints at little more cost. */
  private companions(step: number, left: readonly number[]): number[] {
    const { history, recorded, rows, checker } = this.search
    const features = history.read.step(step)?.number === null ? [] : (recorded?.origin.tool.features ?? [])
    const withPrevious = (steps: readonly number[]): number[] => steps.flatMap((each) => [checker.previous(each), each])
    if (features.includes('afterNumbers'))
      return left.length < 2 ** LEVELS_PER_RUN ? withPrevious(left) : middles(left, LEVELS_PER_RUN)
    if (features.includes('afterNumber') || left.length > NEAR) return []
    const nameAt = (each: number): string | undefined => rows[each].functions.at(0)
    if (nameAt(step) === undefined) return []
    const all = new Set(left.flatMap((each) => nameAt(each) ?? []))
    const names = new Set<string | undefined>(all.size <= MOST_FILTERED ? all : [nameAt(step)])
    return withPrevious(left).filter((each) => names.has(nameAt(each)))
  }
}

/** The places that so many rounds of halving can ask for. */
function middles(places: readonly number[], levels: number): number[] {
  if (levels === 0 || places.length === 0) return []
  const middle = places.length >> 1
  const halves = [places.slice(0, middle), places.slice(middle + 1)]
  return [places[middle], ...halves.flatMap((half) => middles(half, levels - 1))]
}
