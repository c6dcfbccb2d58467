<!-- Selects, one after another, the blocks and instructions of the CFG that hold a text. -->
<script lang="ts">
  import { tick } from 'svelte'
  import { grouped } from '../../shared/display/format'
  import { selection } from '../state/selection.svelte'
  import { delegate } from '../workbench/command'
  import type { Exploration } from './exploration.svelte'
  import { flowMatches } from './flow-matches'
  import SearchField from './SearchField.svelte'

  const { graph }: { graph: Exploration } = $props()

  let text = $state('')
  const matches = $derived(graph.answer ? flowMatches(graph.answer, text) : [])
  const index = $derived(matches.findIndex(({ target }) => target === selection.target))

  function visit(turn: number, isRefined = false): void {
    const match = matches.at(turn % matches.length)
    if (!match) return
    // Back goes to where the search began, and not through each letter of it.
    if (isRefined) selection.retarget(match.target)
    else selection.select(match.target)
    graph.uncover(match.block, match.target)
    void tick().then(delegate('graph centre'))
  }

  function search(typed: string): void {
    const isRefined = index >= 0
    text = typed
    visit(0, isRefined)
  }

  function onkeydown({ key, shiftKey }: KeyboardEvent): void {
    if (key === 'Enter') visit(shiftKey ? Math.max(index, 0) - 1 : index + 1)
  }
</script>

<SearchField label="Find in the CFG" bind:value={() => text, search} {onkeydown} />
<span class="muted" role="status">
  {#if text.trim()}{index < 0
      ? `${grouped(matches.length)} found`
      : `${grouped(index + 1)} of ${grouped(matches.length)}`}{/if}
</span>

<style>
  span {
    margin-left: var(--space-2);
  }
</style>
