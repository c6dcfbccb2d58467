/** The timeline as a tree, for one function or for a whole recording. */
import type { Scope, StepRow } from './timeline'

/** What a run of steps adds up to. */
interface Span {
  /** Names it in `toggled`. It stays the same while steps are added. */
  key: string
  open: boolean
  first: number
  last: number
  stepCount: number
  changedCount: number
  /** Steps that may or may not have changed something. */
  unknownCount: number
  remarkCount: number
  failed: boolean
  sizeChange: number
}

export type TreeRow = { depth: number } & (
  | {
      kind: 'step'
      step: StepRow
      /** The function to show for it: the one that it ran on, or else the first that it changed. */
      function: string | null
    }
  /**
   * Passes that one pass manager ran on one unit; with the scope `module`, one of several pipeline runs. A sweep holds
   * those of unit after unit, and its label is its pass if that is a built-in one.
   */
  | ({ kind: 'group'; scope: Scope; label: string; isSweep?: true } & Span)
  /** Neighbours that changed nothing, or that are all unknown, and that have no remark or failure. */
  | ({ kind: 'fold' } & Span)
)

export type SpanRow = Exclude<TreeRow, { kind: 'step' }>

/** The instruction count after a step. */
export interface SizePoint {
  step: number
  pass: string
  size: number
}

export interface FailedStep extends Pick<StepRow, 'step' | 'pass' | 'unit'> {
  function: string | null
}

/** Where `]` and `[` stop. A step whose outcome is not known is worth it only if there is a text to look at. */
export const isEventful = (step: StepRow, hasText: boolean): boolean =>
  step.pass === 'input' || step.failure !== null || (step.changed ?? hasText)
