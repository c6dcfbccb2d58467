<!-- The entries of a compile_commands.json. Choosing one fills in the command and its folder. -->
<script lang="ts">
  import type { CompileEntry } from '../../shared/api/recording-app'
  import { grouped } from '../../shared/display/format'
  import VirtualList from '../ui/VirtualList.svelte'
  import { onLeavingField } from '../ui/rows'
  import { draft } from './draft.svelte'

  const { entries }: { entries: CompileEntry[] } = $props()

  let filter = $state('')
  let list = $state<VirtualList>()
  const matches = $derived(entries.filter(({ file }) => file.toLowerCase().includes(filter.trim().toLowerCase())))
  const current = $derived(matches.findIndex((each) => each.command === draft.command && each.folder === draft.folder))

  function choose(index: number): void {
    draft.command = matches[index].command
    draft.folder = matches[index].folder
  }

  const onkeydown = onLeavingField(() => {
    if (matches.length > 0) choose(0)
    list?.focus()
  })
</script>

<div class="stack entries">
  <div class="bar">
    <input
      class="grow"
      type="search"
      placeholder="Filter by file"
      aria-label="Filter entries"
      spellcheck="false"
      bind:value={filter}
      {onkeydown}
      {@attach (input) => input.focus()}
    />
    <span class="muted">{grouped(matches.length)} of {grouped(entries.length)}</span>
  </div>
  {#if matches.length === 0}
    <p class="empty">No entry matches.</p>
  {:else}
    <VirtualList bind:this={list} label="Entries" count={matches.length} {current} onchoose={choose}>
      {#snippet row(index)}
        {const [, folder, name] = $derived(/^(.*?)([^/\\]*)$/s.exec(matches[index].file) ?? [])}
        <span class="mono">{name}</span>
        <span class="muted clip" title={folder}>{folder}</span>
      {/snippet}
    </VirtualList>
  {/if}
</div>

<style>
  .entries {
    grid-column: 2 / -1;
    height: 190px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
</style>
