<!-- Chooses which steps the timeline lists. -->
<script lang="ts">
  import { onLeavingField } from '../ui/rows'
  import { provide } from '../workbench/command'
  import { listing } from './listing.svelte'

  const { onleave }: { onleave: () => void } = $props()

  let input: HTMLInputElement

  $effect(() => provide('passFilter', () => input.select()))

  const onkeydown = onLeavingField(() => onleave())
</script>

<div class="bar title">
  <h2 class="heading grow">Timeline</h2>
  <div role="group" aria-label="Steps of">
    <button
      class="quiet"
      aria-pressed={!listing.wholeRun}
      title="The steps of the selected function (H)"
      onclick={() => (listing.wholeRun = false)}
    >
      Function
    </button>
    <button
      class="quiet"
      aria-pressed={listing.wholeRun}
      title="The steps of every function and module (H)"
      onclick={() => (listing.wholeRun = true)}
    >
      Whole run
    </button>
  </div>
</div>
<div class="bar">
  <input
    bind:this={input}
    bind:value={listing.passFilter}
    class="grow"
    type="search"
    placeholder={listing.wholeRun ? 'Pass' : 'Filter passes'}
    aria-label="Filter steps by pass"
    spellcheck="false"
    {onkeydown}
  />
  {#if listing.wholeRun}
    <input
      bind:value={listing.functionFilter}
      class="grow"
      type="search"
      placeholder="Function"
      aria-label="Filter steps by function"
      spellcheck="false"
      {onkeydown}
    />
  {/if}
  <label class="muted" title="List the steps that changed nothing one by one">
    <input type="checkbox" bind:checked={listing.showsIdle} />
    {listing.wholeRun ? 'All' : 'Unchanged'}
  </label>
</div>

<style>
  .bar {
    gap: var(--space-2);
  }

  .title {
    background: var(--surface-bar);
  }

  button,
  .bar input[type='search'] {
    height: 22px;
  }

  label {
    margin-left: var(--space-2);
  }

  [role='group'] {
    display: flex;
  }
</style>
