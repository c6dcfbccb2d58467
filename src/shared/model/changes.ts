/** What changed between two versions, the life of an instruction, and two runs side by side. */

export type ChangeKind = 'added' | 'removed' | 'changed' | 'moved'

/** Of instructions and blocks, a function's signature, or the lines outside functions. */
export type ChangeCounts = Record<ChangeKind, number>

/** A function that differs between two modules, or all that lies outside the definitions. */
export interface ChangedPart {
  /** Null for the target, types, globals, declarations and named metadata. */
  function: string | null
  /** `added` and `removed` are for a whole function. */
  kind: Exclude<ChangeKind, 'moved'>
  counts: ChangeCounts
}

export interface ModuleDiff {
  /** Only those that differ, in the order of the text. */
  parts: ChangedPart[]
  /** Whether the one part is a line diff of all the text, since that was asked for or some does not parse. */
  isWhole: boolean
  /** What the reader should know: that text did not parse, or what could not be compared. */
  notices: string[]
}

/** What a search or a comparison could look at. */
export interface Coverage {
  functions: number
  /** Of those, the ones with steps whose IR the recording does not hold. */
  incomplete: number
  /** Says so in a sentence; null where everything was covered. */
  notice: string | null
}

/** An instruction or a block at one moment. */
export interface Mention {
  /** 0 for a constant or a global. */
  id: number
  text: string
}

export interface LifeEvent {
  step: number
  /** `input` for step 0. */
  pass: string
  /** The last of the step's rewrites that touched it, where the step has rewrites. */
  rewrite: { index: number; rule: string } | null
  event: 'created' | 'changed' | 'moved' | 'removed'
  /** Its id after the event (before it, for `removed`). A new instruction that takes its place carries its life on. */
  id: number
  /** The whole instruction, or a block's label, after the event (before it, for `removed`). */
  text: string
  /** Whether the link to the version before was worked out from structure, and not told by the source. */
  inferred: boolean
  /** For `created`: the callee that it is a copy from, and the original's id there at `step − 1`, or 0 if unknown. */
  inlinedFrom: { function: string; id: number } | null
  /** For `removed`: what its users use from then on. */
  replacedBy: Mention | null
}

/** The step that last made, changed or moved an instruction or a block. */
export interface Touch {
  step: number
  pass: string
  event: Exclude<LifeEvent['event'], 'removed'>
  inferred: boolean
}

/** In columns, since an object for each line of a giant function would stall the page. */
export interface Touches {
  ids: Int32Array
  /** For each of the `ids`, an index into `distinct`, or −1. */
  indices: Int32Array
  distinct: Touch[]
}

/** A step at which a function has more or fewer of what was searched for. */
export interface SearchHit {
  function: string
  step: number
  pass: string
  /** How many instructions match on each side of the step. It appears if `before` is 0, and disappears if `after` is. */
  before: number
  after: number
  /** One that came or went, with its line in the function's `Code` at `step` or, if it went, at `step − 1`. */
  example: { text: string; line: number }
}

export interface SearchResult {
  /** By step, so the first is the first. Those of step 0 are what the input has. At most 1,000. */
  hits: SearchHit[]
  total: number
  coverage: Coverage
}

/** Where a function's instructions come from. Empty without debug information. */
export interface SourceMap {
  /** The function's own file is first. Others come with inlined code. */
  files: string[]
  /** The line of `files[0]` where the function starts, or 0. */
  firstLine: number
  /** Lines and columns count from 1; `file` indexes `files`. */
  places: { id: number; file: number; line: number; column: number }[]
  /** Whether this version does not tell its locations, so that they are those that its instructions had earlier. */
  inferred: boolean
  /** How many instructions have a `!dbg` whose line is not known, such as those made since the last whole module. */
  unlocated: number
}

export interface SourceText {
  /** False until the user has agreed to have the file read; the other two are null until then. */
  allowed: boolean
  /** Null where the file cannot be read. */
  text: string | null
  /** Why there is no text, or that the file has changed since it was compiled. */
  notice: string | null
}

/** The second file or recording that is open for comparison. */
export interface OtherRun {
  /** Different each time that one is opened. */
  id: string
  name: string
  /** 0 for a plain file. */
  lastStep: number
}

export interface RunStep {
  step: number
  pass: string
}

/** Where two runs stand on one function. A row is a pass that changed it in either run, or the inputs. */
export interface AlignedStep {
  /** The step of each run. Null where only the other run changed the function here. */
  main: RunStep | null
  other: RunStep | null
  /** The newest step of each run so far, for `diffPart`. */
  mainAt: number
  otherAt: number
  /** Whether the function is then the same in both. */
  same: boolean
  /** Whether both then have the same instructions in the same order, though flags, attributes or operands may differ. */
  sameOutline: boolean
  /** Whether a run lacks a whole dump of the function there, as after a loop pass of LLVM 19. No verdict rests on such a row. */
  uncertain: boolean
}

export interface FunctionVerdict {
  function: string
  /** `rejoins`: it differs on the way, and ends the same. `unknown`: its steps are not in a recording. */
  verdict: 'same' | 'differs' | 'rejoins' | 'only-main' | 'only-other' | 'unknown'
  firstDifference: AlignedStep | null
  /** The first row without `sameOutline`. It tells more where the inputs already differ, as those of two LLVMs do. */
  firstOutlineDifference: AlignedStep | null
}

export interface RunComparison {
  functions: FunctionVerdict[]
  coverage: Coverage
}
