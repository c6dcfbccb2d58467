import type { PassInfo, StepRow } from '../../shared/model/timeline'
import { query, type Query } from './query.svelte'
import { selection } from './selection.svelte'
import { rowAt } from './stages'
import { status } from './status.svelte'

/** What several panes need to know of the pipeline: the passes there are, and the selected function's steps. */
class PipelineState {
  #known = $state.raw<Query<true, { passes: PassInfo[]; defaultPipeline: string[] }>>()
  #timeline = $state.raw<Query<{ function: string; generation: number }, StepRow[]>>()

  readonly passes = $derived(this.#known?.value?.passes ?? [])
  readonly defaultPipeline = $derived(this.#known?.value?.defaultPipeline ?? [])
  readonly error = $derived(this.#timeline?.error ?? null)
  /** Those of the function before, until the new ones arrive. */
  readonly steps = $derived(this.#timeline?.value ?? [])
  /** Whether `steps` may list some that have been discarded since. */
  readonly isOutdated = $derived(this.#timeline?.argument?.generation !== status.generation)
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
      () => selection.position && { function: selection.position.function, generation: status.generation },
      (argument) => window.irscope.timeline({ function: argument.function }),
      { live: true },
    )
  }

  pass(name: string): PassInfo | undefined {
    return this.passes.find((pass) => pass.name === name)
  }
}

export const pipeline = new PipelineState()
