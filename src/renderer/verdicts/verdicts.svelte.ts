/** What checks and searches have found in the open document. */
import type { CheckedStep, Inquiry, VerdictMark } from '../../shared/api/verdicts'
import { pipeline } from '../state/pipeline.svelte'
import { query, type Query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { listing } from '../timeline/listing.svelte'
import { Errand } from './errand.svelte'

export type InquiryTab = 'Side by side' | 'Reduced test' | 'Bug report'

class Verdicts {
  readonly step = new Errand('step')
  readonly steps = new Errand('steps')
  readonly search = new Errand('search')
  tab = $state<InquiryTab>('Side by side')
  /** Why the last search or reduction failed. */
  error = $state<string | null>(null)
  /** What a sample says of its fault. */
  story = $state<string | null>(null)
  #marks = $state.raw<Query<{ function: string | null }, VerdictMark[]>>()
  #inquiry = $state.raw<Query<true, Inquiry>>()

  /** Differs whenever a verdict may. */
  readonly revision = $derived(this.step.revision + this.steps.revision + this.search.revision)
  /** Of the steps that the timeline lists. */
  readonly marks = $derived((this.#marks?.argument?.function === listing.filter.function && this.#marks.value) || [])
  readonly byStep = $derived(new Map(this.marks.map(({ step, verdict }) => [step, verdict])))
  readonly culprit = $derived(this.#inquiry?.value?.culprit ?? null)
  readonly partings = $derived(this.#inquiry?.value?.partings ?? [])
  readonly reduction = $derived(this.#inquiry?.value?.reduction ?? null)
  readonly hasInquiry = $derived(
    Boolean(this.culprit ?? this.reduction ?? this.search.progress ?? this.error ?? this.story),
  )

  /** The selected step, as a check names it. Null for an input. */
  readonly selected: CheckedStep | null = $derived.by(() => {
    const step = listing.wholeRun ? selection.position?.step : pipeline.current?.step
    return step ? { step, function: listing.filter.function } : null
  })

  /** Keeps it up to date for as long as the calling component lives. */
  follow(): void {
    this.error = null
    this.#marks = query(
      () => ({ function: listing.filter.function }),
      (subject) => window.irscope.verdictMarks(subject),
      { live: () => this.revision },
    )
    this.#inquiry = query(
      () => true as const,
      () => window.irscope.inquiry(),
      { live: () => this.search.revision },
    )
  }
}

export const verdicts = new Verdicts()
