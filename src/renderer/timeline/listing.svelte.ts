import type { StepFilter } from '../../shared/api/steps'
import { selection } from '../state/selection.svelte'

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

  restart(): void {
    this.wholeRun = false
    this.passFilter = this.functionFilter = ''
  }
}

export const listing = new Listing()
