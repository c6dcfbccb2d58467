/** What the writer takes and the reader gives. */
import type { Scope } from '../../shared/model/timeline'

/** In the order of a module's text. */
export const enum Section {
  Header,
  Function,
  Footer,
  Metadata,
  Summary,
}

/** The `part` of rewrites that belong to no function. */
export const OUTSIDE_FUNCTIONS = 0

export interface ModuleRow {
  name: string
  /** Whether some of it could not be parsed. */
  damaged: boolean
  firstFunction: string | null
  notices: string[]
}

export interface Run {
  id: number
  module: number
  /** With its version. */
  tool: string
  /** What it takes to run the tool again, as JSON; null for the built-in passes and for a log. */
  command: string | null
}

export interface Part {
  section: Section
  /** A function's name; empty for any other part. */
  name: string
  /** Orders it within its section. */
  position: number
  /** Whether it is a function with a body. */
  defined: boolean
}

/** A part, with where it is. */
export interface PartRow extends Part {
  id: number
  module: number
  /** The last step after which its text is known, or null for all of them. */
  knownUntil: number | null
}

/** How a state's text stands to the truth. `Form` says what each means. */
export const STORED_FORMS = ['exact', 'spliced', 'stale', 'machine', 'loop'] as const
export type StoredForm = (typeof STORED_FORMS)[number]

/** What a part is from a step on. */
export interface State {
  step: number
  /** Null where the part is gone. */
  version: number | null
  /** The instruction count of a function with a body. */
  size: number | null
  form: StoredForm
  /** Whether the step changed it. False for an input, and where only `#3` and `!12` shifted; null where unknown. */
  changed: boolean | null
}

export interface Stage {
  pass: string
  overrideOptnone: boolean
  /** The last step up to its end. Null until it has run to its end. */
  lastStep: number | null
}

export interface Step {
  id: number
  run: number
  /** The tool's own number for it, within its run. */
  number: number | null
  pass: string
  stage: number | null
  scope: Scope
  /** The function that it ran on or in, if that is one, and known. Those of a larger component are its members. */
  unit: number | null
  /** A loop's header, or the functions of a larger component. */
  label: string | null
  /** Whether its module's parts add up to the module after it. */
  whole: boolean
  /** Null where that is not known. */
  changed: boolean | null
  /** Whether existing types, globals or metadata changed. */
  changedModule: boolean
  skipped: string | null
  failure: string | null
}
