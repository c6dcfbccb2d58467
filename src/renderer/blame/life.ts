/** Reads an instruction's life from one place in the timeline. */
import type { Position } from '../../shared/api'
import type { LifeEvent } from '../../shared/model/changes'
import { passName } from '../timeline/labels'

type Moment = Pick<Position, 'step' | 'rewrite'>

const hasHappened = ({ step, rewrite }: LifeEvent, at: Moment): boolean =>
  step < at.step || (step === at.step && (at.rewrite === null || (rewrite?.index ?? 0) <= at.rewrite))

/** The newest event so far. Undefined before the instruction is made. */
export const eventAt = (life: LifeEvent[], at: Moment): LifeEvent | undefined =>
  life.findLast((event) => hasHappened(event, at))

/** Such as `moved by licm`. */
export function describe({ event, pass }: Pick<LifeEvent, 'event' | 'pass'>): string {
  if (pass === 'input') return 'in the input'
  return `${event} by ${pass === 'unknown' ? 'an unknown pass' : passName(pass)}`
}

export const SIGNS: Record<LifeEvent['event'], string> = { created: '+', changed: '~', moved: '↕', removed: '−' }

export const TONES: Record<LifeEvent['event'], string> = {
  created: 'var(--added)',
  changed: 'var(--changed)',
  moved: 'var(--moved)',
  removed: 'var(--removed)',
}
