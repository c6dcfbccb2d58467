/**
 * What a report says, as plain data. It is the JSON format, and every other format is made from it alone.
 * docs/report.schema.json describes each field.
 */
import type { StepOutcome } from '../../shared/display/step-outcome'
import type { Verdict } from '../../shared/model/check'
import type { StructMap } from '../../shared/model/inspection'
import type { ReportSection } from '../../shared/model/report'
import type { Form, Problem, Remark } from '../../shared/model/timeline'

export interface Report {
  format: 'irscope-report'
  /** Rises when a field goes or changes its meaning. */
  version: 1
  generator: string
  name: string
  source: { kind: 'built-in' | 'recorded' | 'imported'; tool: string; command: string | null; folder: string | null }
  choice: { wholeModule: boolean; steps: string | null; sections: ReportSection[]; keepsHomePaths: boolean }
  totals: { functions: number; inputSize: number; size: number; changingSteps: number }
  notices: string[]
  leftOut: Partial<Record<Omissible, number>>
  problems: Problem[]
  passes: ReportPass[]
  verdictCounts: Record<Verdict, number>
  /** Those that are `refuted` or `unknown`. */
  verdicts: ReportVerdict[]
  notes: ReportNote[]
  /** Those on no one function. */
  remarks: ReportRemark[]
  functions: ReportFunction[]
  layouts: StructMap[]
}

export type Omissible =
  | 'notices'
  | 'problems'
  | 'passes'
  | 'verdicts'
  | 'notes'
  | 'functions'
  | 'histories'
  | 'timelineRows'
  | 'steps'
  | 'lines'
  | 'rewrites'
  | 'remarks'
  | 'graphs'
  | 'layouts'

/** A stage of the built-in pipeline, or all the runs of one pass of a real tool. */
export interface ReportPass {
  pass: string
  finished: boolean
  changingSteps: number
  rewrites: number
  failures: number
  sizeChange: number
}

export interface ReportVerdict {
  function: string | null
  step: number
  pass: string
  verdict: Verdict
  reason: string
  counterexample: { function: string; args: string; setting: string[] } | null
}

export interface ReportNote {
  function: string
  step: number
  label: string
  text: string
  stale: boolean
}

export type ReportRemark = Omit<Remark, 'function'>

export interface ReportFunction {
  name: string
  demangled: string | null
  inputSize: number | null
  size: number | null
  changingSteps: number | null
  /** Null for a function that is only listed. */
  history: ReportHistory | null
}

export interface ReportHistory {
  timeline: ReportMoment[]
  /** The steps of a real tool that changed nothing, which the timeline does not list. */
  idleSteps: number
  steps: ReportStep[]
}

export interface ReportMoment {
  step: number
  pass: string
  unit: string
  form: Form
  changed: boolean | null
  size: number
  sizeChange: number
  outcome: StepOutcome
  verdict: Verdict | null
}

export interface ReportStep extends ReportMoment {
  notices: string[]
  check: ReportVerdict | null
  rewrites: ReportRewrite[]
  remarks: ReportRemark[]
  /** Whether `lines` are a diff, or else the function as it is. */
  isDiff: boolean
  lines: ReportLine[]
  graph: ReportGraph | null
}

export interface ReportRewrite {
  rule: string
  summary: string
  subject: string | null
  reason: string
  bindings: { name: string; value: string }[]
}

export interface ReportLine {
  kind: 'same' | 'removed' | 'added' | 'moved-from' | 'moved-to' | 'comment'
  before: number | null
  after: number | null
  text: string
  tokens: [start: number, end: number, kind: string][]
  marks: [start: number, end: number][]
}

export interface ReportGraph {
  blocks: { name: string; change: 'added' | 'removed' | 'changed' | null }[]
  edges: { from: number; to: number; label: string; change: 'added' | 'removed' | 'changed' | null }[]
  svg: string | null
}
