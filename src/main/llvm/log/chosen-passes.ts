import type { Header } from './dump'
import type { Unit } from './unit'

/** A pipeline that is dumped in full and comes back to a function has more passes than people choose by name. */
const MOST_CHOSEN = 5

/**
 * Tells a log of `-print-after=gvn` from one of `-print-after-all`, whose headers are the same. Its few passes return
 * to a function that they have been through, as a pipeline does only around other passes.
 */
export class ChosenPasses {
  private readonly passes = new Set<string>()
  private readonly events = new Set<Header['event']>()
  /** By function, the passes that ran on it since any ran on a wider unit. */
  private readonly visits = new Map<string, Set<string>>()
  private current: string | null = null
  private hasReturned = false

  note({ event, pass }: Header, { scope, functions: [name = ''] }: Unit): void {
    this.events.add(event === 'invalidated' ? 'after' : event)
    if (this.passes.add(pass).size > MOST_CHOSEN) return
    if (scope === 'module' || scope === 'component') return this.visits.clear()
    const earlier = this.visits.get(name)
    if (earlier && (name !== this.current || (scope !== 'loop' && earlier.has(pass)))) this.hasReturned = true
    this.visits.set(name, (earlier ?? new Set()).add(pass))
    this.current = name
  }

  /** With dumps on both sides of a pass, or LLVM's word on it, other passes do no harm. */
  get mayHideOthers(): boolean {
    return this.hasReturned && this.passes.size <= MOST_CHOSEN && this.events.size === 1
  }
}
