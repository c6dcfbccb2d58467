import { setImmediate } from 'node:timers/promises'
import type { Status } from '../../shared/model/timeline'

export type Progress = NonNullable<Status['job']>

/** Long work, which yields often so that whoever drives it can let other work in, or stop. */
export type Work<Result = void> = Generator<Progress, Result>

const SLICE_MS = 10

/** Does it all at once. */
export function finish<Result>(work: Work<Result>, onProgress?: (progress: Progress) => void): Result {
  for (;;) {
    const next = work.next()
    if (next.done) return next.value
    onProgress?.(next.value)
  }
}

/** Does it in slices, between which messages are answered. Before each, `goOn` can stop it, which gives null. */
export async function inSlices<Result>(
  work: Work<Result>,
  goOn: (progress: Progress | null) => boolean,
): Promise<{ result: Result } | null> {
  for (let progress: Progress | null = null; ;) {
    await setImmediate()
    if (!goOn(progress)) return null
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
      const next = work.next()
      if (next.done) return { result: next.value }
      progress = next.value
    }
  }
}
