import type { EngineApi, ReportOptions } from '../../shared/api'
import type { Status } from '../../shared/model/timeline'
import { DEFAULT_PIPELINE, findPasses } from '../passes/table'
import { ChangeQueries } from './diff/queries'
import { Document } from './document'
import { messageOf } from './errors'
import { documentQueries } from './queries'
import type { Task } from './record/compilation'
import { RecordingController } from './record/controller'
import { readingHandlers } from './reading/calls'
import type { Keepsake } from './recovery'
import { reportHandlers } from './report/calls'
import { writeReport, type PdfPrinter } from './report/make'
import { RunQueries } from './run/queries'
import { VerdictQueries } from './verdicts/queries'
import { inSlices, type Progress, type Work } from './work'

export interface SessionOptions {
  /** An existing folder for private files. */
  scratch: string
  onStatus(status: Status): void
  /** Comes before each status, with what `takeOver` would need. */
  onKeepsake?(keepsake: Keepsake | null): void
}

interface Job {
  progress: Progress
  ended: Promise<unknown>
  /** Of a job that runs a tool. It stays the job until that has ended and what came is stored. */
  stop?: AbortController
}

/** How often a job tells its progress, and so how often the page fetches its lists again. */
const ANNOUNCE_MS = 200
/** How much of a job's work a crash can take. */
const CHECKPOINT_MS = 1000

/** One window's document, and the one job that works on it while queries are answered. */
export class Session {
  /** Diffs, blame and the second document. */
  readonly changes = new ChangeQueries({ document: () => this.document, announce: () => this.announce() })
  /** Real tools. */
  readonly recorded = new RecordingController({
    scratch: () => this.options.scratch,
    document: () => this.document,
    isOpen: (document) => document === this.current,
    open: (path) => this.open(path),
    show: (document) => {
      this.takeUp(document, this.job)
      this.error = null
      this.announce(true)
    },
    runTask: (work, now) => this.runTask(work, now),
    announce: (discard) => this.announce(discard),
    fail: (error) => this.fail(error),
  })
  private readonly runs = new RunQueries(
    () => this.document,
    (step) => this.recorded.moduleAt(step),
  )
  /** Checks, searches and reductions. They go on beside the job. */
  readonly verdicts = new VerdictQueries({
    scratch: () => this.options.scratch,
    document: () => this.document,
    command: () => this.recorded.command(),
    isBusy: () => this.job !== null,
    showRuns: (lives) => this.runs.replace(lives),
  })
  private current: Document | null = null
  private job: Job | null = null
  /** The save or export that the user last asked for. */
  private writing: Promise<unknown> = Promise.resolve()
  private nextCheckpoint = 0
  private revision = 0
  private generation = 0
  private error: string | null = null

  constructor(private readonly options: SessionOptions) {}

  /** A file that does not open leaves the old one, and says why in the status. */
  async open(path: string): Promise<void> {
    try {
      const document = await Document.open(path, this.options.scratch)
      await this.writing
      this.begin(document)
    } catch (error) {
      this.fail(error)
    }
  }

  /** Carries on from an engine that died with the status `last`. Gives how its document came back, if it did. */
  async takeOver(last: Status, keepsake: Keepsake | null, path: string | null): Promise<'resumed' | 'reopened' | null> {
    // They go on rising, so that the page drops what it had from that engine.
    this.revision = last.revision
    this.generation = last.generation + 1
    const document = keepsake && (await Document.recover(keepsake, path, this.options.scratch).catch(() => null))
    if (!document) return null
    this.begin(document)
    return keepsake.privatePath ? 'resumed' : 'reopened'
  }

  /** Opens a second file or recording, to compare with. */
  openOther(path: string): Promise<void> {
    return this.changes.openOther(path, this.options.scratch)
  }

  /** It waits for the job, so that the recording is complete unless that was cancelled. */
  saveAs(path: string, force = false): Promise<void> {
    return this.write(this.document.saveAs(path, force))
  }

  exportReport(path: string, options: ReportOptions, printPdf: PdfPrinter): Promise<void> {
    const { document } = this
    const written = this.writing.then(async () => {
      await this.runTask((task) =>
        writeReport(document, options, { path, input: document.path }, { ...task, printPdf }),
      )
    })
    this.writing = written.catch(() => {})
    return written
  }

  async close(): Promise<void> {
    await this.writing
    this.takeUp(null)
    this.announce()
  }

  status = (): Status => ({
    document: this.current?.describe() ?? null,
    job: this.job?.progress ?? null,
    revision: this.revision,
    generation: this.generation,
    error: this.error,
  })

  run: EngineApi['run'] = ({ keep, passes, overrideOptnone }) => {
    const refusal = this.document.cannotOptimize()
    if (refusal) throw new Error(refusal)
    this.restart(this.document.plan(keep, findPasses(passes), overrideOptnone))
  }

  replaceUses: EngineApi['replaceUses'] = async ({ at, target, replacement }) => {
    const { document, generation } = this
    const accept = await inSlices(
      document.whatIf(at, target, replacement),
      () => document === this.current && generation === this.generation,
    )
    if (!accept) throw new Error('The steps changed meanwhile, so nothing was replaced.')
    const { step, rerun } = accept.result()
    this.restart(rerun)
    return { function: at.function, step, rewrite: null }
  }

  cancel = (): void => {
    if (this.job?.stop) return this.job.stop.abort(new Error('Cancelled.'))
    this.current?.stopImport()
    this.job = null
    this.announce()
  }

  /** Every call that the page can make. */
  readonly calls: EngineApi = {
    ...documentQueries(
      () => this.document,
      () => this.job !== null,
    ),
    ...readingHandlers({
      document: () => this.document,
      generation: () => this.generation,
      isBusy: () => this.job !== null,
      announce: () => this.announce(),
    }),
    ...reportHandlers({ document: () => this.document, generation: () => this.generation }),
    ...this.changes.calls,
    ...this.recorded.calls,
    ...this.runs.calls,
    ...this.verdicts.calls,
    status: this.status,
    run: this.run,
    replaceUses: this.replaceUses,
    cancel: this.cancel,
  }

  private get document(): Document {
    if (!this.current) throw new Error('No file is open.')
    return this.current
  }

  private begin(document: Document): void {
    this.takeUp(document)
    const work = document.firstWork(findPasses(DEFAULT_PIPELINE))
    if (work) return this.restart(work)
    this.error = null
    this.announce(true)
  }

  private takeUp(document: Document | null, job: Job | null = null): void {
    const old = this.current
    this.setJob(job)
    this.current = document
    this.changes.reset()
    this.runs.end()
    this.verdicts.reset()
    old?.close()
  }

  /** Starts the work that follows steps that were discarded. */
  private restart(work: Work): void {
    this.runs.end()
    this.verdicts.reset()
    this.generation++
    this.error = null
    this.start(work).catch((error: unknown) => this.fail(error))
  }

  /** Shows an error above the document. */
  fail(error: unknown): void {
    this.error = messageOf(error)
    this.announce()
  }

  private setJob(job: Job | null): void {
    if (this.job !== job) this.job?.stop?.abort(new Error('Cancelled.'))
    this.job = job
  }

  /** A job that waits on a tool. It starts once any other has ended or, with `now`, in its place. */
  private async runTask<Result>(work: (task: Task) => Promise<Result>, now = false): Promise<Result> {
    if (now) await this.writing
    else while (this.job) await this.job.ended
    const stop = new AbortController()
    const job: Job = { progress: { label: 'Starting', done: 0, total: 1 }, ended: Promise.resolve(), stop }
    this.setJob(job)
    const onProgress = (progress: Progress): void => {
      job.progress = progress
      this.announce()
    }
    const outcome = work({ signal: stop.signal, scratch: this.options.scratch, onProgress }).finally(() => {
      if (this.job === job) this.job = null
      this.announce()
    })
    job.ended = outcome.catch(() => {})
    this.announce()
    return outcome
  }

  private write(work: Work): Promise<void> {
    const written = this.writing.then(async () => {
      while (this.job) await this.job.ended
      if (!(await this.start(work))) throw new Error('Cancelled; nothing was written.')
    })
    this.writing = written.catch(() => {})
    return written
  }

  /** Takes the place of any other job. Gives whether it ran to its end. */
  private start(work: Work): Promise<boolean> {
    const job: Job = { progress: { label: 'Starting', done: 0, total: 1 }, ended: Promise.resolve() }
    this.setJob(job)
    let announced = performance.now()
    const outcome = inSlices(work, (progress) => {
      if (this.job !== job) return false
      job.progress = progress ?? job.progress
      if (performance.now() - announced > ANNOUNCE_MS) {
        this.announce()
        announced = performance.now()
      }
      return true
    }).finally(() => {
      if (this.job === job) this.cancel()
    })
    job.ended = outcome.catch(() => {})
    this.announce()
    return outcome.then(Boolean)
  }

  /** With `discard`, what the page holds for a step is out of date. */
  private announce(discard = false): void {
    if (discard) this.generation++
    this.revision++
    // Built-in work can stop after any slice, but what a tool tells adds up only at its end.
    if (!this.job || (!this.job.stop && performance.now() > this.nextCheckpoint)) {
      this.current?.checkpoint()
      this.nextCheckpoint = performance.now() + CHECKPOINT_MS
    }
    this.options.onKeepsake?.(this.current?.keepsake() ?? null)
    this.options.onStatus(this.status())
  }
}
