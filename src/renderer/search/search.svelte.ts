import type { Search } from '../../shared/api/changes'

/** The form of the timeline's search. It outlives its tab. */
class SearchForm {
  by = $state<Search['by']>('text')
  text = $state('')
  everywhere = $state(false)
  /** Leaves out the steps at which only the number of matches changes. */
  edgesOnly = $state(false)
  /** What was last submitted. */
  asked = $state.raw<Search | null>(null)
  /** Set until the tab, which may first have to load, has taken the focus. */
  wantsFocus = $state(false)
}

export const search = new SearchForm()
