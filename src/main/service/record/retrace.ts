/** Traces a command again, and finds for each step the one that the recording has for it. */
import type { Dump } from '../../llvm/log/dump'
import type { TracedStep } from '../../llvm/trace/reader'
import type { Recording } from '../../store/recording'
import type { Compilation, Sink, Wanted } from './compilation'
import type { Origin, StoredSegment } from './origin'

/** Either call ends the run by giving true. */
interface Visitor {
  /** The step that holds a module as a later pipeline takes it up. */
  restart?(id: number, input: Dump): boolean | void
  step(id: number, step: TracedStep, dump: Dump | null): boolean | void
  message?(line: string): void
}

class Done extends Error {}

/** Throws as soon as the run is not the one that was recorded. */
export async function retrace(
  { recording, origin }: { recording: Recording; origin: Origin },
  compilation: Compilation,
  wanted: Wanted,
  visitor: Visitor,
): Promise<void> {
  const stored = new Map(origin.segments.map((segment) => [segment.key, segment]))
  const isComplete = origin.outcome === 'finished'
  let left = origin.segments.reduce((sum, { count }) => sum + count, 0)
  let segment: StoredSegment | undefined
  let seen = 0
  let lastMessage = ''
  const differs = (how: string): Error =>
    new Error(`the command no longer runs as it did when it was recorded (${how}), so record it again`)

  const sink: Sink = {
    segment(key, _, input) {
      segment = stored.get(key)
      seen = 0
      if (segment?.restarts && input && visitor.restart?.(segment.first - 1, input)) throw new Done()
    },
    step(step, dump) {
      if (!segment || (seen === segment.count && !isComplete)) return
      const id = segment.first + seen++
      const old = seen <= segment.count ? recording.read.step(id)?.pass : 'nothing'
      if (old !== step.pass) throw differs(`step ${id} was ${old} and is now ${step.pass}`)
      if (visitor.step(id, step, dump) || --left === 0) throw new Done()
    },
    message(line) {
      visitor.message?.(line)
      if (lastMessage === '' || /\berror\b/i.test(line)) lastMessage = line
    },
  }
  try {
    for (const job of compilation.jobs)
      await compilation.trace(job, { ...wanted, onlyStepsOf: origin.onlyStepsOf }, sink)
  } catch (error) {
    if (error instanceof Done) return
    throw error
  }
  if (left > 0) throw differs(lastMessage || 'it ends sooner')
}
