/**
 * Everything the page can ask for. The schemas validate arguments, and the types of the handlers and of the bridge
 * derive from them. No call takes a path: the page reaches only files that the user chose.
 */
import * as v from 'valibot'
import type { appCalls, AppState } from './api/app'
import { count, nothing, page, position, returns, target, type Call } from './api/call'
import { changeCalls } from './api/changes'
import { graphCalls } from './api/graphs'
import { noteCalls } from './api/notes'
import { FUNCTION_ORDERS, readingCalls } from './api/reading'
import { recordingCalls } from './api/recording'
import { reportCalls } from './api/report'
import { runCalls } from './api/run'
import { stepCalls } from './api/steps'
import { verdictCalls } from './api/verdicts'
import type { Code } from './model/code'
import type { Frame, Inspection } from './model/inspection'
import type { FunctionRow, Page, PassInfo, Problem, Rewrite, RewriteRow, Status, StepRow } from './model/timeline'

export { appCalls } from './api/app'
export type { ReportOptions } from './api/report'

export type Position = v.InferOutput<typeof position>

export type Target = v.InferOutput<typeof target>

const breakpoint = v.variant('on', [
  v.object({ on: v.literal('pass'), pass: v.string() }),
  v.object({ on: v.literal('rule'), rule: v.string() }),
  v.object({ on: v.literal('value'), function: v.string(), id: count }),
])
export type Breakpoint = v.InferOutput<typeof breakpoint>

const functionList = { filter: v.string(), order: v.optional(v.picklist(FUNCTION_ORDERS)) }

/** Answered by the engine's process. */
export const engineCalls = {
  ...stepCalls,
  ...runCalls,
  ...verdictCalls,
  ...changeCalls,
  ...graphCalls,
  ...readingCalls,
  ...noteCalls,
  ...recordingCalls,
  ...reportCalls,
  status: returns<Status>()(nothing),
  passes: returns<{ passes: PassInfo[]; defaultPipeline: string[] }>()(nothing),

  functions: returns<Page<FunctionRow>>()(v.object({ ...functionList, ...page })),
  /** A function's row in `functions`, or null if the filter hides it. */
  functionIndex: returns<number | null>()(v.object({ ...functionList, name: v.string() })),
  /** Step 0, and each step that ran on the function or changed it. */
  timeline: returns<StepRow[]>()(v.object({ function: v.string() })),
  rewrites: returns<Page<RewriteRow>>()(v.object({ function: v.string(), step: count, ...page })),
  rewrite: returns<Rewrite | null>()(position),
  problems: returns<Page<Problem>>()(v.object(page)),

  code: returns<Code>()(position),

  /** Null where the target does not exist at that position. */
  inspect: returns<Inspection | null>()(v.object({ at: position, target })),
  /** The stack frame on both sides of the step. */
  frames: returns<{ before: Frame; after: Frame }>()(position),

  /** The next or previous place where a breakpoint holds: in this function, then in the others. */
  findBreak: returns<Position | null>()(
    v.object({ from: position, breakpoints: v.array(breakpoint), direction: v.picklist(['forward', 'backward']) }),
  ),
  /**
   * Keeps the first `keep` stages of the pipeline, discards the rest, and starts `passes` after them. Kept stages that
   * were cancelled run first.
   */
  run: returns<void>()(v.object({ keep: count, passes: v.array(v.string()), overrideOptnone: v.boolean() })),
  /**
   * A what-if: replaces all uses of a local or a global with `replacement` (`%y`, `7`, `@g`) in a new step right after
   * the stage of `at`, and reruns the later stages. Gives the new step, or rejects with the reason and changes nothing.
   */
  replaceUses: returns<Position>()(v.object({ at: position, target, replacement: v.string() })),
  /** Stops the job and keeps the steps made so far. */
  cancel: returns<void>()(nothing),
}

type Handlers<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends Call<infer Schema, infer Result>
    ? undefined extends v.InferOutput<Schema>
      ? () => Result | Promise<Result>
      : (argument: v.InferOutput<Schema>) => Result | Promise<Result>
    : never
}

type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never
}

export type EngineApi = Handlers<typeof engineCalls>
export type AppApi = Handlers<typeof appCalls>

/** `window.irscope`. A call that fails rejects with a message fit to show. */
export interface Bridge extends Remote<EngineApi>, Remote<AppApi> {
  openDropped(file: File): Promise<void>
  onStatus(listener: (status: Status) => void): void
  onAppState(listener: (state: AppState) => void): void
  /** Gives the clicked item's place among those of `setMenus`. */
  onMenu(listener: (index: number) => void): void
}
