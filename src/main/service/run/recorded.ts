/** What a recording adds to `irscope run`: the pass that gave an instruction the flag that made poison. */
import type { FlagBlame } from '../../../shared/model/run'
import type { Machine } from '../../exec/machine'
import { irStepNumber } from '../history/step-text'
import { readRecording } from '../saved'
import { LiveRun } from './live-run'

/** `m` has run `entry` in the module after the step. */
export function blameOutcome(path: string, step: string, entry: string, m: Machine): FlagBlame | null {
  return readRecording(path, (history) => {
    const number = irStepNumber(history, step)
    const name = history.functions.within(history.read.moduleOf(number), entry) ?? entry
    const run = new LiveRun(m, history, { function: name, step: number, rewrite: null })
    const origin = run.state().outcome?.trail.at(-1)
    return origin?.place && origin.flag ? run.blame(origin.place.function, origin.place.id, origin.flag) : null
  })
}
