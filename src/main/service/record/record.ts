/** Runs the user's command, and records its passes. */
import { basename } from 'node:path'
import { buffer } from 'node:stream/consumers'
import type { Command } from '../../../shared/recording'
import type { Job } from '../../llvm/drivers/driver'
import { splitModule } from '../../llvm/log/split'
import { run, type Ended } from '../../llvm/process'
import type { Recording } from '../../store/recording'
import { messageOf, noSuchFunction } from '../errors'
import { PipelineWriter } from '../import/pipeline-writer'
import { Compilation, type Task } from './compilation'
import { definedIn } from './dumps'
import { FirstTrace } from './first-trace'
import { hashFiles, sign, type Origin } from './origin'
import { RecordedCommand } from './recorded-command'

export interface RecordOptions extends Task {
  /** Empty and new. */
  recording: Recording
  /** Those to dump. With none, a small module is recorded whole and a large one in outline. */
  functions: string[]
  /** Whether the command takes over our standard input, output and error. */
  attached: boolean
  /** Called once the recording has something to show. */
  onStart?(recorded: RecordedCommand): void
}

/** The command has run, but there is no recording. */
export class NothingRecorded extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message)
  }
}

/** Each dump walks the whole module. These are the sizes that take some seconds to dump in full. */
const SMALL_BYTES = { folder: 1_500_000, stream: 300_000 }
const KEPT_MESSAGES = 200_000

/** Gives the command's exit status. On the signal it keeps what came, and gives null. */
export async function record(
  command: Command,
  options: RecordOptions,
): Promise<{ recorded: RecordedCommand; status: number | null }> {
  return Compilation.use(command, options, async (compilation) => {
    const { driver, jobs, sameWithFlags } = compilation
    const { signal, attached, functions } = options
    if (jobs.some((job) => job.source === '-')) {
      if (!attached) throw new Error('the command names no input file')
      compilation.stdin = await buffer(process.stdin)
    }
    const runPlain = (): Promise<Ended> =>
      run({ ...compilation.command, input: compilation.stdin }, signal, attached ? ATTACHED : {})

    options.onProgress({ label: 'Reading the input', done: 0, total: 1 })
    const inputs = new Map<Job, Buffer | null>()
    for (const job of jobs) inputs.set(job, await job.input(compilation.stdin, signal))
    const texts = [...inputs.values()].filter((text) => text !== null)
    if (texts.length === 0 && !driver.hasManyModules) throw nothingRecorded(compilation, await runPlain())
    if (functions.length > 0 && texts.length > 0) checkNames(functions, texts)

    const limit = SMALL_BYTES[compilation.hasDumpFolder ? 'folder' : 'stream']
    const isWhole = functions.length === 0 && texts.length > 0 && texts.every((text) => text.length <= limit)
    const origin = originOf(compilation, isWhole ? null : functions)
    const recorded = new RecordedCommand(options.recording, origin, true)
    const trace = new FirstTrace(recorded, options)
    const wanted = { functions: origin.fetched, remarks: driver.remarksAreFree }
    // Beside all the dumps of a small module, a plain run of its own costs next to nothing.
    const plain = sameWithFlags && !isWhole ? null : runPlain()
    plain?.catch(() => {})
    let ended: Pick<Ended, 'status' | 'stderr'> | null = null
    try {
      let status = 0
      for (const [job, input] of inputs) {
        if (!input && !driver.hasManyModules) continue
        const sink = trace.sinkFor(input)
        const followed = await (plain
          ? compilation.trace(job, wanted, sink)
          : compilation.traceItself(wanted, sink, attached ? 'inherit' : undefined))
        trace.endJob(followed)
        status ||= followed.status
      }
      // The flags may be why it failed, so then the command's own run has the last word.
      if (!plain && status === 0 && attached) process.stderr.write(trace.messages())
      ended = await (plain ?? (status === 0 ? { status, stderr: '' } : runPlain()))
      origin.outcome = ended.status || status ? 'failed' : 'finished'
    } catch (error) {
      // A fault in recording must not cost the user the command's output.
      await plain?.catch(() => {})
      if (!signal.aborted || !trace.hasStarted) throw error
      origin.outcome = 'cancelled'
    }
    origin.messages = (ended?.stderr || trace.messages().toString()).slice(0, KEPT_MESSAGES)
    if (ended && !trace.hasStarted)
      throw nothingRecorded(compilation, ended.status === 0 ? { ...ended, stderr: origin.messages } : ended)
    if (driver.hasManyModules) origin.inputs = dependenciesOf(compilation)
    trace.finish(ended?.status ?? null)

    const { read, write } = options.recording
    const isSmall = isWhole || (functions.length === 0 && trace.inputBytes <= limit)
    try {
      if (ended && isSmall) await recorded.fetchWith(compilation, null, options)
      else if (ended) await recorded.fetchWith(compilation, trace.crashedIn, options)
      if (ended && trace.inputBytes <= limit) await recorded.fetchRemarksWith(compilation, options)
    } catch (error) {
      if (!signal.aborted) new PipelineWriter(write, read).notice(`Not all was recorded: ${messageOf(error)}`)
    }
    return { recorded, status: ended?.status ?? null }
  })
}

const ATTACHED = { stdout: 'inherit', stderr: 'inherit' } as const

function dependenciesOf({ jobs, command }: Compilation): Origin['inputs'] {
  return hashFiles(
    jobs.flatMap((job) => job.dependencies()),
    command.folder,
  )
}

function originOf(compilation: Compilation, fetched: string[] | null): Origin {
  const signed = { ...compilation.command, stdin: compilation.stdin?.toString('base64') ?? null }
  return {
    ...signed,
    signature: sign(signed),
    tool: compilation.tool,
    inputs: dependenciesOf(compilation),
    segments: [],
    fetched,
    hasRemarks: compilation.driver.remarksAreFree,
    outcome: null,
    messages: '',
  }
}

/** Passes name what they split off after its function, as in `f.cold.1`. */
function checkNames(functions: string[], inputs: Buffer[]): void {
  const known = new Set(inputs.flatMap((input) => definedIn(splitModule(input))))
  const unknown = functions.find((name) => !known.has(name) && !known.has(name.split('.')[0]))
  if (unknown !== undefined) throw noSuchFunction(unknown, known)
}

function nothingRecorded({ command }: Compilation, { status, stderr }: Pick<Ended, 'status' | 'stderr'>): Error {
  const what = status === 0 ? 'ran no pass of LLVM' : 'failed before its first pass'
  const message = `nothing was recorded: ${basename(command.words[0])} ${what}\n${stderr}`
  return new NothingRecorded(message.trimEnd(), status)
}
