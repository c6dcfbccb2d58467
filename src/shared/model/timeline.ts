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
  path: string
  unsavedNotes: boolean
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

export interface ModuleInfo {
  id: number
  name: string
}

export interface FunctionRow {
  /** Where modules share a name, each later function has `#` and its module's id after it. */
  name: string
  module: number
  /** False while some of its steps are not known, such as those that are still to be fetched. */
  complete: boolean
  /** Counts of LLVM IR instructions in the input and in the last version; null until known. */
  inputSize: number | null
  size: number | null
  changingSteps: number
  hasProblems: boolean
}

/** What a pass ran on. A component is a strongly connected one of the call graph. */
export const SCOPES = ['module', 'component', 'function', 'loop', 'machine'] as const
export type Scope = (typeof SCOPES)[number]

/** What is known of a function's text after a step. */
export type Form =
  /** Exact, and with a module that tells what its `#3` and `!12` hold. */
  | 'module'
  /** Exact, but without a module. */
  | 'fragment'
  /** A loop's dump within the function's last one. The rest of the function may have changed too. */
  | 'spliced'
  /** An earlier text: a pass may have changed it, and left no dump. */
  | 'stale'
  /** Text only: machine IR, or a loop whose function has had no dump. */
  | 'machine'
  | 'loop'
  /** No text: not yet dumped, deleted, or not fetched. */
  | 'missing'

export interface StepRow {
  step: number
  /** `input` for step 0, and for the start of each further module. */
  pass: string
  scope: Scope
  /** The function, the functions of a component, or a loop's header; empty for the module. */
  unit: string
  /** In the timeline of a whole recording: `module` where the whole module is known, and else `fragment`. */
  form: Form
  remarkCount: number
  /** Its place in `OpenDocument.pipeline`; null for the input. */
  stage: number | null
  /** Null where it is not known. */
  changed: boolean | null
  /** The instruction count after the step, as far as it is known, and its change. Instruction selection has none. */
  size: number
  sizeChange: number
  rewriteCount: number
  /** Why the pass left the function alone, such as `optnone`. */
  skipped: string | null
  /** What the pass threw. The function keeps its last good version. */
  failure: string | null
}

/** What an optimisation said of its work. */
export interface Remark {
  step: number
  /** The step's pass. */
  pass: string
  function: string | null
  /** Null where the tool does not tell. */
  kind: 'passed' | 'missed' | 'analysis' | null
  /** The name that `-Rpass` takes, such as `inline`; empty where it is not known. */
  origin: string
  message: string
  file: string | null
  /** From 1; 0 where it is not known. */
  line: number
  column: number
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
  /** The function whose body took the subject's place. */
  inlined?: string
}

export interface Rewrite extends Omit<RewriteRow, 'inlined'> {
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

/** What a step's `size` counts. */
export const sizeUnit = ({ form }: StepRow): string => (form === 'machine' ? 'machine instruction' : 'instruction')
