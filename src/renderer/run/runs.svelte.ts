/** The runs of this window: one, or the two on either side of a step. */
import { withConsent } from '../record/fetching.svelte'
import { messages } from '../state/messages.svelte'
import { panes } from '../state/panes.svelte'
import { points } from './points.svelte'
import { Run } from './run.svelte'

class Runs {
  readonly sides = [new Run(0), new Run(1)] as const
  /** The one that the Run pane shows, and that the keys move. */
  current = $state.raw(this.sides[0])
  /** How many there are. */
  count = $state(0)
  readonly isPair = $derived(this.count === 2)
  readonly showsSides = $derived(this.isPair && panes.view === 'Verdict')
  private launch: (() => Promise<unknown>) | null = null

  /** `launch` has the engine make the runs, and gives false if that was cancelled. The last of them becomes the current one. */
  async start(launch: () => Promise<unknown>): Promise<void> {
    for (const run of this.sides) run.dropMoves()
    if ((await withConsent(launch)) === false) return
    this.launch = launch
    points.watches = []
    await points.send()
    await this.refresh()
    this.current = this.sides[this.isPair ? 1 : 0]
    for (const run of this.sides) run.begin()
    await this.current.showNext()
  }

  /** Unless it `selects` the instruction that is next, the code stays where the user has scrolled it. */
  choose(run: Run, selects = true): void {
    if (run === this.current) return
    this.current = run
    const place = selects ? run.state?.stack.at(run.state.depth - run.depth) : null
    void run.show(place ?? { function: run.function, id: null })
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
    this.count = this.sides.filter(({ state }) => state).length
    if (!this.isPair) this.current = this.sides[0]
  }

  /** For a document that has just opened. */
  forget(): void {
    for (const run of this.sides) run.state = null
    this.count = 0
    this.current = this.sides[0]
    points.breakpoints = []
  }
}

export const runs = new Runs()
