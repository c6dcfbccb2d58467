import { tmpdir } from 'node:os'
import { Untrusted } from '../service/errors'
import type { Task } from '../service/work'
import { Exit, showProgress } from './terminal'

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** One Ctrl+C can come twice, from the terminal and from the launcher. Only a later one is the user's second. */
const INSISTING_MS = 1000

/** An interrupt cancels the work, which then clears up. A second one exits, which still ends the tools that it ran. */
export async function asTask<Result>(work: (task: Task) => Promise<Result>): Promise<Result> {
  const stop = new AbortController()
  let cancelledAt = 0
  const cancel = (): void => {
    cancelledAt ||= performance.now()
    stop.abort(new Error('cancelled'))
    if (performance.now() - cancelledAt > INSISTING_MS) process.exit(Exit.Failed)
  }
  for (const name of INTERRUPTS) process.on(name, cancel)
  try {
    return await work({ signal: stop.signal, scratch: tmpdir(), onProgress: showProgress })
  } catch (error) {
    if (error instanceof Untrusted) throw new Error(`${error.message}\ngive --trust to allow that`, { cause: error })
    throw error instanceof Error && error.name === 'AbortError' ? stop.signal.reason : error
  } finally {
    // What a cancelled command still writes, such as the best reduction so far, must outlast the repeat too.
    if (!stop.signal.aborted) for (const name of INTERRUPTS) process.off(name, cancel)
  }
}
