/** Steps as the user names them, and the text after one. */
import type { Form } from '../../../shared/model/timeline'
import type { Work } from '../work'
import type { History } from './history'
import { moduleText } from './module-text'

const NEWLINE = 10

/** Of a step that is given as a number or as `last`. */
export function stepNumber({ read }: Pick<History, 'read'>, written: string): number {
  const last = read.lastStep()
  const step = written === 'last' ? last : /^\d+$/.test(written) ? Number(written) : NaN
  if (!(step <= last)) throw new Error(`there is no step '${written}'; the steps are 0 to ${last}, or last`)
  return step
}

/** For a job that needs LLVM IR, where `last` stops short of machine code. */
export function irStepNumber(history: Pick<History, 'read'>, written: string): number {
  return written === 'last' ? history.read.lastIrStep() : stepNumber(history, written)
}

/** The module, or one function, after a step. */
export function* textAfter(history: History, written: string, name?: string): Work<Buffer> {
  const { read } = history
  const step = (name === undefined ? irStepNumber : stepNumber)(history, written)
  if (name === undefined) {
    if (read.isWhole(step)) return yield* moduleText(read, step)
    const whole = read.lastWhole(read.moduleOf(step), step)
    throw new Error(
      `step ${step} has no whole module, since dumps of functions do not add up to one; ` +
        (whole === null ? '' : `give --step ${whole}, or `) +
        'make the log with -print-module-scope. "irscope show --function" prints one function',
    )
  }
  const missing = history.whyMissing(name, step)
  const text = missing ? null : read.functionState(history.part(name), step)?.text
  if (!text) throw new Error(missing ?? `'${name}' has no body at step ${step}`)
  const caveat = CAVEATS[history.formAt(name, step)] ?? ''
  return Buffer.concat([Buffer.from(caveat), text.subarray(text.findIndex((byte) => byte !== NEWLINE))])
}

const CAVEATS: Partial<Record<Form, string>> = {
  spliced: '; Only loops were dumped here. The rest is as it was last dumped, with its values numbered to fit.\n',
  stale: '; This is an earlier text: a pass may have changed the function since, and left no dump.\n',
}
