import { setImmediate } from 'node:timers/promises'
import type { Status } from '../../shared/model/timeline'

export type Progress = NonNullable<Status['job']>

/** Long work, which yields often so that whoever drives it can let other work in, or stop. */
export type Work<Result = void> = Generator<Progress, Result>

/** What long work is given. */
export interface Task {
  signal: AbortSignal
  /** An existing folder for temporary files. */
  scratch: string
  onProgress(progress: Progress): void
}

export const SLICE_MS = 10
/** How often progress is told, and so how often the page fetches its lists again. */
export const PROGRESS_MS = 200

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

/** Does it in slices, tells its progress, and rejects with the signal's reason. */
export async function drive<Result>(
  work: Work<Result>,
  { signal, onProgress }: Pick<Task, 'signal'> & Partial<Pick<Task, 'onProgress'>>,
): Promise<Result> {
  const tell = onProgress && everySoOften(onProgress)
  const done = await inSlices(work, (progress) => {
    if (progress) tell?.(progress)
    return !signal.aborted
  })
  if (!done) throw signal.reason
  return done.result
}

/** Gives null where the time runs out before the work, which must heed the signal that it gets, is done. */
export async function within<Result>(
  seconds: number,
  cancelled: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | null> {
  const limit = seconds === Infinity ? [] : [AbortSignal.timeout(Math.ceil(seconds * 1000))]
  const signal = AbortSignal.any([cancelled, ...limit])
  try {
    return await work(signal)
  } catch (error) {
    cancelled.throwIfAborted()
    if (!signal.aborted) throw error
    return null
  }
}

/** Calls that come too soon after the last do nothing. */
export function everySoOften<Args extends unknown[]>(work: (...args: Args) => void): (...args: Args) => void {
  let next = 0
  return (...args) => {
    if (performance.now() < next) return
    work(...args)
    next = performance.now() + PROGRESS_MS
  }
}
