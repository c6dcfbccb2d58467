<!-- Under the function list of an outline: fetches all that its filter matches, in one run. -->
<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import { status } from '../state/status.svelte'
  import { fetchFunctions } from './fetching.svelte'
  import { recorded } from './recorded.svelte'

  const { filter }: { filter: string } = $props()
</script>

{#if recorded.facts?.fetched}
  <div class="bar">
    <span class="muted clip grow">{grouped(recorded.facts.fetched.length)} fetched</span>
    <button
      disabled={filter.trim() === '' || status.job !== null}
      title="Type a filter, then run the command once for the dumps of every function that it matches"
      onclick={() => fetchFunctions({ filter })}
    >
      Fetch all that match
    </button>
  </div>
{/if}

<style>
  .bar {
    margin-top: auto;
    border-top: 1px solid var(--border);
    border-bottom: 0;
  }
</style>
