/** What runs passes on a candidate: a real tool, or the built-in passes. */
import { basename } from 'node:path'
import { version } from '../../../../package.json'
import { Standalone, type Invocation, type ToolPass } from '../../llvm/standalone'
import { runPasses } from '../../passes/driver'
import { findPasses, PASSES } from '../../passes/table'
import type { Reader } from '../../store/reader'
import { parseModule } from '../../text/parser/module'
import { printModule } from '../../text/printer/module'
import type { Clock } from '../check/clock'
import type { RecordedCommand } from '../record/recorded-command'
import { standaloneFor } from '../record/standalone'
import { within, type Task } from '../work'
import { crashOf, type Crash } from './crash'

export interface PassRunner {
  /** With its version. */
  title: string
  generatesCode: boolean
  /** All that the recording ran. */
  whole: Invocation
  /** The distinct ways in which it runs the pass of a step. */
  passesFor(step: string): ToolPass[]
  /** As a user would run it, without the input. */
  words(invocation: Invocation): string[]
  /** The module that comes out. Null if the tool took too long. */
  run(module: Buffer, invocation: Invocation): Promise<Buffer | Crash | null>
}

/** Those that may show the fault of a step. A log does not tell its tool, so there each installed `opt` gets a turn. */
export async function* runnersFor(
  read: Reader,
  recorded: RecordedCommand | null,
  step: number,
  task: Task,
  clock: Clock,
): AsyncGenerator<PassRunner> {
  if (recorded) yield toolRunner(await standaloneFor(recorded, step, task), task)
  else if (!read.holdsDumps()) yield builtInRunner(read, clock)
  else for await (const tool of Standalone.installed(task)) yield toolRunner(tool, task)
}

/** A cut can send a pass into an endless loop. A run gets this much more than ten times the longest so far. */
const GRACE_SECONDS = 20

function toolRunner(tool: Standalone, task: Task): PassRunner {
  let longest: number | null = null
  return {
    title: tool.title,
    generatesCode: tool.kind === 'llc',
    whole: tool.whole,
    passesFor: (step) => tool.passesFor(step),
    words: (invocation) => [basename(tool.path), ...tool.args(invocation)],
    run: (module, invocation) =>
      within(longest === null ? Infinity : 10 * longest + GRACE_SECONDS, task.signal, async (signal) => {
        const start = performance.now()
        const { status, stdout, stderr } = await tool.run(module, invocation, { ...task, signal })
        longest = Math.max(longest ?? 0, (performance.now() - start) / 1000)
        return status === 0 ? stdout : crashOf(status, stderr)
      }),
  }
}

function builtInRunner(read: Reader, clock: Clock): PassRunner {
  const stages = read.stages()
  const passes = stages.flatMap(({ pass }) =>
    PASSES.filter(({ name }) => name === pass).map(({ name, unit }) => ({
      text: name,
      adaptors: unit === 'function' ? [{ text: unit }] : [],
      steps: [name],
    })),
  )
  const namesIn = (invocation: Invocation): string[] => invocation.passes.map(({ text }) => text)
  return {
    title: `irscope ${version}`,
    generatesCode: false,
    whole: { passes, options: stages.some((stage) => stage.overrideOptnone) ? [['--override-optnone']] : [] },
    passesFor: (step) => passes.filter(({ text }) => text === step).slice(0, 1),
    words: (invocation) => ['irscope', 'opt', '--passes', namesIn(invocation).join(), ...invocation.options.flat()],
    async run(text, invocation) {
      const { module } = parseModule(text)
      const overrideOptnone = invocation.options.length > 0
      for (const { failure } of runPasses(module, findPasses(namesIn(invocation)), { overrideOptnone })) {
        if (failure !== null) return crashOf(1, builtInError(failure))
        await clock.breathe()
      }
      return printModule(module)
    },
  }
}

/** A built-in pass's failure, as a tool would tell it. */
export const builtInError = (failure: string): string => `error: ${failure}`
