<!-- A row of tabs over the panel of the chosen one. -->
<script lang="ts" generics="Name extends string">
  import type { Snippet } from 'svelte'
  import { grouped } from '../../shared/display/format'

  interface Props {
    label: string
    names: readonly Name[]
    chosen: Name
    count?: (name: Name) => number | undefined
    /** Drawn at the right of the tabs. */
    aside: Snippet
    children: Snippet
  }

  let { label, names, chosen = $bindable(), count: countOf, aside, children }: Props = $props()
  const id = $props.id()

  function onkeydown(event: KeyboardEvent): void {
    const move = { ArrowRight: 1, ArrowLeft: names.length - 1 }[event.key]
    if (!move || event.altKey) return
    chosen = names[(names.indexOf(chosen) + move) % names.length]
    document.getElementById(`${id}-${chosen}`)?.focus()
  }
</script>

<div class="stack">
  <div class="bar">
    <div role="tablist" aria-label={label}>
      {#each names as name (name)}
        {const count = $derived(countOf?.(name))}
        <button
          id="{id}-{name}"
          role="tab"
          aria-selected={name === chosen}
          aria-controls="{id}-panel"
          tabindex={name === chosen ? 0 : -1}
          onclick={() => (chosen = name)}
          {onkeydown}
        >
          {name}
          {#if count}<span class="count">{grouped(count)}</span>{/if}
        </button>
      {/each}
    </div>
    {@render aside()}
  </div>
  <div id="{id}-panel" class="stack" role="tabpanel" aria-labelledby="{id}-{chosen}">
    {@render children()}
  </div>
</div>

<style>
  .bar {
    padding-left: 0;
    background: var(--surface-bar);
  }

  [role='tablist'] {
    display: flex;
    height: 100%;
    overflow-x: auto;
    scrollbar-width: none;
  }

  [role='tab'] {
    height: 100%;
    padding: 0 9px;
    border: 0;
    border-radius: 0;
    background: none;
    color: var(--text-muted);
  }

  [role='tab'][aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }

  .count {
    padding: 0 5px;
    border-radius: 8px;
    background: var(--border);
    color: var(--text);
    font-size: var(--text-size-small);
  }

  [role='tabpanel'] {
    flex: 1 1 0;
    overflow: hidden;
    background: var(--surface);
  }
</style>
