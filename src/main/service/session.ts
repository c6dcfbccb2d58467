import type { EngineApi, ReportOptions } from '../../shared/api'
import { messageOf } from '../../shared/message-of'
import type { Status } from '../../shared/model/timeline'
import { DEFAULT_PIPELINE, findPasses } from '../passes/table'
import { ChangeQueries } from './diff/queries'
import { Document } from './document'
import { JobSlot } from './job-slot'
import { documentQueries } from './queries'
import { RecordingController } from './record/controller'
import { readingHandlers } from './reading/calls'
import type { Keepsake } from './recovery'
import { reportHandlers } from './report/calls'
import { writeReport, type PdfPrinter } from './report/make'
import { RunQueries } from './run/queries'
import { VerdictQueries } from './verdicts/queries'
import { inSlices, type Work } from './work'

export interface SessionOptions {
  /** An existing folder for private files. */
  scratch: string
  onStatus(status: Status): void
  /** Comes before each status, with what `takeOver` would need. */
  onKeepsake?(keepsake: Keepsake | null): void
}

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
      this.takeUp(document)
      this.error = null
      this.announce(true)
    },
    runTask: (work, now) => (now ? this.writing.then(() => this.job.startTask(work)) : this.job.queueTask(work)),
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
    isBusy: () => this.job.isBusy,
    showRuns: (lives) => this.runs.replace(lives),
  })
  private current: Document | null = null
  private readonly job = new JobSlot({
    scratch: () => this.options.scratch,
    announce: () => this.announce(),
    stopped: () => this.current?.stopImport(),
  })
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
    if (!keepsake) return null
    const recover = async (): Promise<Document | null> =>
      Document.resume(keepsake) ?? (path === keepsake.path ? Document.reopen(keepsake, this.options.scratch) : null)
    const document = await recover().catch(() => null)
    if (!document) return null
    this.begin(document)
    return document.describe().id === keepsake.id ? 'resumed' : 'reopened'
  }

  /** Opens a second file or recording, to compare with. */
  openOther(path: string): Promise<void> {
    return this.changes.openOther(path, this.options.scratch)
  }

  /** It waits for the job, so that the recording is complete unless that was cancelled. */
  saveAs(path: string, force = false): Promise<void> {
    const work = this.document.saveAs(path, force)
    return this.write(async () => {
      if (!(await this.job.queue(work))) throw new Error('Cancelled; nothing was written.')
    })
  }

  exportReport(path: string, options: ReportOptions, printPdf: PdfPrinter): Promise<void> {
    const { document } = this
    const destination = { path, input: document.path }
    return this.write(() =>
      this.job.queueTask((task) => writeReport(document, options, destination, { ...task, printPdf })),
    )
  }

  async close(): Promise<void> {
    await this.writing
    this.job.drop()
    this.takeUp(null)
    this.announce()
    await this.verdicts.ended
  }

  status = (): Status => ({
    document: this.current?.describe() ?? null,
    job: this.job.progress,
    revision: this.revision,
    generation: this.generation,
    error: this.error,
  })

  run: EngineApi['run'] = ({ keep, passes, overrideOptnone }) => {
    const refusal = this.document.stages.refusal()
    if (refusal) throw new Error(refusal)
    this.rerun(this.document.stages.plan(keep, findPasses(passes), overrideOptnone))
  }

  replaceUses: EngineApi['replaceUses'] = async ({ at, target, replacement }) => {
    const { document, generation } = this
    const accept = await inSlices(
      document.stages.whatIf(at, target, replacement),
      () => document === this.current && generation === this.generation,
    )
    if (!accept) throw new Error('The steps changed meanwhile, so nothing was replaced.')
    const { step, rerun } = accept.result()
    this.rerun(rerun)
    return { function: at.function, step, rewrite: null }
  }

  cancel = (): void => this.job.cancel()

  /** Every call that the page can make. */
  readonly calls: EngineApi = {
    ...documentQueries(
      () => this.document,
      () => this.job.isBusy,
    ),
    ...readingHandlers({
      document: () => this.document,
      generation: () => this.generation,
      isBusy: () => this.job.isBusy,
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
    this.job.drop()
    this.takeUp(document)
    const work = document.firstWork(findPasses(DEFAULT_PIPELINE))
    if (work) return this.restart(work)
    this.error = null
    this.announce(true)
  }

  private takeUp(document: Document | null): void {
    const old = this.current
    this.current = document
    this.changes.reset()
    this.runs.end()
    this.verdicts.reset()
    old?.close()
  }

  private rerun(work: Work): void {
    this.document.isRerun = true
    this.restart(work)
  }

  /** Starts the work that follows steps that were discarded. */
  private restart(work: Work): void {
    this.runs.end()
    this.verdicts.reset()
    this.generation++
    this.error = null
    this.job.start(work).catch((error: unknown) => this.fail(error))
  }

  /** Shows an error above the document. */
  fail(error: unknown): void {
    this.error = messageOf(error)
    this.announce()
  }

  /** Saves and exports go in turn, and the document stays open until they are done. */
  private write(work: () => Promise<unknown>): Promise<void> {
    const written = this.writing.then(async () => void (await work()))
    this.writing = written.catch(() => {})
    return written
  }

  /** With `discard`, what the page holds for a step is out of date. */
  private announce(discard = false): void {
    if (discard) this.generation++
    this.revision++
    if (!this.job.isBusy || (this.job.canCheckpoint && performance.now() > this.nextCheckpoint)) {
      this.current?.checkpoint()
      this.nextCheckpoint = performance.now() + CHECKPOINT_MS
    }
    this.options.onKeepsake?.(this.current?.keepsake() ?? null)
    this.options.onStatus(this.status())
  }
}
