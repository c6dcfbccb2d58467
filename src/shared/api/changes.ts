/** The calls for diffs, blame, the timeline's search, source lines and a second run. */
import * as v from 'valibot'
import type {
  AlignedStep,
  LifeEvent,
  ModuleDiff,
  OtherRun,
  RunComparison,
  SearchResult,
  SourceMap,
  SourceText,
  Touches,
} from '../model/changes'
import type { Diff } from '../model/code'
import { count, nothing, position, returns } from './call'

/** What counts as a change. With `text`, every character does, and the other two have no effect. */
const diffOptions = v.object({ debugInfo: v.boolean(), metadata: v.boolean(), text: v.boolean() })
export type DiffOptions = v.InferOutput<typeof diffOptions>

export const DEFAULT_DIFF_OPTIONS: DiffOptions = { debugInfo: true, metadata: true, text: false }

/** A module after a step: of the open document, or of the second one. A plain second file has only step 0. */
const side = v.object({ run: v.picklist(['main', 'other']), step: count })
export type ModuleSide = v.InferOutput<typeof side>

const sides = { before: side, after: side, options: diffOptions }

/** `text` is any part of an instruction as it is shown. An opcode or a callee (`@` is optional) is matched whole. */
const search = v.object({ by: v.picklist(['text', 'opcode', 'callee']), text: v.pipe(v.string(), v.minLength(1)) })
export type Search = v.InferOutput<typeof search>

const local = v.object({ at: position, id: count })

export const changeCalls = {
  /** What the step, or the one rewrite, changed. At step 0 both sides are the input. */
  diff: returns<Diff>()(v.object({ ...position.entries, options: v.optional(diffOptions) })),
  /** What differs between two modules: any two steps, or two files. */
  diffModules: returns<ModuleDiff>()(v.object(sides)),
  /** One function, or with null all outside the definitions. A side that lacks the function has empty code. */
  diffPart: returns<Diff>()(v.object({ ...sides, function: v.nullable(v.string()) })),

  /** The id that stands for a local at `at`: its own, or that of a new instruction that replaced it, or the reverse. */
  follow: returns<number>()(local),
  /** The whole life, also after `at`, of an instruction or block that exists at any step. Empty for an argument. */
  life: returns<LifeEvent[]>()(local),
  /** For each instruction and block after the step of `at`, in order, what last touched it. */
  touches: returns<Touches>()(position),
  /** In one function or, with null, in all. A later search makes an earlier one that is still under way reject. */
  searchTimeline: returns<SearchResult>()(v.object({ search, function: v.nullable(v.string()) })),

  sourceMap: returns<SourceMap>()(position),
  /** `file` indexes the `files` of the same position's `sourceMap`. */
  sourceText: returns<SourceText>()(v.object({ at: position, file: count })),
  /** The life of each instruction that comes from that line at any step, also of those that are gone. */
  sourceLives: returns<LifeEvent[][]>()(v.object({ at: position, file: count, line: count })),

  /** `Status.revision` rises when this changes. Opening another main document closes it. */
  otherRun: returns<OtherRun | null>()(nothing),
  closeOtherRun: returns<void>()(nothing),
  /** Each function of either run. It can take seconds; a later one makes an earlier one reject. */
  compareRuns: returns<RunComparison>()(v.object({ options: diffOptions })),
  alignRuns: returns<AlignedStep[]>()(v.object({ function: v.string(), options: diffOptions })),
}
