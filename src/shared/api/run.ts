/** The calls of the debugger for IR. A window has one run, or two side by side. They end when steps are discarded. */
import * as v from 'valibot'
import type { Code } from '../model/code'
import type { FlagBlame, MemoryPage, MemoryPlace, RunSignature, RunState, RunView, TrailStop } from '../model/run'
import { count, nothing, page, position, returns } from './call'

/** Which run: 0 is the only one, or the one before a step; 1 is the one after it. */
const side = v.picklist([0, 1])
export type RunSide = v.InferOutput<typeof side>

const instruction = v.object({ function: v.string(), id: count })
const memoryPlace = v.object({ serial: count, start: count, offset: v.number() })

const points = v.object({
  breakpoints: v.array(v.object({ ...instruction.entries, condition: v.string() })),
  watches: v.array(v.object({ side, serial: count, address: count, size: count })),
})
export type RunPoints = v.InferOutput<typeof points>

const move = v.union([
  v.picklist(['into', 'over', 'out', 'resume', 'back', 'backOver', 'backOut', 'reverse']),
  instruction,
  v.object({ steps: count }),
])
export type RunMove = v.InferOutput<typeof move>

/** `memory` is in MiB. */
const limits = v.partial(v.object({ seed: count, steps: count, memory: count, depth: count }))
export type RunLimits = v.InferOutput<typeof limits>

export const runCalls = {
  /** Rejects where no run can start, as for a fragment of a log. */
  runSignature: returns<RunSignature>()(position),
  /**
   * Stands before the first instruction of the function, in the whole module after the step. `args` is as `--args`;
   * in its place, `main` takes a `commandLine`, which is split as a shell would split it.
   */
  runStart: returns<void>()(v.object({ at: position, args: v.string(), commandLine: v.optional(v.string()), limits })),
  runEnd: returns<void>()(nothing),
  /** Resolves once the run stands still again. A later move takes over from one that is under way. */
  runMove: returns<void>()(v.object({ side, move })),
  runPause: returns<void>()(nothing),
  /** Replaces them all, and gives for each breakpoint why it can hold in no run, or null. */
  runPoints: returns<(string | null)[]>()(points),
  /** Lets the run go on from an unknown callee, with this constant as its result. */
  runSupply: returns<void>()(v.object({ side, result: v.string() })),

  runState: returns<RunState | null>()(v.object({ side })),
  /** A function as it runs. The timeline may have only a part of it, or an earlier text. */
  runCode: returns<Code>()(v.object({ side, function: v.string() })),
  /**
   * Of the function's innermost frame that is not deeper than `depth`. `at` is its name, for `runCode`'s text; or a
   * position, which gives null unless it shows the code that runs.
   */
  runView: returns<RunView | null>()(v.object({ side, at: v.union([position, v.string()]), depth: count })),
  /** Of a poison or undef value: a local of the frame at `depth`, or a row of memory. */
  runTrail: returns<TrailStop[]>()(
    v.union([v.object({ side, depth: count, id: count }), v.object({ side, place: memoryPlace, size: count })]),
  ),
  /** The step since which an instruction has had a flag; null if its text does not show the flag. */
  runBlame: returns<FlagBlame | null>()(v.object({ side, ...instruction.entries, flag: v.string() })),
  /** With no `type`, by the type that the object was made for. */
  runMemory: returns<MemoryPage>()(v.object({ side, place: memoryPlace, type: v.string(), ...page })),
  /** `name` has no `@`. */
  runGlobal: returns<MemoryPlace>()(v.object({ side, name: v.string() })),
}
