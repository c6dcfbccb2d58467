<!-- A list that is as high as its rows, up to a limit, and scrolls beyond it. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte'
  import VirtualRows from '../ui/VirtualRows.svelte'

  const { items, item }: { items: Item[]; item: Snippet<[Item, number]> } = $props()

  const ROW_HEIGHT = 20
  const MOST_ROWS = 10.5
</script>

<div class="stack" style:height="{Math.min(items.length, MOST_ROWS) * ROW_HEIGHT}px">
  <VirtualRows count={items.length} rowHeight={ROW_HEIGHT} role="list">
    {#snippet row(index)}
      <div class="row" role="listitem">{@render item(items[index], index)}</div>
    {/snippet}
  </VirtualRows>
</div>

<style>
  .row {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
    height: var(--row-height);
    line-height: var(--row-height);
    white-space: nowrap;
  }
</style>
