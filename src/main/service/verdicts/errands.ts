import { setTimeout } from 'node:timers/promises'
import type { ErrandName } from '../../../shared/api/verdicts'
import type { Progress, Task } from '../work'

export interface ErrandHost {
  scratch(): string
  /** Whether the window's job is under way. */
  isBusy(): boolean
}

const WAIT_MS = 50

/** Work that goes on beside the window's job, so that it keeps no fetch, run or save waiting. */
export class Errands {
  private readonly running = new Map<ErrandName, { stop: AbortController; progress: Progress }>()

  /** Settles once all so far have ended, those that were cancelled too. */
  ended: Promise<unknown> = Promise.resolve()

  constructor(private readonly host: ErrandHost) {}

  /**
   * Takes the place of the errand of that name, and starts once the steps are all there. `keep` gets the result unless
   * the errand was dropped meanwhile. Gives whether it did.
   */
  async run<Result>(
    name: ErrandName,
    work: (task: Task) => Promise<Result>,
    keep?: (result: Result) => void,
  ): Promise<boolean> {
    this.cancel(name)
    const errand = { stop: new AbortController(), progress: { label: 'Waiting for the steps', done: 0, total: 0 } }
    const { signal } = errand.stop
    this.running.set(name, errand)
    try {
      while (this.host.isBusy()) await setTimeout(WAIT_MS, null, { signal })
      errand.progress = { ...errand.progress, label: 'Starting' }
      const outcome = work({ signal, scratch: this.host.scratch(), onProgress: (now) => (errand.progress = now) })
      this.ended = Promise.allSettled([this.ended, outcome]).then(() => {})
      const result = await outcome
      if (this.running.get(name) !== errand) return false
      keep?.(result)
      return true
    } catch (error) {
      if (signal.aborted) return false
      throw error
    } finally {
      if (this.running.get(name) === errand) this.running.delete(name)
    }
  }

  progress(name: ErrandName): Progress | null {
    return this.running.get(name)?.progress ?? null
  }

  cancel(name: ErrandName): void {
    this.running.get(name)?.stop.abort(new Error('Cancelled.'))
  }

  dropAll(): void {
    for (const name of this.running.keys()) this.cancel(name)
    this.running.clear()
  }
}
