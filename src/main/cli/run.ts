import type { RunLimits } from '../../shared/api/run'
import { counted } from '../../shared/display/format'
import type { RunPlace, TrailStop } from '../../shared/model/run'
import { RecordingGiven } from '../service/input'
import { IrFile } from '../service/ir-file'
import { prepare, runToEnd, type Listener, type RunReport } from '../service/run/batch'
import { requireValid } from './diagnostics'
import { wholeNumber } from './options'
import { asTask } from './task'
import { Exit, say, tell, write, writeJson } from './terminal'

interface RunOptions {
  function?: string
  args?: string
  seed?: string
  maxSteps?: string
  maxMemory?: string
  maxDepth?: string
  trace?: boolean
  json?: boolean
  step?: string
  trust?: boolean
}

const DEEPEST_INDENT = 40

export async function run(path: string, words: string[], options: RunOptions): Promise<void> {
  const limits: RunLimits = {
    seed: wholeNumber('--seed', options.seed),
    steps: wholeNumber('--max-steps', options.maxSteps),
    memory: wholeNumber('--max-memory', options.maxMemory),
    depth: wholeNumber('--max-depth', options.maxDepth),
  }
  const { step } = options
  const file = await (step === undefined ? readFile(path) : readStep(path, step, options.trust))
  requireValid(file, 'run')
  const name = options.function ?? 'main'
  const machine = prepare(file.module, file.definition(name), options.args ?? '', limits, words)
  const listener: Listener = options.json
    ? { stdout() {}, stderr() {} }
    : { stdout: write, stderr: (bytes) => tell(bytes.toString()) }
  if (options.trace) listener.trace = traceLine
  const report = runToEnd(machine, listener)

  const blame =
    step === undefined ? null : (await import('../service/run/recorded')).blameOutcome(path, step, name, machine)

  const hasEnded = report.outcome === 'returned' || report.outcome === 'exited'
  if (!hasEnded) process.exitCode = report.outcome === 'ub' ? Exit.No : Exit.Failed
  const located = ({ id, ...place }: RunPlace): Omit<RunPlace, 'id'> & { line: number } => ({
    ...place,
    line: file.lineOf(id),
  })
  if (options.json) {
    const locate = (stop: TrailStop): object => ({ ...stop, place: stop.place && located(stop.place) })
    const trail = report.trail.map(locate)
    const [stdout, stderr] = [machine.stdout, machine.stderr].map((stream) => stream.bytes().toString())
    const earlier = report.earlier && locate(report.earlier)
    return writeJson({ ...report, stdout, stderr, earlier, stack: report.stack.map(located), trail, blame })
  }
  const isProcess = name === 'main' || report.outcome === 'exited'
  if (hasEnded && isProcess) process.exitCode = report.status ?? 0
  if (hasEnded && !isProcess) write(`${report.value}\n`)
  if (!hasEnded || report.trail.length > 0 || report.message.startsWith('Aborted')) explain(file, report)
  const flag = report.trail.at(-1)?.flag
  if (blame?.pass === 'input') tell(`${flag} was already in the input.\n`)
  else if (blame) tell(`${flag} was put there by ${blame.pass}, at step ${blame.step}.\n`)
}

function readFile(path: string): Promise<IrFile> {
  return IrFile.read(path).catch((error: unknown) => {
    if (!(error instanceof RecordingGiven)) throw error
    throw new Error(`${path} is a recording; add --step 0 to run its input, --step last, or any step between`)
  })
}

/** Its lines are those that `irscope show` prints. */
async function readStep(path: string, step: string, trust?: boolean): Promise<IrFile> {
  const { fetchTextAfter } = await import('../service/record/show')
  const bytes = await asTask((task) => fetchTextAfter(path, { step, trust }, task))
  return new IrFile({ path, name: `<step ${step}>`, bytes, notices: [] }, false)
}

function explain(file: IrFile, { message, stack, depth, earlier, trail }: RunReport): void {
  const where = (place: RunPlace): string =>
    `${file.input.name}:${file.lineOf(place.id)} in @${place.function}${place.source ? ` (${place.source})` : ''}`
  say(message)
  stack.forEach((place, at) =>
    tell(`  ${at === 0 ? 'stopped at' : 'called from'} ${where(place)}\n      ${place.text}\n`),
  )
  if (depth > stack.length) tell(`  and ${counted(depth - stack.length, 'more call')}\n`)
  if (earlier?.place) tell(`  earlier, at ${where(earlier.place)}: ${earlier.note}\n      ${earlier.place.text}\n`)
  if (trail.length > 0) tell('The value came this way, newest first:\n')
  for (const [at, { place, note }] of trail.entries()) {
    const what = at === trail.length - 1 ? `made here: ${note}` : note
    tell(place ? `  ${where(place)}${what && `: ${what}`}\n      ${place.text}\n` : `  ${note}\n`)
  }
}

function traceLine(place: RunPlace, depth: number, result: string | null): void {
  const indent = '  '.repeat(Math.min(depth - 1, DEEPEST_INDENT))
  tell(`${indent}@${place.function}: ${place.text}${result === null ? '' : `  ; ${result}`}\n`)
}
