/** What is measured within one process. It is bundled first, as the product is. */
import { lifeOf } from '../../src/main/service/blame/life'
import { diffAt } from '../../src/main/service/diff/steps'
import { readRecording } from '../../src/main/service/saved'

export { measure, withoutNames } from './accuracy'

function milliseconds(work: () => unknown): number {
  const start = performance.now()
  work()
  return performance.now() - start
}

/** Of `@f`'s last step, reached from the one before it as in the window. */
export const timeStep = (path: string): number =>
  readRecording(path, (history) => {
    const at = { function: 'f', step: history.read.lastStep(), rewrite: null }
    diffAt(history, { ...at, step: at.step - 1 })
    return milliseconds(() => diffAt(history, at))
  })

/** Of an instruction of `@f`, with nothing cached. */
export const timeBlame = (path: string): number =>
  readRecording(path, (history) => milliseconds(() => lifeOf(history, 'f', 10)))
