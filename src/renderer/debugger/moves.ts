/** Where each way of stepping leads within one function's timeline. Null means that there is nowhere to go. */
import type { StepRow } from '../../shared/timeline'

export interface Stop {
  step: number
  rewrite: number | null
}

export type Move = (steps: StepRow[], from: Stop) => Stop | null

const whole = (row: StepRow | undefined): Stop | null => (row ? { step: row.step, rewrite: null } : null)
const isWorthAStop = (row: StepRow): boolean => row.step === 0 || row.changed !== false || row.failure !== null

export const nextStep: Move = (steps, from) => whole(steps.find((row) => row.step > from.step && isWorthAStop(row)))

export const previousStep: Move = (steps, from) =>
  whole(steps.findLast((row) => row.step < from.step && isWorthAStop(row)))

/** To the step's next rewrite, or past its last to the next step. */
export const stepInto: Move = (steps, from) => {
  const rewrite = (from.rewrite ?? -1) + 1
  const count = steps.find((row) => row.step === from.step)?.rewriteCount ?? 0
  return rewrite < count ? { step: from.step, rewrite } : nextStep(steps, from)
}

export const stepOver: Move = (steps, from) => (from.rewrite === null ? nextStep : stepInto)(steps, from)

export const stepBack: Move = (steps, from) =>
  from.rewrite === null
    ? previousStep(steps, from)
    : { step: from.step, rewrite: from.rewrite ? from.rewrite - 1 : null }

export const stepOut: Move = (_steps, from) => (from.rewrite === null ? null : { step: from.step, rewrite: null })
