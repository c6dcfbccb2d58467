/** The open document, its functions and their steps. */

export interface Page<Row> {
  total: number
  rows: Row[]
}

export interface Status {
  document: OpenDocument | null
  /** The work going on behind the queries. */
  job: { label: string; done: number; total: number } | null
  /** Rises whenever the answer to a list query (functions, timeline, problems) may have changed. */
  revision: number
  /** Rises when steps were discarded, so that what was fetched for a step number no longer holds. */
  generation: number
  /** Why the last file did not open, or why the last job stopped. */
  error: string | null
}

export interface OpenDocument {
  /** Different each time that a file is opened. */
  id: string
  name: string
  /** Where Save As put the recording, or where it was opened from. */
  savedAs: string | null
  /** The passes that have run or are about to, in order. A what-if is the stage `replace`. */
  pipeline: string[]
  /** What the last run used. */
  overrideOptnone: boolean
  /** Why no pass can run on this module, or null. */
  cannotOptimize: string | null
  /** Things the reader should know, such as an assumed data layout. */
  notices: string[]
  problemCount: number
  /** The function to show first. */
  firstFunction: string | null
}

export interface PassInfo {
  name: string
  summary: string
  rules: { name: string; summary: string }[]
}

export interface FunctionRow {
  name: string
  /** Instruction counts in the input and after the last step; null until known. */
  inputSize: number | null
  size: number | null
  changingSteps: number
  hasProblems: boolean
}

export interface StepRow {
  step: number
  /** `input` for step 0. */
  pass: string
  /** Its place in `OpenDocument.pipeline`; null for the input. */
  stage: number | null
  /** Null where it is not known. */
  changed: boolean | null
  /** The function's instruction count after the step, and its change. */
  size: number
  sizeChange: number
  rewriteCount: number
  /** Why the pass left the function alone, such as `optnone`. */
  skipped: string | null
  /** What the pass threw. The function keeps its last good version. */
  failure: string | null
}

/** A value as a rewrite or a picture names it. */
export interface ValueRef {
  /** The id of a local, or 0 for anything else. */
  id: number
  /** As IR spells it: `%x`, `@f`, `8`. */
  text: string
}

export interface RewriteRow {
  index: number
  rule: string
  /** The instruction that the rule was tried on. */
  subject: ValueRef | null
}

export interface Rewrite extends RewriteRow {
  /** The rule in general, such as `X·2ⁿ → X << n`. */
  summary: string
  /** Why it applied here. */
  reason: string
  bindings: { name: string; value: ValueRef }[]
  /** For `reassociate`: the expression before and after. */
  trees: { before: ExpressionTree; after: ExpressionTree } | null
  /** For `inline`: each copied instruction, with its original in `function` as it is at `step`. */
  copies: { function: string; step: number; pairs: { copy: number; original: number; text: string }[] } | null
}

/** Nodes in pre-order, so the root is first. */
export type ExpressionTree = { value: ValueRef; opcode: string | null; rank: number; parent: number | null }[]

export interface Problem {
  severity: 'error' | 'warning'
  message: string
  /** In the input file, from 1. */
  line: number
  column: number
  function: string | null
}
