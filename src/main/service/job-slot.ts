import { inSlices, PROGRESS_MS, type Progress, type Task, type Work } from './work'

interface Job {
  progress: Progress
  ended: Promise<unknown>
  /** Of a task. It stays the job until its tool has ended and what came is stored. */
  stop?: AbortController
}

interface JobHost {
  scratch(): string
  /** The job or its progress has changed. */
  announce(): void
  /** Work in slices has ended or was cancelled, and nothing has taken its place. */
  stopped(): void
}

const STARTING: Progress = { label: 'Starting', done: 0, total: 1 }

/** The one job of a window: work in slices, or a task that waits on a tool. `start` replaces it, and `queue` waits. */
export class JobSlot {
  private job: Job | null = null

  constructor(private readonly host: JobHost) {}

  get isBusy(): boolean {
    return this.job !== null
  }

  get progress(): Progress | null {
    return this.job?.progress ?? null
  }

  /** Work can stop after any slice, but what a tool tells adds up only at its end. */
  get canCheckpoint(): boolean {
    return !this.job?.stop
  }

  cancel(): void {
    if (this.job?.stop) return this.job.stop.abort(new Error('Cancelled.'))
    this.host.stopped()
    this.job = null
    this.host.announce()
  }

  /** Unlike `cancel`, it waits for nothing and tells nobody. */
  drop(): void {
    this.job?.stop?.abort(new Error('Cancelled.'))
    this.job = null
  }

  /** Gives whether it ran to its end. */
  start(work: Work): Promise<boolean> {
    const job = this.begin()
    let announced = performance.now()
    const outcome = inSlices(work, (progress) => {
      if (this.job !== job) return false
      job.progress = progress ?? job.progress
      if (performance.now() - announced > PROGRESS_MS) {
        this.host.announce()
        announced = performance.now()
      }
      return true
    }).finally(() => {
      if (this.job === job) this.cancel()
    })
    job.ended = outcome.catch(() => {})
    this.host.announce()
    return outcome.then(Boolean)
  }

  startTask<Result>(work: (task: Task) => Promise<Result>): Promise<Result> {
    const stop = new AbortController()
    const job = this.begin(stop)
    const onProgress = (progress: Progress): void => {
      job.progress = progress
      this.host.announce()
    }
    const outcome = work({ signal: stop.signal, scratch: this.host.scratch(), onProgress }).finally(() => {
      if (this.job === job) this.job = null
      this.host.announce()
    })
    job.ended = outcome.catch(() => {})
    this.host.announce()
    return outcome
  }

  queue(work: Work): Promise<boolean> {
    return this.whenFree(() => this.start(work))
  }

  queueTask<Result>(work: (task: Task) => Promise<Result>): Promise<Result> {
    return this.whenFree(() => this.startTask(work))
  }

  private async whenFree<Result>(start: () => Promise<Result>): Promise<Result> {
    while (this.job) await this.job.ended
    return start()
  }

  private begin(stop?: AbortController): Job {
    this.drop()
    return (this.job = { progress: STARTING, ended: Promise.resolve(), stop })
  }
}
