<!-- The instructions that an inlining made, each with a link to the one that it copies. -->
<script lang="ts">
  import type { Rewrite } from '../../shared/model/timeline'
  import { briefly, withBriefNames } from '../state/names.svelte'
  import { selection } from '../state/selection.svelte'
  import { counted } from '../../shared/display/format'
  import VirtualRows from '../ui/VirtualRows.svelte'

  const { copies }: { copies: NonNullable<Rewrite['copies']> } = $props()

  function showOriginal(id: number): void {
    selection.go({ function: copies.function, step: copies.step, rewrite: null }, id)
  }
</script>

<div class="stack">
  <div class="bar">
    <span class="clip">
      {counted(copies.pairs.length, 'instruction')} copied from <code>@{briefly(copies.function)}</code>
    </span>
  </div>
  <VirtualRows count={copies.pairs.length} rowHeight={20} role="list" aria-label="Copies">
    {#snippet row(index)}
      {const { copy, original, text } = $derived(copies.pairs[index])}
      <div class="pair" role="listitem">
        <button class="link mono clip" onclick={() => selection.select(copy)}>{withBriefNames(text)}</button>
        <button class="link" onclick={() => showOriginal(original)}>Show original</button>
      </div>
    {/snippet}
  </VirtualRows>
</div>

<style>
  .pair {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-3);
    height: var(--row-height);
    padding: 0 var(--space-3);
  }

  .pair:hover {
    background: var(--surface-hover);
  }
</style>
