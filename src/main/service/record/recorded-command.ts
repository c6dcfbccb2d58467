/** A recording of a command, and what can be added to it or got from it by running that command again. */
import { basename } from 'node:path'
import { MADE_ELSEWHERE, type Command, type CommandFacts } from '../../../shared/model/recording'
import { commandText, visible } from '../../llvm/command'
import type { Dump } from '../../llvm/log/dump'
import { DRIVERS } from '../../llvm/toolchain'
import { moduleFlags } from '../../llvm/trace/flags'
import type { Recording } from '../../store/recording'
import { FIRST } from '../../store/schema'
import { Untrusted } from '../errors'
import { moduleText } from '../history/module-text'
import { everySoOften, finish, type Task } from '../work'
import { Compilation, toolKind } from './compilation'
import { textOf, type Functions } from './dumps'
import { fill } from './fill'
import { placesOf, shownStep, wayToModule } from './module-at'
import { changedSince, isOwn, readOrigin, requireSameInputs, type Origin } from './origin'
import { retrace } from './retrace'

const shellText = ({ words, folder }: Command): string => `${commandText(['cd', folder])} && ${commandText(words)}`

export class RecordedCommand {
  constructor(
    readonly recording: Recording,
    readonly origin: Origin,
    public trusted: boolean,
  ) {}

  /** Null for the built-in passes and for a log. `trust` is the user's consent to run it. */
  static of(recording: Recording, trust = false): RecordedCommand | null {
    const origin = readOrigin(recording.read)
    return origin && new RecordedCommand(recording, origin, trust || isOwn(origin))
  }

  facts(): Omit<CommandFacts, 'pipeline'> {
    const { words, folder, tool, fetched, hasRemarks, outcome, messages } = this.origin
    const { trusted } = this
    return { command: commandText(words), folder, tool: tool.title, trusted, fetched, hasRemarks, outcome, messages }
  }

  save(): void {
    this.recording.write.setCommand(FIRST, JSON.stringify(this.origin))
  }

  lacks(functions: Functions, remarks = false): boolean {
    return this.missing(functions)?.length !== 0 || (remarks && !this.origin.hasRemarks)
  }

  /** Those of them that are not yet there; null if that is all the rest, which needs no filter. */
  private missing(functions: Functions): Functions {
    const { fetched } = this.origin
    if (!fetched) return []
    const there = new Set(fetched)
    const wanted = functions && new Set(functions)
    const isAll = !wanted || this.recording.read.definitions().every(({ name }) => wanted.has(name) || there.has(name))
    const missing = wanted && [...wanted].filter((name) => !there.has(name))
    return isAll && missing?.length !== 0 ? null : missing
  }

  /** Gets the dumps of these functions or, with null, of all; and with `remarks`, those. It needs an outline. */
  async fetch(functions: Functions, task: Task, remarks = false): Promise<void> {
    if (!this.lacks(functions, remarks)) return
    await this.rerun(task, (compilation) => this.fetchWith(compilation, functions, task, remarks))
  }

  /** Remarks come with any dumps where they can. */
  async fetchWith(compilation: Compilation, asked: Functions, task: Task, remarks: boolean): Promise<void> {
    const { origin } = this
    const together = compilation.driver.remarksAreFree && !origin.hasRemarks
    if (this.lacks(asked)) await fill(this, compilation, { functions: this.missing(asked), remarks: together }, task)
    this.save()
    if (remarks && !origin.hasRemarks) await fill(this, compilation, { functions: [], remarks }, task)
    this.save()
  }

  /** The whole module after a step. The command is run again unless the recording has it. */
  async moduleAt(asked: number, task: Task): Promise<Buffer> {
    const { read } = this.recording
    const shown = shownStep(read, asked)
    if (read.isWhole(shown)) return finish(moduleText(read, shown))
    if (!wayToModule(read, this.origin, asked))
      throw new Error(
        `step ${asked} is in machine code, which has no module of LLVM IR; the last step on IR is ${read.lastIrStep()}`,
      )
    const texts: Buffer[] = []
    await this.fetchModules([shown], task, (_, text) => texts.push(text))
    if (texts.length > 0) return texts[0]
    throw new Error(`${this.origin.tool.title} prints no module after step ${asked}; try the next step`)
  }

  /** In one run of the command, the whole module after each of the steps where the tool prints one. */
  fetchModules(steps: readonly number[], task: Task, onModule: (step: number, text: Buffer) => void): Promise<void> {
    const left = new Set(steps)
    const last = Math.max(...steps)
    const label = steps.length > 1 ? 'Fetching modules' : 'Fetching the module'
    const showProgress = everySoOften((id: number) => task.onProgress({ label, done: Math.min(id, last), total: last }))
    const take = (id: number, dump: Dump | null): boolean => {
      showProgress(id)
      if (left.delete(id) && dump?.kind === 'module') onModule(id, textOf(dump))
      return left.size === 0
    }
    const places = placesOf(this.recording.read, this.origin, steps)
    return this.rerun(task, (compilation) => {
      const { tool, hasDumpFolder } = compilation
      const wanted = places.length > 0 ? moduleFlags(tool.features, places, hasDumpFolder) : { llvm: [] }
      return retrace(this, compilation, wanted, { restart: take, step: (id, _, dump) => take(id, dump) })
    })
  }

  /** For a shell. Null for an input and for machine code. */
  commandFor(step: number): string | null {
    const way = wayToModule(this.recording.read, this.origin, step)
    if (!way || way.flags.length === 0) return null
    const { words, folder, stdin } = this.origin
    const launch = DRIVERS[toolKind(words[0])].withFlags({ words, folder }, { llvm: way.flags })
    const notes = [...(stdin === null ? [] : ['it reads standard input']), ...way.notes].join('; ')
    return shellText(launch) + (notes && `  # ${notes.replace(/\p{Cc}/gu, ' ')}`)
  }

  requireTrust(): void {
    if (this.trusted) return
    const command = visible(shellText(this.origin))
    throw new Untrusted(`${MADE_ELSEWHERE} or by an earlier irscope, and its command must be run again:\n  ${command}`)
  }

  /** Refuses unless the command is trusted, and its tool and inputs are as they were. */
  async rerun<Result>(task: Task, work: (compilation: Compilation) => Promise<Result>): Promise<Result> {
    const { origin } = this
    this.requireTrust()
    requireSameInputs(origin)
    return Compilation.use(origin, task, (compilation) => {
      if (compilation.tool.hash !== origin.tool.hash) throw changedSince(`${basename(origin.words[0])} has changed`)
      if (origin.stdin !== null) compilation.stdin = Buffer.from(origin.stdin, 'base64')
      return work(compilation)
    })
  }
}
