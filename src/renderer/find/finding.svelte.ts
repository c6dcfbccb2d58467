import type { Position, Target } from '../../shared/api'
import type { TextPlace } from '../../shared/api/reading'

export type FindRequest = { at: Position; text: string } | { at: Position; usesOf: Target }

/** What the Find pane lists. It stays with the step that it was asked at, so that going to a match does not change it. */
class Finding {
  request = $state.raw<FindRequest | null>(null)
  /** Set until the pane, which may first have to load, has focused its field. */
  wantsField = $state(false)
  /** A local that was picked in the module's text, where it has no id. */
  pickedLocal = $state.raw<(TextPlace & { local: string }) | null>(null)
}

export const finding = new Finding()
