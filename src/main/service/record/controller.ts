/** A window's recordings of real tools. */
import { tmpdir } from 'node:os'
import { resolve } from 'node:path'
import type { EngineApi } from '../../../shared/api'
import type { recordingCalls } from '../../../shared/api/recording'
import { symbolOf } from '../../../shared/display/names'
import type { Command, CommandFacts, Tool } from '../../../shared/model/recording'
import { listTools } from '../../llvm/toolchain'
import { Document } from '../document'
import { textAfter } from '../history/step-text'
import { writeText } from '../output'
import { finish, type Task } from '../work'
import { record, recordAgain, type RecordingTask } from './record'
import { RecordedCommand } from './recorded-command'

/** What it needs of the session. */
export interface RecordingHost {
  scratch(): string
  document(): Document
  isOpen(document: Document): boolean
  open(path: string): Promise<void>
  /** Puts a document in the place of the open one, and lets the job go on. */
  show(document: Document): void
  /** Runs work as the job, once any other has ended or, with `now`, in its place. */
  runTask<Result>(work: (task: Task) => Promise<Result>, now?: boolean): Promise<Result>
  /** With `discard`, what the page holds for a step is out of date. */
  announce(discard?: boolean): void
  fail(error: unknown): void
}

const SOURCE_FILE = /\.(?:ll|bc|rs|i|ii|c|cc|cpp|cxx|m|mm|cu)$/i

/** What a document is named after. */
function mainSourceOf({ words, folder }: Command): string {
  return resolve(folder, words.find((word, index) => SOURCE_FILE.test(word) && words[index - 1] !== '-o') ?? 'command')
}

export class RecordingController {
  private readonly known = new WeakMap<Document, RecordedCommand | null>()
  private tools: Tool[] = []

  constructor(private readonly host: RecordingHost) {}

  readonly calls: Pick<EngineApi, keyof typeof recordingCalls> = {
    tools: async () => (this.tools = await listTools()),
    recordedCommand: () => this.facts(),
    commandForStep: ({ step }) => this.command()?.commandFor(step) ?? null,

    recordPipeline: async (choice) => {
      const { path, isRecording, recording, toolPipeline } = this.host.document()
      if (!toolPipeline && (isRecording || recording.read.holdsDumps())) {
        throw new Error('A pipeline runs on a file of IR, and this is a recording or a log.')
      }
      if (!choice) return this.host.open(path)
      const { tool, pipeline } = choice
      const isListed = (): boolean => this.tools.some((each) => each.path === tool && each.kind === 'opt')
      if (!isListed()) await this.calls.tools()
      if (!isListed()) throw new Error(`${tool} is not an installed opt.`)
      const passes = 'level' in pipeline ? `default<${pipeline.level}>` : pipeline.passes
      if (/[/\\]/.test(passes)) throw new Error('To name a file in a pipeline, record it as a command.')
      // Some passes write files where they run.
      const words = [tool, `-passes=${passes}`, '-disable-output', resolve(path)]
      await this.start(path, choice, (options) => record({ words, folder: tmpdir() }, { ...options, functions: [] }))
    },

    fetchFunctions: (query) => {
      const names = ('names' in query ? query.names : this.host.document().history.names(query.filter)).map(symbolOf)
      return this.fetch(names, false)
    },
    fetchRemarks: () => this.fetch([], true),
  }

  /** That of the open document; null for the built-in passes and for a log. */
  command(): RecordedCommand | null {
    const document = this.host.document()
    if (!this.known.has(document)) this.known.set(document, RecordedCommand.of(document.recording))
    return this.known.get(document) ?? null
  }

  facts(): CommandFacts | null {
    const command = this.command()
    const pipeline = this.host.document().toolPipeline
    if (!command) return null
    const facts = command.facts()
    const symbols = new Set(facts.fetched)
    const names = symbols.size > 0 ? this.host.document().history.names('') : []
    return { ...facts, pipeline, fetched: facts.fetched && names.filter((name) => symbols.has(symbolOf(name))) }
  }

  /** The user has seen the open recording's command, and agreed to it. */
  trust(): void {
    const command = this.command()
    if (command) command.trusted = true
    this.host.announce()
  }

  /** Resolves once the recording is the open document. Until then, and if it fails before, the old one stays. */
  record(command: Command, functions: string[]): Promise<void> {
    return this.start(mainSourceOf(command), null, (options) => record(command, { ...options, functions }))
  }

  /** The whole module after a step, of any document. */
  moduleAt(step: number): Promise<Buffer> {
    const document = this.host.document()
    const command = this.command()
    return this.host.runTask(async (task) => {
      if (!this.host.isOpen(document)) throw new Error('Another file has been opened meanwhile.')
      if (command) return command.moduleAt(step, task)
      finish(document.load())
      return finish(textAfter(document.history, String(step)))
    })
  }

  async saveModule(path: string, step: number): Promise<void> {
    const input = this.host.document().path
    writeText({ path, input }, await this.moduleAt(step))
  }

  private start(
    path: string,
    pipeline: CommandFacts['pipeline'],
    make: (options: Omit<RecordingTask, 'functions'>) => Promise<unknown>,
  ): Promise<void> {
    const { host } = this
    const document = Document.blank(path, host.scratch())
    return new Promise((started, failed) => {
      const onStart = (recorded: RecordedCommand): void => {
        this.known.set(document, recorded)
        document.toolPipeline = pipeline
        host.show(document)
        started()
      }
      const { recording } = document
      const work = (task: Task): Promise<unknown> =>
        this.filling(document, task, (own) => make({ ...own, recording, attached: false, onStart }))
      host.runTask(work, true).catch((error: Error) => {
        if (!this.known.has(document)) {
          document.close()
          failed(error)
        } else if (this.host.isOpen(document)) host.fail(error)
      })
    })
  }

  /** A fetch that is cancelled has kept what came, and is no error. */
  private fetch(functions: string[], remarks: boolean): Promise<void> {
    const document = this.host.document()
    const command = this.command()
    if (!command)
      return Promise.reject(new Error('This was not recorded from a command, so there is nothing to fetch.'))
    if (command.origin.onlyStepsOf && command.lacks(functions, remarks)) {
      return this.start(mainSourceOf(command.origin), null, (options) =>
        recordAgain(command, { ...options, functions }),
      )
    }
    return this.host.runTask(async (task) => {
      if (!this.host.isOpen(document)) return
      await this.filling(document, task, (own) => command.fetch(functions, own, remarks)).catch((error: unknown) => {
        if (!task.signal.aborted) throw error
      })
    })
  }

  /** A fetch puts dumps among the steps that are there, so what was derived from those must go. */
  private async filling(document: Document, task: Task, work: (task: Task) => Promise<unknown>): Promise<void> {
    const forget = (): void => {
      if (this.host.isOpen(document)) document.forget()
    }
    try {
      await work({
        ...task,
        onProgress(progress) {
          forget()
          task.onProgress(progress)
        },
      })
    } finally {
      forget()
      if (this.host.isOpen(document)) this.host.announce(true)
    }
  }
}
