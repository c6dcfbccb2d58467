/** A saved recording, for the commands that only read it. */
import { Recording } from '../store/recording'
import { attemptTo } from './errors'
import { History } from './history/history'
import { moduleText } from './history/module-text'
import type { Work } from './work'

export function readRecording<Result>(path: string, use: (history: History) => Result): Result {
  if (path === '-') throw new Error('a recording cannot come from standard input; give the name of its file')
  const recording = attemptTo(`read ${path}`, () => Recording.open(path))
  try {
    return use(new History(recording.read))
  } finally {
    recording.close()
  }
}

/** The module, or one function, after a step that is given as a number or as `last`. */
export function* textAfter(history: History, written: string, name?: string): Work<Buffer> {
  const { read } = history
  const last = read.lastStep()
  const step = written === 'last' ? last : /^\d+$/.test(written) ? Number(written) : NaN
  if (!(step <= last)) throw new Error(`there is no step '${written}'; the steps are 0 to ${last}, or last`)
  if (name === undefined) return yield* moduleText(read, step)
  const text = read.functionState(history.part(name), step)?.text
  if (!text) throw new Error(`'${name}' has no body at step ${step}`)
  return text.subarray(text.findIndex((byte) => byte !== NEWLINE))
}

const NEWLINE = 10
