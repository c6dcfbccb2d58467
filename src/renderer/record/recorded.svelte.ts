import type { CommandFacts } from '../../shared/model/recording'
import type { FailedStep } from '../../shared/model/step-tree'
import { query, type Query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { status } from '../state/status.svelte'

/** What is known of the real tool behind the open document. */
class Recorded {
  #facts = $state.raw<Query<true, CommandFacts | null>>()
  #crash = $state.raw<Query<true, FailedStep | null>>()
  #remarks = $state.raw<Query<true, number>>()
  #listedRemarks = $state.raw<Query<{ function: string | null }, number>>()

  /** Whether the Remarks pane lists those of all functions. */
  listsAllRemarks = $state(false)
  /** The function whose remarks it lists, or null for all. */
  readonly remarkSubject = $derived(this.listsAllRemarks ? null : (selection.position?.function ?? null))
  readonly listedRemarkCount = $derived(this.#listedRemarks?.value ?? 0)

  /** Whether the steps are a real tool's. Only the built-in passes have stages. */
  readonly isReal = $derived(status.document?.pipeline.length === 0)
  /** Null unless it was recorded from a command. */
  readonly facts = $derived(this.#facts?.value ?? null)
  /** The failed step at which a real tool's timeline ends. */
  readonly crash = $derived(this.#crash?.value ?? null)
  readonly remarkCount = $derived(this.#remarks?.value ?? 0)
  /** Whether some functions have no dumps yet. */
  readonly isOutline = $derived(this.facts !== null && this.facts.fetched !== null)

  /** Keeps it up to date for as long as the calling component lives. */
  follow(): void {
    const live = { live: true }
    const isReal = $derived(this.isReal || null)
    this.#facts = query(
      () => isReal,
      () => window.irscope.recordedCommand(),
      live,
    )
    this.#remarks = query(
      () => isReal,
      () => countRemarks({ function: null }),
      live,
    )
    this.#listedRemarks = query(() => isReal && { function: this.remarkSubject }, countRemarks, live)
    this.#crash = query(
      () => (status.job ? null : isReal),
      () => window.irscope.lastFailure(),
    )
  }

  lacks(name: string): boolean {
    return this.facts?.fetched?.includes(name) === false
  }
}

async function countRemarks(subject: { function: string | null }): Promise<number> {
  return (await window.irscope.remarks({ ...subject, step: null, filter: '', offset: 0, limit: 0 })).total
}

export const recorded = new Recorded()
