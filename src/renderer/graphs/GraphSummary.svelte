<!-- What a graph shows, and what it does not. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import type { Exploration } from './exploration.svelte'

  const { graph, overview, caveat }: { graph: Exploration; overview: string; caveat: string } = $props()

  const { focus, slice, search } = $derived(graph.scope)
  const SLICES = { above: 'Backward slice', below: 'Forward slice' }
</script>

<div class="summary muted" role="status">
  {#if graph.answer}
    {const { lostFocus, folded, graph: whole } = $derived(graph.answer)}
    {const count = $derived(whole.nodes.filter(({ change }) => change !== 'removed').length)}
    {#if lostFocus}The selection has nothing to show here.{/if}
    {search ? 'Found' : lostFocus || focus === null ? overview : slice ? SLICES[slice] : 'Neighbourhood'}:
    {counted(count, graph.source.noun)}
    {#if graph.openedFolded}
      <strong>· large, so it opens with {counted(folded.length, 'loop')} folded</strong>
    {/if}
    {#if whole.omitted > 0}<strong>· {grouped(whole.omitted)} more left out</strong>{/if}
    <div>{caveat}</div>
  {:else}
    Drawing…
  {/if}
</div>

<style>
  .summary {
    position: absolute;
    bottom: 0;
    left: 0;
    padding: var(--space-1) var(--space-3);
    border-top-right-radius: var(--radius);
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border);
    font-size: var(--text-size-small);
    pointer-events: none;
  }

  strong {
    color: var(--warning);
    font-weight: 600;
  }
</style>
