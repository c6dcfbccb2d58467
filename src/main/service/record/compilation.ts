/** A command that is ready to be traced. */
import { statSync } from 'node:fs'
import type { Command, ToolKind } from '../../../shared/model/recording'
import { kindOf } from '../../llvm/command'
import type { Driver, TraceFlags, ToolJob } from '../../llvm/drivers/driver'
import type { Dump } from '../../llvm/log/dump'
import type { Launch } from '../../llvm/process'
import { DRIVERS, examineTool, type ToolFacts } from '../../llvm/toolchain'
import { findProgram } from '../../llvm/tools'
import { dumpFlags } from '../../llvm/trace/flags'
import { follow, type Followed } from '../../llvm/trace/follow'
import { MODULE, type TracedStep, type TraceListener } from '../../llvm/trace/reader'
import { withOwnFolder } from '../leftovers'
import type { Task } from '../work'

/** A dump is valid only during the call. */
export interface Sink {
  /** `key` names the same segment in every trace of the command. */
  segment(key: string, module: string, input: Dump | null): void
  step(step: TracedStep, dump: Dump | null): void
  message(line: string): void
}

/** The dumps of some functions or, with null, of all; or whatever the given options of LLVM print. */
export type Wanted = ({ functions: readonly string[] | null } | { llvm: string[]; toFolder?: boolean }) & {
  remarks?: boolean
  onlyStepsOf?: readonly string[] | null
}

export function toolKind(program: string): ToolKind {
  const kind = kindOf(program)
  if (kind) return kind
  throw new Error(`cannot record '${program}': the command must start with opt, llc, clang, clang++ or rustc`)
}

/** With the tool's absolute path, and less a compiler cache, under which nothing might be compiled. */
function locate({ words, folder }: Command): Command {
  const [name = '', ...args] = /(?:^|[\\/])s?ccache(?:\.exe)?$/.test(words[0]) ? words.slice(1) : words
  toolKind(name)
  if (!statSync(folder, { throwIfNoEntry: false })) throw new Error(`the command's folder ${folder} does not exist`)
  const program = findProgram(name, folder)
  if (!program) throw new Error(`cannot run ${name}: it is not installed, or not on the PATH`)
  return { words: [program, ...args], folder }
}

export class Compilation {
  stdin: Buffer | undefined

  private constructor(
    readonly command: Command,
    readonly driver: Driver,
    readonly tool: ToolFacts,
    readonly jobs: ToolJob[],
    readonly sameWithFlags: boolean,
    private readonly temporary: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Its temporary files last as long as `work` does. */
  static async use<Result>(
    given: Command,
    { scratch, signal }: Task,
    work: (compilation: Compilation) => Promise<Result>,
  ): Promise<Result> {
    const command = locate(given)
    const kind = toolKind(command.words[0])
    return withOwnFolder(scratch, 'run', async (temporary) => {
      const tool = await examineTool(kind, command, temporary, signal)
      const { jobs, sameWithFlags } = await DRIVERS[kind].jobs(command, temporary, signal)
      return work(new Compilation(command, DRIVERS[kind], tool, jobs, sameWithFlags, temporary, signal))
    })
  }

  /** Whether dumps can go to a folder, which is several times as fast. */
  get hasDumpFolder(): boolean {
    return this.tool.features.includes('dumpFolder') && !this.driver.hasManyModules
  }

  /** Runs a job, which writes only to the temporary folder. */
  trace(job: ToolJob, wanted: Wanted, sink: Sink): Promise<Followed> {
    return this.follow(job, (flags) => job.launch(flags), wanted, sink)
  }

  /** Runs the command itself, which must be the same with flags. */
  traceItself(wanted: Wanted, sink: Sink, stdout?: 'inherit'): Promise<Followed> {
    // clang writes a report there when it crashes.
    const command = { ...this.command, environment: { TMPDIR: this.temporary } }
    return this.follow(this.jobs[0], (flags) => this.driver.withFlags(command, flags), wanted, sink, stdout)
  }

  private follow(
    job: ToolJob,
    launch: (flags: TraceFlags) => Launch,
    wanted: Wanted,
    sink: Sink,
    stdout?: 'inherit',
  ): Promise<Followed> {
    const only = wanted.onlyStepsOf ?? null
    const canFilter = this.tool.features.includes('filteredFolder')
    const usesFolder = this.hasDumpFolder && ('llvm' in wanted ? !!wanted.toFolder : canFilter || !wanted.functions)
    const llvm = (folder: string): string[] =>
      'llvm' in wanted
        ? [...wanted.llvm, ...(usesFolder ? [`-ir-dump-directory=${folder}`] : [])]
        : dumpFlags(this.tool.features, wanted.functions, usesFolder ? folder : null)
    return follow({
      launch: (folder) => ({
        ...launch({ llvm: llvm(folder), outline: only ? 'codegen' : 'all', remarks: wanted.remarks }),
        input: this.stdin,
      }),
      listener: this.listenerFor(job, sink, only),
      byNumber: only !== null,
      temporary: this.temporary,
      signal: this.signal,
      usesFolder,
      stdout,
    })
  }

  /** Modules of one command come in no fixed order, so a segment is known by its module and its turn there. */
  private listenerFor(job: ToolJob, sink: Sink, only: readonly string[] | null): TraceListener {
    const twins = this.jobs.filter((each) => each.source === job.source)
    const own = (job.source === '-' ? '<stdin>' : job.source) + (twins.length > 1 ? ` (${twins.indexOf(job) + 1})` : '')
    const turns = new Map<string, number>()
    let isFiltered = false
    return {
      segment: ({ kind, module }, input) => {
        isFiltered = only !== null && kind === 'codegen'
        const name = this.driver.hasManyModules ? (module ?? own) : own
        const turn = (turns.get(`${kind} ${name}`) ?? 0) + 1
        turns.set(`${kind} ${name}`, turn)
        sink.segment(`${kind} ${turn} ${name}`, name, input)
      },
      step: (step, dump) => {
        if (!isFiltered || step.unit === MODULE || only?.includes(step.lastFunction ?? '')) sink.step(step, dump)
      },
      message: (line) => sink.message(line),
    }
  }
}
