import type { PassInfo, StepRow } from '../../shared/model/timeline'
import { query, type Query } from './query.svelte'
import { selection } from './selection.svelte'
import { rowAt } from './stages'

/** What several panes need to know of the pipeline: the passes there are, and the selected function's steps. */
class PipelineState {
  #known = $state.raw<Query<true, { passes: PassInfo[]; defaultPipeline: string[] }>>()
  #timeline = $state.raw<Query<{ function: string }, StepRow[]>>()

  readonly passes = $derived(this.#known?.value?.passes ?? [])
  readonly defaultPipeline = $derived(this.#known?.value?.defaultPipeline ?? [])
  readonly error = $derived(this.#timeline?.error ?? null)
  /** Those of the function before, until the new ones arrive. */
  readonly steps = $derived(this.#timeline?.value ?? [])
  /** Undefined until the steps of the selected function are here. */
  readonly current = $derived.by(() => {
    const at = selection.position
    return at && at.function === this.#timeline?.argument?.function ? rowAt(this.steps, at.step) : undefined
  })

  /** Keeps it up to date for as long as the calling component lives. */
  follow(): void {
    this.#known = query(
      () => true as const,
      () => window.irscope.passes(),
    )
    this.#timeline = query(
      () => selection.position && { function: selection.position.function },
      (argument) => window.irscope.timeline(argument),
      { live: true },
    )
  }

  pass(name: string): PassInfo | undefined {
    return this.passes.find((pass) => pass.name === name)
  }
}

export const pipeline = new PipelineState()
