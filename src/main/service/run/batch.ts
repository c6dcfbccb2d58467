/** A run from start to end, as `irscope run` makes it. */
import type { RunLimits } from '../../../shared/api/run'
import { messageOf } from '../../../shared/message-of'
import type { RunOutcome, RunPlace } from '../../../shared/model/run'
import { makeArguments, parseArguments, takesCommandLine } from '../../exec/arguments'
import type { Frame } from '../../exec/frame'
import { DEFAULT_OPTIONS, LARGEST_MEMORY, Machine } from '../../exec/machine'
import { show } from '../../exec/show'
import type { Site } from '../../exec/site'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { Describer, stackOf } from './describe'

export interface Listener {
  stdout(bytes: Buffer): void
  stderr(bytes: Buffer): void
  /** Told of each instruction after it has run. */
  trace?(place: RunPlace, depth: number, result: string | null): void
}

export interface RunReport extends RunOutcome {
  steps: number
  /** From the instruction at which it stopped outwards; the innermost of `depth` frames. */
  stack: RunPlace[]
  depth: number
}

const SHOWN_FRAMES = 20

/** A machine that stands before the first instruction. `words` are a command line for `main`, in place of `args`. */
export function prepare(module: Module, entry: Global, args: string, limits: RunLimits, words: string[] = []): Machine {
  const { seed = DEFAULT_OPTIONS.seed, steps = DEFAULT_OPTIONS.steps, depth = DEFAULT_OPTIONS.depth } = limits
  const memory = limits.memory === undefined ? DEFAULT_OPTIONS.memory : limits.memory * 2 ** 20
  if (memory > LARGEST_MEMORY) throw new Error(`the memory limit can be at most ${LARGEST_MEMORY / 2 ** 20} MiB`)
  if (words.length > 0 && (args !== '' || !takesCommandLine(module, entry)))
    throw new Error('a command line is only for a main that has argc, and is given no other arguments')
  let parsed
  try {
    parsed = parseArguments(module, entry, args)
  } catch (error) {
    throw new Error(`bad arguments: ${messageOf(error)}`, { cause: error })
  }
  const m = new Machine(module, { seed, steps, depth, memory })
  m.start(entry, () => makeArguments(m, entry, parsed, words))
  return m
}

/** The `id` of a place is its offset in the input. */
export function runToEnd(m: Machine, listener: Listener): RunReport {
  const describer = new Describer(m, (body, local) => ({
    function: m.module.nameOf(body.global),
    id: body.offset(local),
  }))
  const told = { stdout: 0, stderr: 0 }
  while (!m.outcome) {
    if (listener.trace) traceOne(m, describer, listener.trace)
    else m.run()
    for (const stream of ['stdout', 'stderr'] as const) {
      if (m[stream].length > told[stream]) listener[stream](m[stream].bytes(told[stream]))
      told[stream] = m[stream].length
    }
  }
  const stack = stackOf(m, SHOWN_FRAMES).map(({ site }) => describer.place(site))
  return { ...describer.outcome(m.outcome), steps: m.steps, stack, depth: m.frame?.depth ?? 0 }
}

/** A call into the module shows its result at the `ret`. Phis follow the branch that runs them. */
function traceOne(m: Machine, describer: Describer, trace: NonNullable<Listener['trace']>): void {
  const [site, frame, before] = [m.site as Site, m.frame as Frame, m.steps]
  const shown = (slot: number, type: Type): string | null =>
    type.kind === 'void' ? null : show(type, m.read(frame, slot, type))
  const returned = site.opcode === Op.Ret && site.slots.length > 0 ? shown(site.slots[0], site.types[0]) : null
  const counts = site.edges.map(({ count }) => count)
  m.run(before + 1)
  if (m.steps === before) return
  const isDone = m.frame === frame && !m.outcome && m.site?.opcode !== Op.LandingPad
  trace(describer.place(site), frame.depth, isDone ? shown(site.result, site.type) : returned)
  const taken = site.edges.find(({ count }, at) => count > counts[at])
  for (const { phi } of taken?.moves ?? []) trace(describer.place(phi), frame.depth, shown(phi.result, phi.type))
}
