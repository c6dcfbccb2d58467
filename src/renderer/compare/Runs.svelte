<!-- Two runs: each function's verdict, the aligned steps of one, and its two versions at the chosen step. -->
<script lang="ts">
  import type { AlignedStep } from '../../shared/model/changes'
  import DiffPanel from '../diff/DiffPanel.svelte'
  import Footnotes from '../ui/Footnotes.svelte'
  import { diffQuery, type DiffRequest } from '../diff/request.svelte'
  import { diffs } from '../diff/settings.svelte'
  import { readable } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import CommandButton from '../workbench/CommandButton.svelte'
  import { COMPARE } from './commands'
  import { stepper } from './stepper.svelte'
  import { alignedRow, describeVerdict, passOf, tally } from './rows'

  const ORDER = ['differs', 'rejoins', 'only-main', 'only-other', 'unknown', 'same']

  const isBusy = $derived(status.job !== null)
  const comparison = query(
    () => ({ options: diffs.options, isBusy }),
    (argument) => window.irscope.compareRuns(argument),
  )
  const all = $derived(comparison.value?.functions ?? [])
  const verdicts = $derived(all.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict)))

  const selected = $derived(selection.position?.function)
  // A function that only the other run has cannot be selected, and overrides this until one is.
  let name = $derived(selected)
  const aligned = query(
    () => (name === undefined ? null : { function: name, options: diffs.options, isBusy }),
    (argument) => window.irscope.alignRuns(argument),
  )
  const rows = $derived(aligned.value ?? [])
  const isFresh = $derived(aligned.argument?.function === name)
  const firstDifference = $derived(rows.findIndex(({ same, uncertain }) => !same && !uncertain))

  let chosen = $state.raw<AlignedStep>()
  const step = $derived(name === selected ? (selection.position?.step ?? 0) : (chosen?.mainAt ?? 0))
  const current = $derived(alignedRow(rows, step, chosen))

  function requestOf(row: AlignedStep | undefined): DiffRequest | null {
    if (!row || name === undefined || !isFresh) return null
    return { function: name, before: { run: 'main', step: row.mainAt }, after: { run: 'other', step: row.otherAt } }
  }

  const diff = diffQuery(
    () => requestOf(rows[current]),
    () => [1, -1].flatMap((by) => requestOf(rows[current + by]) ?? []),
  )

  function chooseFunction(index: number): void {
    const { function: wanted, verdict, firstDifference } = verdicts[index]
    chosen = firstDifference ?? undefined
    if (verdict !== 'only-other') selection.go({ function: wanted, step: chosen?.mainAt ?? 0, rewrite: null })
    name = wanted
  }

  function chooseRow(index: number): void {
    if (!rows[index] || !isFresh) return
    chosen = rows[index]
    if (name === selected) selection.step(chosen.mainAt)
  }

  $effect(() => {
    stepper.move = (by) => chooseRow(current + by)
    return () => (stepper.move = null)
  })
</script>

<div class="lists">
  <div class="stack">
    <div class="bar">
      <h3 class="heading clip">
        {#if comparison.value}
          {tally(all)}
        {:else}
          {comparison.error ?? 'Comparing the functions…'}
        {/if}
      </h3>
    </div>
    <VirtualList
      label="Verdicts"
      count={verdicts.length}
      current={verdicts.findIndex((row) => row.function === name)}
      onchoose={chooseFunction}
    >
      {#snippet row(index)}
        {const found = $derived(verdicts[index])}
        <code class="clip grow" title={found.function}>@{readable(found.function)}</code>
        <span class={['verdict clip', found.verdict]} title={describeVerdict(found)}>{describeVerdict(found)}</span>
      {/snippet}
    </VirtualList>
  </div>
  <div class="stack">
    <div class="bar">
      <h3 class="heading clip grow">Steps of A and B</h3>
      {#if firstDifference >= 0}
        <button class="link" onclick={() => chooseRow(firstDifference)}>First difference</button>
      {/if}
      <CommandButton command={COMPARE.previous} icon="left" />
      <CommandButton command={COMPARE.next} icon="right" />
    </div>
    <VirtualList label="Aligned steps" count={rows.length} {current} context={1} onchoose={chooseRow}>
      {#snippet row(index)}
        {const row = $derived(rows[index])}
        <span class="step muted">{row.main?.step ?? '–'}</span>
        <span class="step muted">{row.other?.step ?? '–'}</span>
        <span class="clip grow" title={passOf(row)}>{passOf(row)}</span>
        {#if !row.main || !row.other}
          <span class="muted" title="In the other run it changed nothing here, or did not run">
            changed only {row.main ? 'A' : 'B'}
          </span>
        {/if}
        {#if row.uncertain}
          <span class="unknown" title="A run lacks a whole dump of the function here">not known</span>
        {:else}
          <span class={row.same ? 'same' : 'differs'}>
            {row.same ? 'same' : index === firstDifference ? 'first differs' : 'differs'}
          </span>
        {/if}
      {/snippet}
    </VirtualList>
  </div>
</div>
<div class="stack below">
  {#if aligned.error}
    <p class="empty">{aligned.error}</p>
  {:else if aligned.value?.length === 0}
    <p class="empty">The recordings hold no steps of this function to align.</p>
  {:else}
    <DiffPanel {diff} whenSame="The same in both runs here" />
  {/if}
</div>
<Footnotes notes={[comparison.value?.coverage.notice]} />

<style>
  .lists {
    display: grid;
    flex: 0 0 clamp(92px, 26%, 260px);
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    min-height: 0;
    border-bottom: 1px solid var(--border);
    background: var(--surface-panel);
  }

  .lists > :last-child {
    border-left: 1px solid var(--border);
  }

  .bar {
    gap: var(--space-2);
    height: 25px;
  }

  .below {
    flex: 1 1 0;
  }

  .verdict {
    max-width: 62%;
  }

  .step {
    flex: none;
    min-width: 5ch;
    text-align: right;
  }

  .same,
  .unknown {
    color: var(--text-muted);
  }

  .differs {
    color: var(--changed);
  }
</style>
