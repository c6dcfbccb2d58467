import { DEFAULT_DIFF_OPTIONS, type DiffOptions } from '../../shared/api/changes'
import { status } from '../state/status.svelte'

/** Names the steps that there are now. A step number means something else once it changes. */
const era = (): string => `${status.document?.id} ${status.generation}`

/** What every diff compares, and how it is drawn. */
class DiffSettings {
  options = $state.raw(DEFAULT_DIFF_OPTIONS)
  unified = $state(false)
  unfolded = $state(false)
  /** Whether the Diff tab covers the module, and not the selected function. */
  ofModule = $state(false)
  #base = $state.raw<{ step: number | null; era: string }>({ step: null, era: '' })

  /** The step that the Diff tab compares from. With null, it shows what the current step did. */
  get base(): number | null {
    return this.#base.era === era() ? this.#base.step : null
  }

  set base(step: number | null) {
    this.#base = { step, era: era() }
  }

  toggle(option: keyof DiffOptions): void {
    this.options = { ...this.options, [option]: !this.options[option] }
  }
}

export const diffs = new DiffSettings()
