import { counted, grouped, signed } from './format'
import type { SpanRow } from '../model/step-tree'
import { sizeUnit, type Form, type StepRow } from '../model/timeline'

export interface StepOutcome {
  tone: 'error' | 'muted' | 'changed' | 'smaller' | 'larger'
  /** Fits at the end of a row. */
  short: string
  long: string
}

/** The start of a module: step 0, and one more step for each further module. */
export const isInput = (step: StepRow): boolean => step.pass === 'input'

const muted = (short: string, long: string): StepOutcome => ({ tone: 'muted', short, long })

function change(sizeChange: number, long: string): StepOutcome {
  if (sizeChange === 0) return { tone: 'changed', short: '~', long }
  return { tone: sizeChange < 0 ? 'smaller' : 'larger', short: signed(sizeChange), long }
}

function whyUnknown(form: Form): string {
  if (form === 'missing' || form === 'stale') return 'there is no dump of it'
  return 'there is no whole dump from just before it, so the diff may hold the work of earlier passes'
}

/** What a step did to the function. */
export function outcomeOf(step: StepRow): StepOutcome {
  const size = counted(step.size, sizeUnit(step))
  if (step.failure) return { tone: 'error', short: 'failed', long: `Failed: ${step.failure}` }
  if (step.skipped) return muted('skipped', `Skipped: ${step.skipped}`)
  if (isInput(step)) return step.form === 'missing' ? muted('', 'Not in the log') : muted(grouped(step.size), size)
  if (step.changed === null) return muted('?', `Whether it changed anything is not known: ${whyUnknown(step.form)}`)
  if (!step.changed && step.rewriteCount > 0) return muted('module', 'Changed the module, but not this function’s text')
  if (!step.changed) return muted('unchanged', 'Changed nothing')
  if (step.sizeChange === 0 && step.form === 'machine') return change(0, `Changed; now ${size}`)
  if (step.sizeChange === 0 && step.scope === 'machine') return change(0, 'Changed machine IR')
  const before = grouped(step.size - step.sizeChange)
  return change(step.sizeChange, step.sizeChange === 0 ? `Changed; still ${size}` : `${before} → ${size}`)
}

/** What the steps of a group or a fold did together. */
export function outcomeOfSpan({ stepCount, changedCount, unknownCount, failed, sizeChange }: SpanRow): StepOutcome {
  const unknown = unknownCount > 0 ? `, ${grouped(unknownCount)} not known` : ''
  const long = `${counted(stepCount, 'step')}: ${grouped(changedCount)} changed something${unknown}`
  if (failed) return { tone: 'error', short: 'failed', long }
  if (changedCount === 0) return muted(unknownCount > 0 ? '?' : 'unchanged', long)
  const known = change(sizeChange, long)
  return unknownCount > 0 ? { ...known, short: `${known.short} ?` } : known
}

/** What a reader must know about a text that is less than a function of a whole module. */
export const CAVEATS: Record<Exclude<Form, 'module'>, { short: string; long: string }> = {
  fragment: {
    short: 'fragment',
    long: 'A dump of the function alone. Its #N and !N are numbered for this dump, and what they hold is not known.',
  },
  spliced: {
    short: 'loop spliced in',
    long: 'Only the loop was dumped. It is shown within the function’s last dump; the rest may have changed too.',
  },
  stale: { short: 'earlier text', long: 'This pass left no dump, so the text is from an earlier step.' },
  machine: { short: 'machine IR', long: 'Machine IR is shown and compared as text. It has no graphs or inspector.' },
  loop: { short: 'loop only', long: 'Only this loop was dumped, and never its function. It is shown as text.' },
  missing: {
    short: 'no text',
    long: 'The function has no text here: it was deleted, or its dump was not made or not fetched.',
  },
}
