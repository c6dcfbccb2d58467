import { randomUUID } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Position } from '../../shared/api'
import type { Code } from '../../shared/model/code'
import type { CommandFacts } from '../../shared/model/recording'
import type { OpenDocument } from '../../shared/model/timeline'
import type { Pass } from '../passes/pass'
import { isRecording } from '../store/identify'
import { Recording } from '../store/recording'
import { printFunction } from '../text/printer/function'
import { Printer } from '../text/printer/printer'
import { Recorder } from './built-in/recorder'
import { Stages } from './built-in/stages'
import { savedNotesIn, stampOf } from './destination'
import { attemptTo } from './errors'
import { History } from './history/history'
import { StepQueries } from './history/step-queries'
import { Views } from './history/views'
import { LogImport } from './import/import-log'
import { isLog } from './import/is-log'
import { IrFile } from './ir-file'
import { Notes } from './notes'
import { Replacement } from './output'
import { diagnose } from './problems'
import { Reading } from './reading/reading'
import { isUnchanged, type Keepsake } from './recovery'
import { copyRecording } from './saved'
import { inSlices, type Work } from './work'

/** An open file: its private recording, and the work that fills it. */
export class Document {
  readonly history: History
  readonly views: Views
  readonly steps: StepQueries
  readonly reading: Reading
  readonly notes: Notes
  readonly stages: Stages
  /** Whether `path` is a recording, which saving may replace. */
  readonly isRecording: boolean = false
  /** What an installed `opt` ran on the file at `path`, if that made the steps. */
  toolPipeline: CommandFacts['pipeline'] = null
  /** Whether the steps are other than those that opening the file gives. */
  isRerun = false
  private stamp: string | null = null
  private readonly id = randomUUID()
  private savedAs: string | null = null
  private hasCheckpoint = false
  /** What is left to do to record the input. It outlives a cancelled job. */
  private loading: Work | null = null
  private log: LogImport | null = null
  private loadError: unknown = null
  /** The input, until it is recorded. */
  private bytes: Buffer | null = null

  private constructor(
    readonly path: string,
    private readonly privatePath: string,
    readonly recording: Recording,
  ) {
    this.stages = new Stages(recording, this)
    this.history = new History(recording.read, (part) => this.stages.untouched?.recordInputOf(part))
    this.reading = new Reading(this.history, () => this.source())
    this.notes = new Notes(recording.notes, this.history)
    this.steps = new StepQueries(this.history)
    this.views = new Views(this.history, () => this.stages.untouched?.module ?? null)
  }

  /** With an empty recording, which must have a run before it is shown. Its private files go in `scratch`. */
  static blank(path: string, scratch: string): Document {
    const privatePath = privatePathIn(scratch)
    return new Document(path, privatePath, Recording.create(privatePath, path))
  }

  /** Returns as soon as the functions are listed, or a log has given its first steps. `load` does the rest. */
  static async open(path: string, scratch: string): Promise<Document> {
    const stamp = stampOf(path)
    const isSaved = attemptTo(`read ${path}`, () => isRecording(path))
    const document = isSaved ? Document.copyOf(path, scratch) : Document.blank(path, scratch)
    document.stamp = stamp
    try {
      if (!isSaved) await (isLog(path) ? document.startImport() : document.startFile())
      document.describe()
      return document
    } catch (error) {
      document.close()
      throw error
    }
  }

  /** As a dead engine left it at its last checkpoint. */
  static resume(keepsake: Keepsake): Document | null {
    const { id, path, stamp, isRerun, isRecording, savedAs, toolPipeline, privatePath } = keepsake
    if (!privatePath || !existsSync(privatePath)) return null
    const document = new Document(path, privatePath, Recording.resume(privatePath, path))
    document.notes.restore(keepsake.notes, keepsake.savedNotes)
    return Object.assign(document, { id, stamp, isRerun, isRecording, savedAs, toolPipeline, hasCheckpoint: true })
  }

  /** The file afresh. Unsaved notes need the very steps that they were made on, or else it gives null. */
  static async reopen(keepsake: Keepsake, scratch: string): Promise<Document | null> {
    const { path, unsavedNotes, isRerun } = keepsake
    const hasSameSteps = !isRerun && isUnchanged(keepsake)
    if (unsavedNotes && !hasSameSteps) return null
    const document = await Document.open(path, scratch)
    if (!hasSameSteps) return document
    document.notes.restore(keepsake.notes, keepsake.savedNotes)
    return Object.assign(document, { savedAs: keepsake.savedAs })
  }

  private static copyOf(path: string, scratch: string): Document {
    const privatePath = privatePathIn(scratch)
    try {
      const recording = copyRecording(path, privatePath)
      return Object.assign(new Document(path, privatePath, recording), { savedAs: path, isRecording: true })
    } catch (error) {
      rmSync(privatePath, { force: true })
      throw error
    }
  }

  /** What is left to do once it is open: the built-in passes for a file of IR, and the rest of a log. */
  firstWork(passes: readonly Pass[]): Work | null {
    return this.stages.untouched ? this.stages.plan(0, passes, false) : this.loading && this.load()
  }

  /** Ends the reading of a log, and keeps the steps so far. */
  stopImport(): void {
    if (!this.log) return
    this.loading?.return()
    this.log.abandon()
    this.loading = this.log = null
  }

  describe(): OpenDocument {
    const { read } = this.recording
    const { firstFunction, notices } = read.module()
    const stages = read.stages()
    return {
      id: this.id,
      name: basename(this.path),
      path: this.path,
      unsavedNotes: this.notes.unsaved,
      savedAs: this.savedAs,
      pipeline: stages.map((stage) => stage.pass),
      overrideOptnone: stages.at(-1)?.overrideOptnone ?? false,
      cannotOptimize: this.stages.refusal(),
      notices,
      problemCount: read.problems(0, 0).total,
      firstFunction,
    }
  }

  /** Drops all that was worked out from steps, once they were discarded or filled in. */
  forget(): void {
    this.history.forget()
    this.views.forget()
    this.reading.forget()
  }

  /** Lets another engine carry on from here, once the whole input is recorded. */
  checkpoint(): void {
    if (this.loading || this.loadError) return
    this.recording.checkpoint()
    this.hasCheckpoint = true
  }

  keepsake(): Keepsake {
    const { id, path, stamp, isRerun, isRecording, savedAs, toolPipeline, notes } = this
    const privatePath = this.hasCheckpoint ? this.privatePath : null
    return {
      id,
      path,
      stamp,
      isRerun,
      isRecording,
      savedAs,
      toolPipeline,
      privatePath,
      notes: notes.table.all(),
      savedNotes: notes.saved,
      unsavedNotes: notes.unsaved,
    }
  }

  /** Only the parser knows what is missing or unreadable in a damaged module, so the text comes from there. */
  code(at: Position): Code {
    if (!this.recording.read.module().damaged) return this.history.snapshot(at).code
    const { module, body } = this.views.at(at)
    const printer = new Printer(module).noteTokens()
    printFunction(printer, body.global)
    return printer.takeCode()
  }

  /** The input as written. */
  source(): Buffer {
    return this.bytes ?? this.recording.read.source()
  }

  *load(): Work {
    try {
      for (let next; !this.loadError && this.loading && !(next = this.loading.next()).done;) yield next.value
    } catch (error) {
      this.loadError = error
    }
    // Half an input must never be optimised or saved.
    if (this.loadError) throw this.loadError
    this.loading = this.bytes = null
  }

  /** What others did to the notes of its own recording is kept. To lose any other notes, it needs `force`. */
  *saveAs(path: string, force = false): Work {
    yield* this.load()
    const { notes, recording } = this
    const stamp = stampOf(path)
    const inFile = savedNotesIn(path)
    const isOwn = inFile && path === this.savedAs && notes.table.hasInputOf(path)
    if (isOwn) notes.merge(inFile)
    const revises = inFile && (isOwn || notes.include(inFile)) ? stamp : undefined
    const destination = { path, kind: 'recording', input: this.isRecording ? null : this.path, revises, force } as const
    new Replacement(destination).fill((temporary) => recording.copyTo(temporary, path))
    if (path === this.path) Object.assign(this, { stamp: stampOf(path), isRerun: false })
    this.savedAs = path
    notes.saved = notes.table.all()
  }

  close(): void {
    if (this.log) this.loading?.return()
    this.recording.abandon()
    rmSync(this.privatePath, { force: true })
  }

  private async startFile(): Promise<void> {
    const file = await IrFile.read(this.path, { lazy: true })
    this.bytes = file.input.bytes
    this.stages.untouched = Recorder.start(this.recording.write, file)
    this.loading = recordInput(this.stages.untouched, file)
  }

  private async startImport(): Promise<void> {
    const log = (this.log = new LogImport(this.recording.write, this.path))
    this.loading = log.read(this.path)
    await inSlices(this.load(), () => !log.hasSteps)
  }
}

const privatePathIn = (scratch: string): string => join(scratch, `${randomUUID()}.irdb`)

function* recordInput(recorder: Recorder, file: IrFile): Work {
  yield* recorder.recordInput(file, yield* diagnose(file.parsed))
}
