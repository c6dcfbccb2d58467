<!-- What the pass of one step said, in full. -->
<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import { panes } from '../state/panes.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import RemarkLine from './RemarkLine.svelte'

  const SHOWN = 30

  const { step }: { step: number } = $props()
  const remarks = query(
    () => ({ function: selection.position?.function ?? null, step, filter: '', offset: 0, limit: SHOWN }),
    (argument) => window.irscope.remarks(argument),
    { live: true },
  )
</script>

{#if remarks.value}
  {const { rows, total } = $derived(remarks.value)}
  <ul aria-label="Remarks of this step">
    {#each rows as remark, index (index)}<li><RemarkLine {remark} wraps /></li>{/each}
  </ul>
  {#if total > SHOWN}
    <button class="link" onclick={() => panes.showDock('Remarks')}>{grouped(total - SHOWN)} more in Remarks</button>
  {/if}
{/if}

<style>
  ul {
    margin: var(--space-2) 0;
    padding: 0;
  }

  li {
    display: flex;
    align-items: baseline;
    gap: var(--space-3);
  }
</style>
