/** What the `#3` and `!12` of a recorded function stand for. */
import type { Position } from '../../../shared/api'
import { Cache } from '../../../shared/cache'
import type { Meanings, Switches } from '../../diff/comparer'
import { Contents } from '../../diff/contents'
import type { Module } from '../../ir/module'
import { parseModule } from '../../text/parser/module'
import type { History } from '../history/history'
import { moduleText } from '../history/module-text'
import { finish } from '../work'

/** A function at a position of some recording. */
export interface RecordedPlace {
  history: History
  at: Position
}

/** In bytes of text. */
const CACHED_MODULES = 120e6
const FEWEST_MODULES = 4

class Modules {
  readonly byStep = new Cache<number, { module: Module; size: number }>(
    CACHED_MODULES,
    ({ size }) => size + 1e6,
    FEWEST_MODULES,
  )
}

const compared = new WeakMap<Module, WeakMap<Module, Map<string, Contents>>>()

/** The module after a whole step, without its definitions. */
export function moduleAfter(history: History, step: number): Module {
  const { read } = history
  const newest = read.lastChangeOfAny(step, true)
  return history.memo(Modules).byStep.get(newest, () => {
    const bytes = finish(moduleText(read, step, { definitions: false }))
    return { module: parseModule(bytes, { lazy: true }).module, size: bytes.length }
  }).module
}

/** Null for a fragment. */
export function moduleFor({ history, at }: RecordedPlace): Module | null {
  const { read } = history
  const step = history.moduleStep(at.function, at.step)
  if (step === null) return null
  if (!isBuiltIn(history)) return moduleAfter(history, step)
  // Between two steps that change the module, the built-in passes only add to it, so its newest state serves for all.
  return moduleAfter(history, (read.nextModuleChange(firstOfEpoch({ history, at })) ?? read.lastStep() + 1) - 1)
}

/** Only the built-in passes have stages. Their `!12` stays `!12` from step to step. */
export const isBuiltIn = ({ read }: History): boolean => read.stages().length > 0

/** Within a step that changes the module, a function keeps its old metadata up to its last rewrite. */
function firstOfEpoch({ history, at }: RecordedPlace): number {
  return history.read.lastModuleChange(history.isPartWay(at) ? at.step - 1 : at.step)
}

export function contentsOf(before: Module, after: Module, { debugInfo, metadata }: Switches): Contents {
  const byAfter = compared.get(before) ?? new WeakMap<Module, Map<string, Contents>>()
  const bySwitches = byAfter.get(after) ?? new Map<string, Contents>()
  const key = `${debugInfo} ${metadata}`
  const contents = bySwitches.get(key) ?? new Contents(before, after, { debugInfo, metadata })
  compared.set(before, byAfter.set(after, bySwitches.set(key, contents)))
  return contents
}

/** It reads the modules only once it must. */
export function meaningsBetween(before: RecordedPlace, after: RecordedPlace, switches: Switches): Meanings {
  let numbersLast: boolean | undefined
  let meanings: Meanings | undefined
  const resolve = (): Meanings => {
    const isKnown = [before, after].every(({ history, at }) => history.moduleStep(at.function, at.step) !== null)
    const [old, module] = isKnown ? [before, after].map(moduleFor) : []
    return old && module ? contentsOf(old, module, switches).meanings : () => 'unknown'
  }
  return (sigil, old, now) => {
    numbersLast ??=
      before.history === after.history && isBuiltIn(after.history) && firstOfEpoch(before) === firstOfEpoch(after)
    return numbersLast && old === now ? 'same' : (meanings ??= resolve())(sigil, old, now)
  }
}
