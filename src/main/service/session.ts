import type { EngineApi, Position, ReportOptions } from '../../shared/api'
import type { Status } from '../../shared/timeline'
import { DEFAULT_PIPELINE, findPasses, PASSES } from '../passes/table'
import { ChangeQueries } from './diff/queries'
import { Document } from './document'
import { messageOf } from './errors'
import { findBreak } from './history/breakpoints'
import type { History } from './history/history'
import { callGraph, flowGraph, frames, inspect, metadataGraph, typeGraph, useDefGraph } from './inspect'
import type { Task } from './record/compilation'
import { RecordingController } from './record/controller'
import { readingHandlers } from './reading/calls'
import { writeReport } from './report'
import { RunQueries } from './run/queries'
import type { View } from './view'
import { inSlices, type Progress, type Work } from './work'

export interface SessionOptions {
  /** An existing folder for private files. */
  scratch: string
  onStatus(status: Status): void
}

interface Job {
  progress: Progress
  ended: Promise<unknown>
  /** Of a job that runs a tool. It stays the job until that has ended and what came is stored. */
  stop?: AbortController
}

/** How often a job tells its progress, and so how often the page fetches its lists again. */
const ANNOUNCE_MS = 200

/** One window's document, and the one job that works on it while queries are answered. */
export class Session implements EngineApi {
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
  private readonly reading = readingHandlers({
    document: () => this.document,
    generation: () => this.generation,
    isBusy: () => this.job !== null,
    announce: () => this.announce(),
  })
  private readonly runs = new RunQueries(
    () => this.document,
    (step) => this.recorded.moduleAt(step),
  )
  private current: Document | null = null
  private job: Job | null = null
  /** The save or export that the user last asked for. */
  private writing: Promise<unknown> = Promise.resolve()
  private revision = 0
  private generation = 0
  private error: string | null = null

  constructor(private readonly options: SessionOptions) {}

  /** A file that does not open leaves the old one, and says why in the status. */
  async open(path: string): Promise<void> {
    try {
      const document = await Document.open(path, this.options.scratch)
      await this.writing
      this.takeUp(document)
      const work = document.firstWork(findPasses(DEFAULT_PIPELINE))
      if (work) return this.restart(work)
      this.generation++
      this.error = null
    } catch (error) {
      this.error = messageOf(error)
    }
    this.announce()
  }

  /** Opens a second file or recording, to compare with. */
  openOther(path: string): Promise<void> {
    return this.changes.openOther(path, this.options.scratch)
  }

  /** It waits for the job, so that the recording is complete unless that was cancelled. */
  saveAs(path: string): Promise<void> {
    return this.write(this.document.saveAs(path))
  }

  exportReport(path: string, { functions }: ReportOptions): Promise<void> {
    const { document } = this
    function* work(): Work {
      yield* document.load()
      yield* writeReport(document.history, functions, { path, input: document.path })
    }
    return this.write(work())
  }

  async close(): Promise<void> {
    await this.writing
    this.takeUp(null)
  }

  status = (): Status => ({
    document: this.current?.describe() ?? null,
    job: this.job?.progress ?? null,
    revision: this.revision,
    generation: this.generation,
    error: this.error,
  })

  passes: Api['passes'] = () => ({
    passes: PASSES.map(({ name, summary, rules }) => ({
      name,
      summary,
      rules: Object.entries(rules).map(([name, summary]) => ({ name, summary })),
    })),
    defaultPipeline: [...DEFAULT_PIPELINE],
  })

  functions: Api['functions'] = ({ filter, order = 'file', offset, limit }) => {
    const names = this.document.reading.functionNames(filter, order, this.job !== null)
    return { total: names.length, rows: this.history.functionRows(names.slice(offset, offset + limit)) }
  }

  functionIndex: Api['functionIndex'] = ({ filter, order = 'file', name }) => {
    const index = this.document.reading.functionNames(filter, order, this.job !== null).indexOf(name)
    return index < 0 ? null : index
  }

  timeline: Api['timeline'] = (query) => this.history.timeline(query.function)
  stepTree: Api['stepTree'] = (query) => this.document.steps.page(query, query.offset, query.limit)
  revealStep: Api['revealStep'] = (query) => this.document.steps.reveal(query, query.step)
  nextStep: Api['nextStep'] = (query) =>
    this.document.steps.next(query, query.step, query.direction === 'forward', query.eventful)
  lastFailure: Api['lastFailure'] = () => this.document.steps.lastFailure()
  sizeChart: Api['sizeChart'] = (query) => this.document.steps.chart(query.function, query.points)
  remarks: Api['remarks'] = (query) => this.document.steps.remarks(query.function, query.step, query.filter, query)
  rewrites: Api['rewrites'] = (query) => this.history.rewrites(query.function, query.step, query.offset, query.limit)
  rewrite: Api['rewrite'] = (at) => this.history.rewrite(at)
  problems: Api['problems'] = ({ offset, limit }) => this.history.read.problems(offset, limit)
  code: Api['code'] = (at) => this.document.code(at)
  findBreak: Api['findBreak'] = ({ from, breakpoints, direction }) =>
    findBreak(this.history, from, breakpoints, direction)

  demangle = this.reading.demangle
  prepareModule = this.reading.prepareModule
  describe = this.reading.describe
  source = this.reading.source
  definition = this.reading.definition
  uses = this.reading.uses
  findText = this.reading.findText
  locate = this.reading.locate
  symbols = this.reading.symbols
  overview = this.reading.overview
  notes = this.reading.notes
  addNote = this.reading.addNote
  editNote = this.reading.editNote
  removeNote = this.reading.removeNote

  diff = this.changes.calls.diff
  diffModules = this.changes.calls.diffModules
  diffPart = this.changes.calls.diffPart
  follow = this.changes.calls.follow
  life = this.changes.calls.life
  touches = this.changes.calls.touches
  searchTimeline = this.changes.calls.searchTimeline
  sourceMap = this.changes.calls.sourceMap
  sourceText = this.changes.calls.sourceText
  sourceLives = this.changes.calls.sourceLives
  otherRun = this.changes.calls.otherRun
  closeOtherRun = this.changes.calls.closeOtherRun
  compareRuns = this.changes.calls.compareRuns
  alignRuns = this.changes.calls.alignRuns

  tools = this.recorded.calls.tools
  recordPipeline = this.recorded.calls.recordPipeline
  recordedCommand = this.recorded.calls.recordedCommand
  fetchFunctions = this.recorded.calls.fetchFunctions
  fetchRemarks = this.recorded.calls.fetchRemarks
  commandForStep = this.recorded.calls.commandForStep

  runSignature = this.runs.calls.runSignature
  runStart = this.runs.calls.runStart
  runEnd = this.runs.calls.runEnd
  runMove = this.runs.calls.runMove
  runPause = this.runs.calls.runPause
  runPoints = this.runs.calls.runPoints
  runSupply = this.runs.calls.runSupply
  runState = this.runs.calls.runState
  runView = this.runs.calls.runView
  runTrail = this.runs.calls.runTrail
  runBlame = this.runs.calls.runBlame
  runMemory = this.runs.calls.runMemory
  runGlobal = this.runs.calls.runGlobal

  inspect: Api['inspect'] = ({ at, target }) => (this.document.views.exist(at) ? inspect(this.view(at), target) : null)
  frames: Api['frames'] = (at) => frames(this.view(at))
  flowGraph: Api['flowGraph'] = (query) => flowGraph(this.view(query.at), query)
  useDefGraph: Api['useDefGraph'] = (query) => useDefGraph(this.view(query.at), query)
  typeGraph: Api['typeGraph'] = (query) => typeGraph(this.view(query.at), query)
  callGraph: Api['callGraph'] = (query) => callGraph(this.view(query.at), query)
  metadataGraph: Api['metadataGraph'] = (query) => metadataGraph(this.view(query.at), query)

  run: Api['run'] = ({ keep, passes, overrideOptnone }) => {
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

  private get document(): Document {
    if (!this.current) throw new Error('No file is open.')
    return this.current
  }

  private get history(): History {
    return this.document.history
  }

  private view(at: Position): View {
    return this.document.views.at(at)
  }

  private takeUp(document: Document | null, job: Job | null = null): void {
    const old = this.current
    this.setJob(job)
    this.current = document
    this.changes.reset()
    this.runs.end()
    old?.close()
  }

  /** Starts the work that follows steps that were discarded. */
  private restart(work: Work): void {
    this.runs.end()
    this.generation++
    this.error = null
    this.start(work).catch((error: unknown) => this.fail(error))
  }

  private fail(error: unknown): void {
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
    this.options.onStatus(this.status())
  }
}

/** The calls as a session answers them: at once. */
type Api = { [Name in keyof EngineApi]: (...args: Parameters<EngineApi[Name]>) => Awaited<ReturnType<EngineApi[Name]>> }
