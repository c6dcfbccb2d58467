<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import type { RunState } from '../../shared/model/run'
  import { bothNames, briefly } from '../state/names.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import { runs } from './runs.svelte'

  const run = $derived(runs.current)
  const { state }: { state: RunState } = $props()
</script>

<div class="stack">
  <div class="bar">
    <h3 class="heading clip">
      Call stack{#if state.depth > state.stack.length}: {state.stack.length} of {grouped(state.depth)}{/if}
    </h3>
  </div>
  {#if state.stack.length === 0}
    <p class="empty">No call is in progress.</p>
  {:else}
    <VirtualList
      label="Call stack"
      count={state.stack.length}
      current={state.depth - run.depth}
      onchoose={(index) => run.chooseFrame(index)}
    >
      {#snippet row(index)}
        {const { function: name, text, source } = $derived(state.stack[index])}
        <code class="clip grow" title={`${bothNames(name)}\n${text}${source ? `\n${source}` : ''}`}>
          {briefly(name)}
        </code>
        {#if source}<span class="muted">{source.slice(source.lastIndexOf(':'))}</span>{/if}
      {/snippet}
    </VirtualList>
  {/if}
</div>
