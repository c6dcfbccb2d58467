import type { Machine } from '../machine'
import type { Watchpoint } from '../memory/memory'
import type { Site } from '../site'
import { Checkpoints } from './checkpoints'
import type { Condition } from './condition'

/** Why a move ended before its goal; null if it got there, or the run is over. */
export type Pause = 'breakpoint' | 'watchpoint' | 'start' | null

/** A move yields every millisecond or so. Dropping it leaves the machine at a true moment of the run. */
export type Move = Generator<void, Pause>

/** Moves a machine forwards and backwards. */
export class Debugger {
  private breakpoints: ReadonlyMap<Site, Condition> = new Map()
  private cursor: Site | null = null

  constructor(
    readonly m: Machine,
    private readonly checkpoints = new Checkpoints(m),
  ) {}

  get depth(): number {
    return this.m.frame?.depth ?? 0
  }

  setBreakpoints(breakpoints: ReadonlyMap<Site, Condition>): void {
    const old = this.breakpoints
    this.breakpoints = breakpoints
    for (const site of [...old.keys(), ...breakpoints.keys()]) this.mark(site)
  }

  setWatches(watches: readonly Watchpoint[]): void {
    this.m.memory.watch(watches)
  }

  /** Runs until no more than `depth` frames are left, or `cursor` is next, or a breakpoint or a watchpoint holds. */
  *forward(depth: number, cursor: Site | null = null): Move {
    const { m } = this
    this.setCursor(cursor)
    while (!m.outcome) {
      this.advance(Infinity, depth)
      const pause = this.pause()
      if (pause || this.depth <= depth || (cursor && m.site === cursor)) return pause
      yield
    }
    return null
  }

  /** Goes to the latest earlier moment at which `forward` would have stopped. */
  *backward(depth: number): Move {
    const { m } = this
    // The moments from `end` on have been ruled out.
    for (let end = m.steps; end > 0;) {
      this.checkpoints.rewind(Math.max(end - 2, 0))
      const start = m.steps
      let found = start === 0 && (this.pause() || this.depth <= depth) ? { step: 0, pause: this.pause() } : null
      while (m.steps < end - 1 && !m.outcome) {
        this.advance(end - 1, depth)
        const pause = this.pause()
        if (pause || this.depth <= depth) found = { step: m.steps, pause }
        yield
      }
      if (found) {
        yield* this.travel(found.step)
        return found.pause
      }
      end = start === 0 ? 0 : start + 1
    }
    yield* this.travel(0)
    return 'start'
  }

  /** Goes to the moment when `step` instructions have run, past any breakpoint. */
  *travel(step: number): Move {
    const { m } = this
    if (step < m.steps || m.outcome) this.checkpoints.rewind(step)
    while (m.steps < step && !m.outcome) {
      this.advance(step, 0)
      yield
    }
    return null
  }

  private advance(until: number, depth: number): void {
    const { m } = this
    m.pauseDepth = depth
    this.checkpoints.run(this.depth <= depth ? m.steps + 1 : until)
  }

  /** What holds at this moment. */
  pause(): Pause {
    const { m } = this
    if (m.outcome) return null
    if (m.memory.triggered) return 'watchpoint'
    return this.breakpoints.get(m.site as Site)?.() ? 'breakpoint' : null
  }

  private setCursor(cursor: Site | null): void {
    const old = this.cursor
    this.cursor = cursor
    for (const site of [old, cursor]) if (site) this.mark(site)
  }

  private mark(site: Site): void {
    site.setPause(site === this.cursor || this.breakpoints.has(site))
  }
}
