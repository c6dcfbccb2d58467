/** The ways of stepping, and where each leads within one function's timeline. */
import { isEventful } from '../../shared/model/step-tree'
import type { StepRow } from '../../shared/model/timeline'

export interface Stop {
  step: number
  rewrite: number | null
}

export type Direction = 'forward' | 'backward'

export interface Move {
  /** The rewrite of the same step that it leads to, or null for the whole step. Undefined if it leaves the step. */
  inside?: (rewrite: number | null, count: number) => number | null | undefined
  /** Which way it leaves. */
  onward: Direction | null
}

function nextRewrite(rewrite: number | null, count: number): number | undefined {
  const next = (rewrite ?? -1) + 1
  return next < count ? next : undefined
}

export const nextStep: Move = { onward: 'forward' }
export const previousStep: Move = { onward: 'backward' }
export const stepInto: Move = { inside: nextRewrite, onward: 'forward' }

export const stepOver: Move = {
  inside: (rewrite, count) => (rewrite === null ? undefined : nextRewrite(rewrite, count)),
  onward: 'forward',
}

export const stepBack: Move = {
  inside: (rewrite) => (rewrite === null ? undefined : rewrite > 0 ? rewrite - 1 : null),
  onward: 'backward',
}

export const stepOut: Move = { inside: (rewrite) => (rewrite === null ? undefined : null), onward: null }

const isWorthAStop = (row: StepRow): boolean => isEventful(row, row.form !== 'missing')

/** Null means that there is nowhere to go. */
export function stopAfter({ inside, onward }: Move, steps: StepRow[], from: Stop): Stop | null {
  const rewrite = inside?.(from.rewrite, steps.find((row) => row.step === from.step)?.rewriteCount ?? 0)
  if (rewrite !== undefined) return { step: from.step, rewrite }
  if (onward === null) return null
  const row =
    onward === 'forward'
      ? steps.find((row) => row.step > from.step && isWorthAStop(row))
      : steps.findLast((row) => row.step < from.step && isWorthAStop(row))
  return row ? { step: row.step, rewrite: null } : null
}
