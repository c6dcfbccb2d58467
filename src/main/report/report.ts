/** What a report says, whatever its format. */
import type { Diff } from '../../shared/code'
import type { FunctionRow, Page, Problem, Rewrite, StepRow } from '../../shared/timeline'

export interface StageSummary {
  pass: string
  finished: boolean
  changingSteps: number
  rewrites: number
  failures: number
  /** The instructions of the covered functions after it. */
  size: number
}

/** All the runs of one pass of a real tool. */
export interface PassSummary {
  pass: string
  changingSteps: number
  /** In LLVM IR instructions. */
  sizeChange: number
}

export interface Report {
  name: string
  tool: string
  notices: string[]
  problems: Page<Problem>
  /** Whether the user chose the functions, or the report covers the module. */
  chosen: boolean
  /** Of the functions whose last size is known, in LLVM IR instructions. */
  inputSize: number
  size: number
  /** The built-in pipeline. A real tool has none, and has `passes` instead: those that changed something. */
  stages: StageSummary[]
  passes: PassSummary[]
  /** In the order to show them. */
  functions: FunctionRow[]
  timeline(name: string): StepRow[]
  diff(name: string, step: number): Diff
  rewrites(name: string, step: number, limit: number): Rewrite[]
}
