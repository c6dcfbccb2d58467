import { untrack } from 'svelte'
import type { SpanRow, TreeRow } from '../../shared/model/step-tree'
import type { RewriteRow } from '../../shared/model/timeline'
import { showRewrite } from '../pass-debugger/actions'
import { messages } from '../state/messages.svelte'
import { pagedList } from '../state/paged.svelte'
import { pipeline } from '../state/pipeline.svelte'
import { query } from '../state/query.svelte'
import { selection } from '../state/selection.svelte'
import { showNumberedStep, showStep } from './actions'
import { listing } from './listing.svelte'
import { holds, lineOf, slotAt, type Opened } from './rows'

/** The lines of the timeline, and what choosing or opening one does. Make it while a component starts. */
export class TimelineLines {
  /** What the user opened or closed. What opens only to show the current step closes again when the step is left. */
  #toggled = $state.raw<string[]>([])
  /** The group or fold that the user is on, while the selection is at one of `steps`. */
  #picked = $state.raw<{ key: string; index: number; steps: (number | undefined)[] } | null>(null)
  #openStep = $state<number | null>(null)
  #firstLine = $state(0)

  readonly #query = $derived({ ...listing.filter, fold: !listing.showsIdle })
  readonly #queryKey = $derived(JSON.stringify(this.#query))
  /** A function's step may be one that did not run on it. */
  readonly #step = $derived(listing.wholeRun ? selection.position?.step : pipeline.current?.step)
  readonly #cursor = $derived(this.#picked?.steps.includes(this.#step) ? this.#picked : null)

  readonly #revealed = query(
    () =>
      this.#step === undefined || this.#cursor ? null : { ...this.#query, toggled: this.#toggled, step: this.#step },
    (argument) => window.irscope.revealStep(argument),
    { live: listing.revision },
  )
  readonly #shown = $derived((this.#cursor ? null : this.#revealed.value?.toggled) ?? this.#toggled)
  readonly #rows = pagedList(
    () => ({ ...this.#query, toggled: this.#shown }),
    (argument) => window.irscope.stepTree(argument),
    listing.revision,
  )

  readonly #opened: Opened | null = $derived.by(() => {
    if (listing.wholeRun) return null
    const index = this.#rows.indexOf((row) => row.kind === 'step' && row.step.step === this.#openStep)
    const row = index === undefined ? undefined : this.#rows.at(index)
    return index !== undefined && row?.kind === 'step' ? { index, count: row.step.rewriteCount } : null
  })
  readonly #rewrites = pagedList(
    () => {
      const name = listing.filter.function
      return this.#opened && name !== null && this.#openStep !== null ? { function: name, step: this.#openStep } : null
    },
    (argument) => window.irscope.rewrites(argument),
  )

  /** Undefined until the first answer. */
  readonly count = $derived(this.#rows.total && this.#rows.total + (this.#opened?.count ?? 0))
  readonly error = $derived(this.#rows.error)
  readonly current = $derived.by(() => {
    const [cursor, step] = [this.#cursor, this.#step]
    const index = cursor
      ? (this.#rows.indexOf((row) => row.kind !== 'step' && row.key === cursor.key) ?? cursor.index)
      : (this.#rows.indexOf((row) => step !== undefined && holds(row, step)) ?? this.#revealed.value?.index)
    const rewrite = cursor ? null : (selection.position?.rewrite ?? null)
    return index === undefined ? -1 : lineOf({ index, rewrite }, this.#opened)
  })

  constructor() {
    $effect.pre(() => {
      void this.#queryKey
      untrack(() => {
        this.#toggled = []
        this.#picked = null
      })
    })
    $effect.pre(() => {
      const at = selection.position
      if (at && at.rewrite !== null) this.#openStep = at.step
    })
    $effect.pre(() => {
      const step = this.#step
      untrack(() => (this.#picked = this.#cursor && { ...this.#cursor, steps: [step] }))
    })
    $effect(() => this.#rows.scrolledTo(slotAt(this.#firstLine, this.#opened).index))
    $effect(() => this.#rewrites.scrolledTo(this.#firstLine - (this.#opened?.index ?? 0)))
  }

  scrolledTo(line: number): void {
    this.#firstLine = line
  }

  /** `row` is undefined while it is on its way. For a rewrite, it is the row of its step. */
  at(line: number): { row: TreeRow | undefined; rewrite: number | null } {
    const { index, rewrite } = slotAt(line, this.#opened)
    return { row: this.#rows.at(index), rewrite }
  }

  rewrite(index: number): RewriteRow | undefined {
    return this.#rewrites.at(index)
  }

  /** Undefined for a row with nothing in it. */
  isOpen(row: TreeRow): boolean | undefined {
    if (row.kind !== 'step') return row.open
    return row.step.rewriteCount > 0 && !listing.wholeRun ? row.step.step === this.#openStep : undefined
  }

  choose(line: number): void {
    const { index, rewrite } = slotAt(line, this.#opened)
    void messages.attempt(async () => {
      const row = await this.#rows.get(index)
      if (!row) return
      if (row.kind !== 'step') return this.#pick(row, index)
      this.#toggled = this.#shown
      this.#picked = null
      if (rewrite === null) showStep(row.step.step, listing.wholeRun ? row.function : null)
      else showRewrite(row.step.step, rewrite)
    })
  }

  toggle(line: number): void {
    const { index } = slotAt(line, this.#opened)
    const row = this.#rows.at(index)
    if (!row || this.isOpen(row) === undefined) return
    if (row.kind === 'step') {
      this.choose(lineOf({ index, rewrite: null }, this.#opened))
      selection.step(row.step.step)
      this.#openStep = this.isOpen(row) ? null : row.step.step
      return
    }
    const shown = this.#shown
    this.#toggled = shown.includes(row.key) ? shown.filter((key) => key !== row.key) : [...shown, row.key]
    this.#picked = { key: row.key, index, steps: [this.#step] }
  }

  /** Goes to the row that holds this one. */
  chooseParent(line: number): void {
    const { index, rewrite } = slotAt(line, this.#opened)
    const parent = rewrite === null ? this.#parentOf(index) : index
    if (parent !== null) this.choose(lineOf({ index: parent, rewrite: null }, this.#opened))
  }

  /** What the group around a line ran on. */
  unitAround(line: number): string | null {
    let index = this.#parentOf(slotAt(line, this.#opened).index)
    for (; index !== null; index = this.#parentOf(index)) {
      const row = this.#rows.at(index)
      if (row?.kind === 'group') return row.label
    }
    return null
  }

  /** Null at the top, and where the parent is too far up to be at hand. */
  #parentOf(index: number): number | null {
    const depth = this.#rows.at(index)?.depth ?? 0
    let parent = index - 1
    while (depth > 0 && (this.#rows.at(parent)?.depth ?? -1) >= depth) parent--
    return depth > 0 && this.#rows.at(parent) ? parent : null
  }

  /** A closed row shows the code as its last step left it. An open one is only a heading. */
  #pick(row: SpanRow, index: number): void {
    this.#toggled = this.#shown
    this.#picked = { key: row.key, index, steps: row.open ? [this.#step] : [this.#step, row.last] }
    if (!row.open) showNumberedStep(row.last)
  }
}
