/** Runs the user's command, and records its passes. */
import { existsSync, realpathSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { addAbortSignal } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { messageOf } from '../../../shared/message-of'
import type { Command } from '../../../shared/model/recording'
import type { ToolJob } from '../../llvm/drivers/driver'
import { splitModule } from '../../llvm/log/split'
import { run, type Ended } from '../../llvm/process'
import type { Recording } from '../../store/recording'
import { noSuchFunction } from '../errors'
import { PipelineWriter } from '../import/pipeline-writer'
import type { Task } from '../work'
import { Compilation } from './compilation'
import { definedIn } from './dumps'
import { FirstTrace } from './first-trace'
import { hashFiles, isOwn, requireSameInputs, sign, type Origin } from './origin'
import { RecordedCommand } from './recorded-command'

export interface RecordingTask extends Task {
  /** Empty and new. */
  recording: Recording
  /** Those to dump. With none, a small module is recorded whole and a large one in outline. */
  functions: string[]
  /** Whether the command takes over our standard input, output and error. */
  attached: boolean
  /** Called once the recording has something to show. */
  onStart?(recorded: RecordedCommand): void
}

/** With `old`, the command has run before, and only its trace is wanted. */
type Options = RecordingTask & { old?: Origin }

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
/** A small crate that takes more has grown since: LTO links the standard library into it. */
const MOST_SMALL_STEPS = 20_000
const KEPT_MESSAGES = 200_000

interface FinishedCommand {
  recorded: RecordedCommand
  /** The command's; null if it was cancelled. */
  status: number | null
}

/** On the signal it keeps what came. */
export function record(command: Command, options: RecordingTask): Promise<FinishedCommand> {
  return Compilation.use(command, options, (compilation) => recordWith(compilation, options))
}

/** For a recording with no outline, makes one that has it, and these functions too. Its steps are numbered afresh. */
export async function recordAgain(
  old: RecordedCommand,
  options: Omit<RecordingTask, 'attached'>,
): Promise<FinishedCommand> {
  if (old.recording.notes.all().length > 0) {
    throw new Error(
      'this recording has only the steps of its functions, and with more its notes would lose their places; record the command again',
    )
  }
  const functions = [...new Set([...(old.origin.fetched ?? []), ...options.functions])]
  return old.rerun(options, (compilation) =>
    recordWith(compilation, { ...options, functions, attached: false, old: old.origin }),
  )
}

async function recordWith(compilation: Compilation, options: Options): Promise<FinishedCommand> {
  const { functions, recording, signal } = options
  const { driver, hasDumpFolder } = compilation
  const inputs = await readInputs(compilation, options)
  const limit = SMALL_BYTES[hasDumpFolder ? 'folder' : 'stream']
  const areSmall = [...inputs.values()].every((text) => text && text.length <= limit)
  const origin = originOf(compilation, areSmall && functions.length === 0 ? null : functions)
  // Whoever waits at a terminal for one function of a large module is spared the outline and remarks of all others.
  if (options.attached && hasDumpFolder && !areSmall && functions.length > 0) {
    origin.onlyStepsOf = functions
    origin.hasRemarks = false
  }
  const recorded = new RecordedCommand(recording, origin, true)
  const trace = new FirstTrace(recorded, options)

  const status = await runAndTrace(compilation, inputs, trace, origin, options)
  // Only its run has told all that rustc reads.
  if (driver.hasManyModules) origin.inputs = [...new Map([...dependenciesOf(compilation), ...origin.inputs])]
  // Consent to run someone else's command once does not make it one's own.
  if (!options.old || isOwn(options.old)) origin.signature = sign(origin)
  trace.finish(status)
  if (status === null || origin.onlyStepsOf) return { recorded, status }

  // Only now is the size of rustc's modules known, and the function in which a tool crashed.
  const isSmall = areSmall || (trace.inputBytes <= limit && recording.read.lastStep() <= MOST_SMALL_STEPS)
  const more = isSmall && functions.length === 0 ? null : trace.crashedIn
  try {
    if (recorded.lacks(more, isSmall)) requireSameInputs(origin)
    await recorded.fetchWith(compilation, more, options, isSmall)
  } catch (error) {
    const writer = new PipelineWriter(recording.write, recording.read)
    if (!signal.aborted) writer.notice(`Not all was recorded: ${messageOf(error)}`)
  }
  return { recorded, status: signal.aborted ? null : status }
}

/** Each job's module before any pass, or null where only its trace will tell. */
async function readInputs(compilation: Compilation, options: Options): Promise<Map<ToolJob, Buffer | null>> {
  const { driver, jobs, tool } = compilation
  if (!compilation.stdin && jobs.some((job) => job.source === '-')) {
    if (!options.attached) throw new Error('the command names no input file')
    compilation.stdin = await buffer(addAbortSignal(options.signal, process.stdin))
  }
  if (driver.hasManyModules) return new Map(jobs.map((job) => [job, null]))

  options.onProgress({ label: 'Reading the input', done: 0, total: 1 })
  const inputs = new Map<ToolJob, Buffer>()
  for (const job of jobs) {
    const text = await job.input({ stdin: compilation.stdin, version: tool.version, signal: options.signal })
    if (text) inputs.set(job, text)
  }
  if (inputs.size === 0) throw nothingRecorded(compilation, await runPlain(compilation, options))
  if (options.functions.length > 0 && !options.old) checkNames(options.functions, [...inputs.values()])
  return inputs
}

/** Where flags would show, the command runs untouched beside its trace. Sets the outcome, and gives the status. */
async function runAndTrace(
  compilation: Compilation,
  inputs: Map<ToolJob, Buffer | null>,
  trace: FirstTrace,
  origin: Origin,
  options: Options,
): Promise<number | null> {
  const wanted = { functions: origin.fetched, remarks: origin.hasRemarks, onlyStepsOf: origin.onlyStepsOf }
  // Beside all the dumps of a small module, a plain run costs next to nothing.
  const isOneRun = compilation.sameWithFlags && origin.fetched !== null && !options.old
  const plain = isOneRun || overwritesInput(compilation) ? null : runPlain(compilation, options)
  plain?.catch(() => {})
  let traced = 0
  let fault: unknown = null
  try {
    for (const [job, input] of inputs) {
      const followed = await (isOneRun
        ? compilation.traceItself(wanted, trace.sinkFor(input), options.attached ? 'inherit' : undefined)
        : compilation.trace(job, wanted, trace.sinkFor(input)))
      trace.endJob(followed)
      traced ||= followed.status
    }
  } catch (error) {
    fault = error
  }

  origin.messages = trace.messages().toString().slice(0, KEPT_MESSAGES)
  // The flags may be why a trace failed, and a fault in recording must not cost the user the command's output.
  const isDone = isOneRun && traced === 0 && !fault
  if (isDone && options.attached) process.stderr.write(trace.messages())
  const ended = isDone
    ? { status: 0, stderr: '' }
    : await (plain ?? runPlain(compilation, options)).catch((error: unknown) => {
        if (!options.signal.aborted || !trace.hasStarted) throw error
        return null
      })
  if (!ended || (fault && options.signal.aborted && trace.hasStarted)) {
    origin.outcome = 'cancelled'
    return null
  }
  if (fault) throw fault
  if (!trace.hasStarted)
    throw nothingRecorded(compilation, ended.status ? ended : { ...ended, stderr: origin.messages })
  origin.messages = ended.stderr.slice(0, KEPT_MESSAGES) || origin.messages
  origin.outcome = ended.status || traced ? 'failed' : 'finished'
  return (origin.status = ended.status)
}

function runPlain(
  { command, stdin }: Compilation,
  { signal, attached, old }: Options,
): Promise<Pick<Ended, 'status' | 'stderr'>> {
  if (old) return Promise.resolve({ status: old.status ?? 0, stderr: old.messages })
  return run({ ...command, input: stdin }, signal, attached ? { stdout: 'inherit', stderr: 'inherit' } : {})
}

/** Whether it may, as `opt a.ll -o a.ll` and `clang -S -emit-llvm a.ll` do, so that it must wait for its trace. */
function overwritesInput({ command: { words, folder }, jobs }: Compilation): boolean {
  const fileAt = (name: string): string => {
    const path = resolve(folder, name)
    return existsSync(path) ? realpathSync(path) : path
  }
  const files = words.map((word) => fileAt(word.replace(/^--?o=?/, '')))
  return jobs.some(
    ({ source }) =>
      files.filter((file) => file === fileAt(source)).length > 1 ||
      (words.includes('-emit-llvm') && /\.(?:ll|bc)$/.test(source)),
  )
}

function dependenciesOf({ jobs, command }: Compilation): Origin['inputs'] {
  return hashFiles(
    jobs.flatMap((job) => job.dependencies()),
    command.folder,
  )
}

function originOf(compilation: Compilation, fetched: string[] | null): Origin {
  return {
    ...compilation.command,
    stdin: compilation.stdin?.toString('base64') ?? null,
    signature: '',
    tool: compilation.tool,
    inputs: dependenciesOf(compilation),
    segments: [],
    fetched,
    onlyStepsOf: null,
    hasRemarks: compilation.driver.remarksAreFree,
    outcome: null,
    status: null,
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
