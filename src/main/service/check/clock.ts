import { setImmediate } from 'node:timers/promises'
import type { Steps } from '../../check/testing'
import { SLICE_MS } from '../work'

/** The time limit of a check, and its way to be cancelled. */
export class Clock {
  private readonly end: number
  private breathed = performance.now()

  constructor(
    seconds: number,
    readonly signal?: AbortSignal,
  ) {
    this.end = performance.now() + seconds * 1000
  }

  get secondsLeft(): number {
    return Math.max(this.end - performance.now(), 0) / 1000
  }

  get isOver(): boolean {
    return this.secondsLeft === 0
  }

  /** Lets other work in, if it is time to. Throws once the check is cancelled. */
  async breathe(): Promise<void> {
    if (performance.now() - this.breathed > SLICE_MS) {
      await setImmediate()
      this.breathed = performance.now()
    }
    this.signal?.throwIfAborted()
  }

  /** Drives work for a share of the time that is left. It gives null if that runs out, and can then be driven again. */
  async drive<Result>(work: Steps<Result | null>, share = 1): Promise<Result | null> {
    for (const end = performance.now() + this.secondsLeft * share * 1000; performance.now() < end;) {
      const next = work.next()
      if (next.done) return next.value ?? null
      await this.breathe()
    }
    return null
  }
}
