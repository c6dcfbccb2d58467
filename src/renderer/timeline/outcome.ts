import type { StepRow } from '../../shared/timeline'
import { counted, grouped, signed } from '../../shared/format'

export interface Outcome {
  tone: 'error' | 'muted' | 'changed' | 'smaller' | 'larger'
  /** Fits at the end of a row. */
  short: string
  long: string
}

/** What a step did to the function. */
export function outcomeOf(step: StepRow): Outcome {
  const size = counted(step.size, 'instruction')
  if (step.failure) return { tone: 'error', short: 'failed', long: `Failed, and changed nothing: ${step.failure}` }
  if (step.skipped) return { tone: 'muted', short: 'skipped', long: `Skipped: ${step.skipped}` }
  if (step.step === 0) return { tone: 'muted', short: grouped(step.size), long: size }
  if (step.changed === null) return { tone: 'muted', short: '?', long: 'Not known to have changed anything' }
  if (!step.changed) return { tone: 'muted', short: 'unchanged', long: 'Changed nothing' }
  if (step.sizeChange === 0) return { tone: 'changed', short: '~', long: `Changed; still ${size}` }
  return {
    tone: step.sizeChange < 0 ? 'smaller' : 'larger',
    short: signed(step.sizeChange),
    long: `${grouped(step.size - step.sizeChange)} → ${size}`,
  }
}
