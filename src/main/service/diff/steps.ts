/** Functions and modules of recordings, compared. */
import type { Position } from '../../../shared/api'
import { DEFAULT_DIFF_OPTIONS, type DiffOptions } from '../../../shared/api/changes'
import type { Diff } from '../../../shared/model/code'
import { nothingCompared, type Comparison } from '../../diff/comparison'
import { compareFunctions, type Operand } from '../../diff/functions'
import { compareOutside } from '../../diff/outside'
import type { History } from '../history/history'
import { versionOf } from '../history/inferred-ids'
import { contentsOf, meaningsBetween, moduleAfter, type RecordedPlace } from './definitions'
import type { Pair } from './parts'

/** A recording after a step. */
export interface Moment {
  history: History
  step: number
}

export const placeAt = ({ history, step }: Moment, name: string): RecordedPlace => ({
  history,
  at: { function: name, step, rewrite: null },
})

const NO_MODULE =
  'Types, globals and named metadata are not compared: the recording lacks the whole module at that step.'

const UNCERTAIN =
  'Not all of the function was dumped at these steps, so a change can be missing here, or belong to an earlier step.'

/** What the step, or the one rewrite, changed in a function. */
export function diffAt(history: History, at: Position, options = DEFAULT_DIFF_OPTIONS): Diff {
  return comparePlaces({ history, at: history.previous(at) }, { history, at: history.clamp(at) }, options).diff()
}

/** With the ids that the rest of the product uses. */
function comparePlaces(before: RecordedPlace, after: RecordedPlace, options: DiffOptions): Comparison {
  const [old, now] = [before, after].map((place) => (hasText(place) ? place.history.snapshot(place.at) : null))
  return compare([before, old], [after, now], before.history === after.history, options)
}

/** Matches the two directly, which spares working out the ids of every version before them. */
export function compareDirectly(before: RecordedPlace, after: RecordedPlace, options: DiffOptions): Comparison {
  const states = [before, after].map(({ history, at }) =>
    hasText({ history, at }) ? history.read.functionState(history.part(at.function), at.step) : null,
  )
  const [old, now] = states.map((state) => state && versionOf(state))
  const isOneRun = before.history === after.history
  if (!isOneRun) for (const version of [old, now]) if (version) version.addresses = null
  return compare([before, old], [after, now], isOneRun && states.every((state) => state?.ids), options)
}

type Compared = [RecordedPlace, Operand | null]

function compare([before, old]: Compared, [after, now]: Compared, shareIds: boolean, options: DiffOptions): Comparison {
  const lacking = [before, after].find((place, side) => ![old, now][side] && !isAbsent(place))
  const untold = lacking ?? (now && isStale(after) && old?.code.text === now.code.text ? after : null)
  if (untold) {
    const { function: name, step } = untold.at
    return nothingCompared(
      `The recording does not hold '${name}' after step ${step}, so what changed is unknown.`,
      now ?? old,
    )
  }
  const notices = [before, after].some(isUncertain) ? [UNCERTAIN] : []
  return compareFunctions(old, now, { notices, shareIds, meanings: meaningsBetween(before, after, options), options })
}

function hasText({ history, at }: RecordedPlace): boolean {
  return history.definitions.has(at.function) && history.formAt(at.function, at.step) !== 'missing'
}

/** Whether a pass may have changed it and left no dump. */
const isStale = ({ history, at }: RecordedPlace): boolean => history.formAt(at.function, at.step) === 'stale'

/** Whether some of its text may be older than its step. */
export function isUncertain({ history, at }: RecordedPlace): boolean {
  return (
    history.definitions.has(at.function) && ['spliced', 'stale', 'loop'].includes(history.formAt(at.function, at.step))
  )
}

/** Of a function that has no text: whether it is known not to exist, rather than not dumped or not fetched. */
function isAbsent({ history, at }: RecordedPlace): boolean {
  const { read } = history
  if (!history.definitions.has(at.function)) return read.lastWhole(read.moduleOf(at.step), at.step) !== null
  const { id, module, knownUntil } = read.part(history.part(at.function))
  if (at.step > (knownUntil ?? at.step)) return false
  return read.state(id, at.step) !== null || read.lastWhole(module, at.step) !== null
}

/** Two steps, of one recording or of two. */
export function stepPair(before: Moment, after: Moment, options: DiffOptions): Pair {
  const isOneRun = before.history === after.history
  const [first, last] = [before.step, after.step].sort((a, b) => a - b)
  const places = (name: string): [RecordedPlace, RecordedPlace] => [placeAt(before, name), placeAt(after, name)]
  const { history } = after
  const changesIn = (name: string): number =>
    history.read
      .states(history.part(name))
      .filter(({ step, changed }) => step > first && step <= last && (changed !== false || options.text)).length
  const isFetched = (name: string): boolean => last <= (history.read.part(history.part(name)).knownUntil ?? last)
  const lone = isOneRun && last - first === 1 ? history.read.step(last) : null
  const isQuiet = (isOneRun && first === last) || lone?.changed === false
  const isLocal = lone !== null && lone.unit !== null && lone.scope !== 'component'
  const isUntouched = (name: string): boolean => isQuiet || (isLocal && lone.unit !== history.definitions.get(name))
  const survey = (name: string): Comparison =>
    (isOneRun && changesIn(name) > 1 ? comparePlaces : compareDirectly)(...places(name), options)
  const outside = (): Comparison => {
    if (![before, after].every(({ history, step }) => history.read.isWhole(step))) {
      return nothingCompared(isQuiet || isLocal ? null : NO_MODULE)
    }
    const [old, module] = [before, after].map(({ history, step }) => moduleAfter(history, step))
    return compareOutside([old, module], contentsOf(old, module, options).meanings, options, survey)
  }
  return {
    names: () => [...new Set([...history.definitions.keys(), ...before.history.definitions.keys()])],
    isPlainlySame: (name) =>
      isOneRun && changesIn(name) === 0 && (isUntouched(name) || (isFetched(name) && !isStale(placeAt(after, name)))),
    compare: (name) => (name === null ? outside() : comparePlaces(...places(name), options)),
    survey,
  }
}
