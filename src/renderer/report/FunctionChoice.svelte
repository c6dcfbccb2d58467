<!-- The chosen functions, and below them those that match a filter. -->
<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import FunctionName from '../functions/FunctionName.svelte'
  import { query } from '../state/query.svelte'

  const MOST_MATCHES = 100

  let { chosen = $bindable() }: { chosen: string[] } = $props()

  let filter = $state('')
  /** Those that were chosen when the filter last changed. They stay put, so that no row moves under the pointer. */
  let pinned = $state.raw([...chosen])
  const matches = query(
    () => ({ filter, offset: 0, limit: MOST_MATCHES }),
    (argument) => window.irscope.functions(argument),
  )
  const names = $derived([...new Set([...pinned, ...(matches.value?.rows ?? []).map(({ name }) => name)])])
  const more = $derived((matches.value?.total ?? 0) - MOST_MATCHES)

  function toggle(name: string): void {
    chosen = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]
  }
</script>

<input
  type="search"
  placeholder="Filter functions"
  aria-label="Filter functions"
  spellcheck="false"
  bind:value={filter}
  oninput={() => (pinned = [...chosen])}
/>
<div>
  {#each names as name (name)}
    <label>
      <input type="checkbox" checked={chosen.includes(name)} onchange={() => toggle(name)} />
      <span class="clip"><FunctionName {name} /></span>
    </label>
  {/each}
  {#if more > 0}<span class="muted">Filter to see {grouped(more)} more.</span>{/if}
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    height: 204px;
    padding: var(--space-1) var(--space-3);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  label {
    flex: none;
    height: 22px;
  }
</style>
