import type { StepFilter } from '../../shared/api/steps'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'

/** Listing the whole run at every revision would take the engine's time from the job that is making it. */
const REFRESH_MS = 3000

/** Which steps the timeline lists. The chart and the stepping keys follow it. */
class Listing {
  wholeRun = $state(false)
  showsIdle = $state(false)
  passFilter = $state('')
  functionFilter = $state('')

  readonly #function = $derived(this.wholeRun ? null : (selection.position?.function ?? null))
  readonly filter: StepFilter = $derived({
    function: this.#function,
    passFilter: this.passFilter,
    functionFilter: this.#function === null ? this.functionFilter : '',
  })
  readonly isFiltered = $derived(`${this.filter.passFilter}${this.filter.functionFilter}`.trim() !== '')
  /** Whether it lists just what `pipeline.steps` holds. */
  readonly isPlain = $derived(this.#function !== null && !this.isFiltered)

  #ticks = $state(0)
  readonly #isSlowed = $derived(this.wholeRun && status.job !== null)

  /** Differs when the listed steps are to be asked for again. */
  revision = (): number => (this.#isSlowed ? -this.#ticks : status.revision)

  /** Starts afresh for a document, and lasts as long as the calling component. */
  follow(): void {
    this.wholeRun = false
    this.passFilter = this.functionFilter = ''
    $effect(() => {
      if (!this.#isSlowed) return
      const timer = setInterval(() => this.#ticks++, REFRESH_MS)
      return () => clearInterval(timer)
    })
  }
}

export const listing = new Listing()
