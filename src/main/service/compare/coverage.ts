import type { Coverage } from '../../../shared/changes'
import { counted, grouped } from '../../../shared/format'
import type { History } from '../history/history'

/** Whether the recording holds all of a function's steps, or has no such function. */
export function isComplete(history: History, name: string): boolean {
  return !history.definitions.has(name) || history.functionRows([name])[0].complete
}

export function coverageOf(histories: History[], names: readonly string[]): Coverage {
  const incomplete = names.filter((name) => !histories.every((history) => isComplete(history, name))).length
  const covered = `This covers ${grouped(names.length - incomplete)} of ${counted(names.length, 'function')} in full.`
  const notice = incomplete === 0 ? null : `${covered} Some steps of the rest are not in the recording.`
  return { functions: names.length, incomplete, notice }
}
