/** What the writer takes and the reader gives. */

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

export interface Part {
  section: Section
  /** A function's name; empty for any other part. */
  name: string
  /** Orders it within its section. */
  position: number
  /** Whether it is a function with a body. */
  defined: boolean
}

export interface Stage {
  pass: string
  overrideOptnone: boolean
  /** The last step up to its end. Null until it has run to its end. */
  lastStep: number | null
}

export interface Step {
  id: number
  pass: string
  stage: number | null
  /** The part that it ran on, or null for the module. */
  unit: number | null
  /** Null where that is not known. */
  changed: boolean | null
  /** Whether existing types, globals or metadata changed. */
  changedModule: boolean
  skipped: string | null
  failure: string | null
}
