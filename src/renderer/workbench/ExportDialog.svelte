<script lang="ts">
  import { bothNames, briefly } from '../state/names.svelte'
  import { selection } from '../state/selection.svelte'
  import Dialog from '../ui/Dialog.svelte'
  import { exportReport } from './files'

  const { onclose }: { onclose: () => void } = $props()
  let dialog: Dialog

  function choose(functions: string[]): void {
    dialog.close()
    void exportReport(functions)
  }
</script>

<Dialog bind:this={dialog} title="Export report" {onclose}>
  <p class="muted">One HTML file with the steps and their diffs. It opens in any browser, offline.</p>
  <div>
    {#if selection.position}
      {const name = $derived(selection.position.function)}
      <button title={bothNames(name)} onclick={() => choose([name])}>
        This function <code class="clip muted">@{briefly(name)}</code>
      </button>
    {/if}
    <button onclick={() => choose([])}>Whole module</button>
  </div>
</Dialog>

<style>
  p,
  div {
    width: 340px;
  }

  div {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
  }

  div button {
    justify-content: start;
    gap: var(--space-3);
    height: 32px;
  }
</style>
