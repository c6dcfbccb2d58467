<!-- A graph's controls: its own at the left, and at the right those that all graphs have. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import { GRAPH_EXPORTS, GRAPH_MOVES, GRAPH_OPTIONS } from './commands'
  import Switch from '../workbench/Switch.svelte'

  const { children }: { children: Snippet } = $props()
  const id = $props.id()
</script>

<div class="bar">
  {@render children()}
  <span class="grow"></span>
  <Switch command={GRAPH_OPTIONS.changes} text="Changes" />
  <Switch command={GRAPH_MOVES.fit} text="Fit" />
  <Switch command={GRAPH_MOVES.zoomOut} text="−" />
  <Switch command={GRAPH_MOVES.zoomIn} text="+" />
  <button class="quiet" popovertarget={id}>Export</button>
  <div {id} popover>
    {#each Object.entries(GRAPH_EXPORTS) as [format, { run }] (format)}
      <button class="quiet" popovertarget={id} popovertargetaction="hide" onclick={run}>{format.toUpperCase()}…</button>
    {/each}
  </div>
</div>

<style>
  .bar {
    flex-wrap: wrap;
    gap: var(--space-1);
    height: auto;
    padding: 3px var(--space-2) 2px;
  }

  [popover]:popover-open {
    position-area: bottom span-left;
    display: grid;
    margin: 0;
    padding: var(--space-2);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }
</style>
