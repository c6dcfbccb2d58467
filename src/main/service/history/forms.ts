import type { Form } from '../../../shared/model/timeline'
import type { PartRow, State } from '../../store/rows'

/** What is known of a function after `step`, from its newest state and its module's newest whole step by then. */
export function formOf(part: PartRow, step: number, state: State | null, lastWhole: number | null): Form {
  if (!state || state.size === null || step > (part.knownUntil ?? step)) return 'missing'
  if (state.form !== 'exact') return state.form
  return lastWhole !== null && state.step <= lastWhole ? 'module' : 'fragment'
}

/** Why a function has no text after `step`. */
export function whyMissing(part: PartRow, step: number, state: State | null): string {
  if (step > (part.knownUntil ?? step)) return `is known only up to step ${part.knownUntil}`
  return state ? `has had no body since step ${state.step}` : `has had no dump by step ${step}`
}
