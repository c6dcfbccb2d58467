<!-- What each pass took away and added. A pass opens to the steps that moved the most. -->
<script lang="ts">
  import type { PassEffect } from '../../shared/api/reading'
  import { grouped, signed } from '../../shared/display/format'
  import FunctionName from '../functions/FunctionName.svelte'
  import { panes } from '../state/panes.svelte'
  import { selection } from '../state/selection.svelte'
  import Icon from '../ui/Icon.svelte'

  const { passes }: { passes: PassEffect[] } = $props()

  let open = $state<string | null>(null)
  const most = $derived(Math.max(1, ...passes.flatMap(({ added, removed }) => [added, removed])))
  const figure = (change: number): string => (change === 0 ? '' : signed(change))

  function show({ function: name, step }: PassEffect['top'][number]): void {
    selection.go({ function: name, step, rewrite: null })
    panes.view = 'Diff'
  }
</script>

{#snippet moved(removed: number, added: number)}
  <td class="bars">
    <span class="removed" style:width="{(50 * removed) / most}%"></span>
    <span class="added" style:width="{(50 * added) / most}%"></span>
  </td>
  <td>{figure(-removed)}</td>
  <td>{figure(added)}</td>
{/snippet}

<table>
  <thead><tr><th>Pass</th><th class="bars">Effect</th><th>Shrank</th><th>Grew</th><th>Changes</th></tr></thead>
  <tbody>
    {#each passes as { pass, added, removed, changes, top } (pass)}
      <tr>
        <td class="mono">
          <button
            class="link"
            title={pass}
            aria-expanded={open === pass}
            onclick={() => (open = open === pass ? null : pass)}
          >
            <Icon name={open === pass ? 'down' : 'right'} />{pass}
          </button>
        </td>
        {@render moved(removed, added)}
        <td class="muted">{grouped(changes)}</td>
      </tr>
      {#each open === pass ? top : [] as move, index (index)}
        <tr>
          <td class="mono step">
            <button class="link" onclick={() => show(move)}><FunctionName name={move.function} /></button>
          </td>
          {@render moved(Math.max(0, -move.change), Math.max(0, move.change))}
          <td></td>
        </tr>
      {/each}
    {/each}
  </tbody>
</table>

<style>
  .removed {
    right: 50%;
    background: var(--removed);
    opacity: 0.7;
  }

  .added {
    left: 50%;
    background: var(--added);
    opacity: 0.7;
  }

  button :global(svg) {
    vertical-align: -3px;
  }

  .step {
    padding-left: var(--space-6);
  }
</style>
