<script lang="ts">
  import { untrack } from 'svelte'
  import { FUNCTION_ORDERS } from '../../shared/api/reading'
  import { grouped } from '../../shared/display/format'
  import FetchMatching from '../record/FetchMatching.svelte'
  import { messages } from '../state/messages.svelte'
  import { openFunction } from '../state/navigation'
  import { pagedList } from '../state/paged.svelte'
  import { panes } from '../state/panes.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import Icon from '../ui/Icon.svelte'
  import VirtualList from '../ui/VirtualList.svelte'
  import { onLeavingField } from '../ui/rows'
  import { provide } from '../workbench/command'
  import { ORDER_NAMES } from './commands'
  import FunctionName from './FunctionName.svelte'

  let filter = $state('')
  let input: HTMLInputElement
  let list = $state<VirtualList>()
  /** The row that the keys have reached, which runs ahead of the selection while one is held. */
  let wanted = $state<number | null>(null)

  const functions = pagedList(
    () => ({ filter, order: panes.functionOrder }),
    (argument) => window.irscope.functions(argument),
  )
  const name = $derived(selection.position?.function)
  const place = query(
    () => (name === undefined ? null : { filter, order: panes.functionOrder, name }),
    (argument) => window.irscope.functionIndex(argument),
  )
  const selected = $derived(functions.indexOf((row) => row.name === name) ?? place.value ?? -1)

  $effect(() => {
    if (wanted === selected) wanted = null
  })

  function choose(index: number): void {
    wanted = index
    void messages.attempt(async () => {
      const row = await functions.get(index)
      if (!row) return void (wanted = null)
      openFunction(row.name)
    })
  }

  const onkeydown = onLeavingField(() => {
    choose(0)
    list?.focus()
  })

  // Whoever sorts wants to see what comes first.
  let lastOrder = panes.functionOrder
  $effect(() => {
    if (panes.functionOrder !== lastOrder) untrack(() => choose(0))
    lastOrder = panes.functionOrder
  })

  $effect(() => provide('filter', () => input.select()))
</script>

<section class="stack" aria-label="Function list">
  <div class="bar">
    <h2 class="heading">Functions</h2>
    <span class="muted grow">{grouped(functions.total ?? 0)}</span>
    <select bind:value={panes.functionOrder} aria-label="Sort functions" onchange={() => (wanted = null)}>
      {#each FUNCTION_ORDERS as order (order)}<option value={order}>{ORDER_NAMES[order]}</option>{/each}
    </select>
  </div>
  <div class="bar filter">
    <input
      bind:this={input}
      bind:value={filter}
      class="grow"
      type="search"
      placeholder="Filter  /"
      aria-label="Filter functions"
      spellcheck="false"
      oninput={() => (wanted = null)}
      {onkeydown}
    />
  </div>
  {#if functions.error}
    <p class="empty">{functions.error}</p>
  {:else if functions.total === 0}
    <p class="empty">
      {filter
        ? 'No function matches. Shorten the filter, or press Esc to clear it.'
        : 'This module defines no function. The Code tab shows the file as written.'}
    </p>
  {:else}
    <VirtualList
      bind:this={list}
      label="Functions"
      count={functions.total ?? 0}
      current={wanted ?? selected}
      onchoose={choose}
      onfirst={functions.scrolledTo}
    >
      {#snippet row(index)}
        {const row = $derived(functions.at(index))}
        {#if row}
          <span class={['clip grow', { muted: !row.complete }]}><FunctionName name={row.name} /></span>
          {#if row.hasProblems}<span class="problem"><Icon name="error" label="has problems" /></span>{/if}
          {#if row.inputSize !== null}
            <span class="size muted" title="LLVM IR instructions in the input, and in the last version">
              {grouped(row.inputSize)}
              {#if row.size !== null && row.changingSteps > 0}→ <span class="now">{grouped(row.size)}</span>{/if}
            </span>
          {/if}
        {/if}
      {/snippet}
    </VirtualList>
  {/if}
  <FetchMatching {filter} />
</section>

<style>
  .bar {
    background: var(--surface-bar);
  }

  .bar :is(input, select) {
    height: 22px;
  }

  .bar select {
    padding: 0;
    border-color: transparent;
    background: var(--surface-bar);
    color: var(--text-muted);
  }

  .filter {
    height: 28px;
    margin-top: -4px;
  }

  .problem {
    display: flex;
    color: var(--error);
  }

  .size {
    font-size: var(--text-size-small);
  }

  .now {
    color: var(--text);
  }
</style>
