import type { Position } from '../../shared/api'
import type { Note } from '../../shared/api/notes'
import { query, type Query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'

const isAt = ({ at }: Note, other: Position): boolean =>
  at.function === other.function && at.step === other.step && at.rewrite === other.rewrite

class Notes {
  #listed = $state.raw<Query<true, Note[]>>()

  readonly all = $derived(this.#listed?.value ?? [])
  /** Those whose place is still as it was. */
  readonly valid = $derived(this.all.filter(({ stale }) => !stale))
  /** What a new one would be on: the selected local, or else the step. */
  readonly local = $derived(typeof selection.target === 'number' ? selection.target : null)
  /** The one on that. A local keeps its note from step to step. */
  readonly here = $derived.by(() => {
    const at = selection.position
    if (!at || this.local === null) return at ? this.onStep(at) : undefined
    return this.onLocals(at.function).find(({ local }) => local === this.local)
  })
  /** The one that the dialog edits, if that is not the one here. */
  edited = $state.raw<Note>()

  onStep(at: Position): Note | undefined {
    return this.valid.find((note) => note.local === null && isAt(note, at))
  }

  /** Whether one is at that step: in the function or, with null, in any. */
  marks(step: number, name: string | null): boolean {
    return this.valid.some(({ at }) => at.step === step && at.function === (name ?? at.function))
  }

  onLocals(name: string): Note[] {
    return this.valid.filter(({ at, local }) => local !== null && at.function === name)
  }

  /** Keeps it up to date for as long as the calling component lives. */
  follow(): void {
    this.#listed = query(
      () => true as const,
      () => window.irscope.notes(),
      { live: true },
    )
  }
}

export const notes = new Notes()
