<script lang="ts">
  import type { AriaAttributes } from 'svelte/elements'
  import { showRewrite } from '../pass-debugger/actions'
  import { recorded } from '../record/recorded.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { selection } from '../state/selection.svelte'
  import { status } from '../state/status.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import TimelineVerdicts from '../verdicts/TimelineVerdicts.svelte'
  import { provide } from '../workbench/command'
  import { listing } from './listing.svelte'
  import TimelineBar from './TimelineBar.svelte'
  import TimelineRow from './TimelineRow.svelte'
  import { TimelineLines } from './tree.svelte'

  const tree = new TimelineLines()
  let list = $state<VirtualList>()

  const error = $derived(tree.error ?? pipeline.error)
  const lastStep = $derived(Math.max(pipeline.steps.at(-1)?.step ?? 0, selection.position?.step ?? 0))
  // Where there are groups, their tags share the column of the numbers.
  const digits = $derived(Math.max(String(lastStep).length, recorded.isReal || listing.wholeRun ? 4 : 0))

  $effect(() => provide('timeline', () => list?.focus()))

  function onkey(key: string): boolean {
    const line = tree.current
    const { row, rewrite } = tree.at(line)
    if (!row) return false
    const open = rewrite === null ? tree.isOpen(row) : undefined
    if (open !== undefined && (key === 'Enter' || key === (open ? 'ArrowLeft' : 'ArrowRight'))) tree.toggle(line)
    else if (key === 'ArrowLeft') tree.chooseParent(line)
    else if (key !== 'ArrowRight' || !open) return false
    else if (row.kind === 'step') showRewrite(row.step.step, 0)
    else tree.choose(line + 1)
    return true
  }

  function aria(line: number): AriaAttributes {
    const { row, rewrite } = tree.at(line)
    if (!row) return { 'aria-label': 'Loading' }
    if (rewrite === null || row.kind !== 'step')
      return { 'aria-level': row.depth + 1, 'aria-expanded': tree.isOpen(row) }
    return { 'aria-level': row.depth + 2, 'aria-posinset': rewrite + 1, 'aria-setsize': row.step.rewriteCount }
  }
</script>

<div class="stack" style:--digits="{digits}ch">
  <TimelineBar onleave={() => list?.focus()} />
  {#if error}
    <p class="empty">{error}</p>
  {:else if !selection.position}
    <p class="empty">
      {status.job ? 'Steps appear here as the passes run.' : 'Choose a function to see what each pass did to it.'}
    </p>
  {:else if tree.count === 0}
    <p class="empty">No step matches. Shorten the filter{listing.wholeRun ? '' : ', or look in the whole run'}.</p>
  {:else}
    <VirtualList
      bind:this={list}
      label="Timeline"
      role="tree"
      count={tree.count ?? 0}
      current={tree.current}
      context={2}
      {aria}
      onchoose={(line) => tree.choose(line)}
      onfirst={(line) => tree.scrolledTo(line)}
      {onkey}
    >
      {#snippet row(line)}<TimelineRow {tree} {line} />{/snippet}
    </VirtualList>
    {#if listing.isPlain && pipeline.steps.length === 1}
      <p class="empty">
        {#if status.job}Steps appear here as the passes run.
        {:else if status.document?.cannotOptimize}No pass has run on this function.
        {:else}No pass has run on this function. Press Run passes.{/if}
      </p>
    {/if}
  {/if}
  {#if selection.position}<TimelineVerdicts />{/if}
</div>

<style>
  .empty {
    flex: 3;
  }
</style>
