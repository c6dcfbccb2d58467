import { counted, grouped } from '../../../shared/display/format'
import type { Coverage } from '../../../shared/model/changes'
import type { State } from '../../store/rows'
import type { History } from '../history/history'

const UNKNOWN_PASS = 'unknown'

/** The pass that made a later version. Where the recording cannot tell, one that left no dump may have. */
export const changerOf = ({ read }: History, { step, changed }: Pick<State, 'step' | 'changed'>): string =>
  (changed && read.step(step)?.pass) || UNKNOWN_PASS

/** If so, a function that first shows at the step was not there before it. */
export const followsWholeModule = (read: History['read'], step: number): boolean =>
  read.lastWhole(read.moduleOf(step), step - 1) !== null

/** The pass that made a function's first version. A log can start after it. */
export function makerOf({ read }: History, { step, changed }: Pick<State, 'step' | 'changed'>): string {
  if (changed === false) return 'input'
  return (followsWholeModule(read, step) && read.step(step)?.pass) || UNKNOWN_PASS
}

/** Whether the recording holds a function up to its last step, or shows that there is no such function. */
export function isFetched(history: History, name: string): boolean {
  const { read, definitions } = history
  const part = definitions.get(name)
  if (part !== undefined) return read.part(part).knownUntil === null
  return read.modules().every(({ id }) => read.lastWhole(id, read.lastStep()) !== null)
}

function isComplete(history: History, name: string): boolean {
  const first = history.definitions.has(name) && history.read.states(history.part(name)).at(0)
  return isFetched(history, name) && (!first || makerOf(history, first) !== UNKNOWN_PASS)
}

export function coverageOf(histories: History[], names: readonly string[]): Coverage {
  const incomplete = names.filter((name) => !histories.every((history) => isComplete(history, name))).length
  const unfetched = names.filter((name) => !histories.every((history) => isFetched(history, name))).length
  const share = (count: number): string => `${grouped(count)} of ${counted(names.length, 'function')}`
  const sentences = [
    unfetched > 0 && `This covers ${share(names.length - unfetched)}. Of the rest, a recording lacks some steps.`,
    incomplete > unfetched &&
      `For ${share(incomplete - unfetched)}, a log lacks only the input, so this starts at the first dump.`,
  ]
  return { functions: names.length, incomplete, notice: sentences.filter(Boolean).join(' ') || null }
}
