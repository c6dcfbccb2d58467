/** The runs of this window: one, or the two on either side of a step. */
import { withConsent } from '../record/fetching.svelte'
import { messages } from '../state/messages.svelte'
import { points } from './points.svelte'
import { Run } from './run.svelte'

class Runs {
  readonly sides = [new Run(0), new Run(1)] as const
  /** The one that the Run pane shows, and that the keys move. */
  current = $state.raw(this.sides[0])
  readonly isPair = $derived(this.sides[1].state !== null)
  private launch: (() => Promise<unknown>) | null = null

  /** `launch` has the engine make the runs. The last of them becomes the current one. */
  async start(launch: () => Promise<unknown>): Promise<void> {
    for (const run of this.sides) run.dropMoves()
    await withConsent(launch)
    this.launch = launch
    points.watches = []
    await points.send()
    for (const run of this.sides) {
      run.trail = run.memory = null
      await run.arrive()
    }
    this.current = this.sides[this.isPair ? 1 : 0]
  }

  choose(run: Run): void {
    if (run === this.current) return
    this.current = run
    const place = run.state?.stack.at(run.state.depth - run.depth)
    if (place) void run.show(place)
  }

  restart = (): Promise<void> => messages.attempt(async () => this.launch && this.start(this.launch))

  end = async (): Promise<void> => {
    for (const run of this.sides) run.dropMoves()
    await window.irscope.runEnd()
    await this.refresh()
  }

  pause = (): Promise<void> => {
    for (const run of this.sides) run.dropMoves()
    return window.irscope.runPause()
  }

  async refresh(): Promise<void> {
    await Promise.all(this.sides.map((run) => run.refresh()))
    if (!this.isPair) this.current = this.sides[0]
  }

  /** For a document that has just opened. */
  forget(): void {
    for (const run of this.sides) run.state = null
    this.current = this.sides[0]
    points.breakpoints = []
  }
}

export const runs = new Runs()
