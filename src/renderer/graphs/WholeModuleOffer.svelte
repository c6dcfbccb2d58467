<!-- At a step that dumped less than the module: what is lacking for that, and the ways to a whole module. -->
<script lang="ts">
  import { hasModule, saveModule } from '../record/actions'
  import { recorded } from '../record/recorded.svelte'
  import { pipeline } from '../state/pipeline.svelte'
  import { selection } from '../state/selection.svelte'

  const { lack }: { lack: string } = $props()

  const current = $derived(pipeline.current)
  const whole = $derived(pipeline.steps.findLast(({ step, form }) => form === 'module' && step < (current?.step ?? 0)))
</script>

{#if current && ['fragment', 'spliced', 'stale'].includes(current.form)}
  <p role="note">
    The module was not dumped at this step, so {lack}.
    {#if whole}
      <button class="link" onclick={() => selection.step(whole.step)}>Go to step {whole.step}</button>, the last that
      has it.
    {/if}
    {#if hasModule()}
      <button class="link" onclick={saveModule}>Save this step’s module</button> and open that file to see all of it.
    {:else if !recorded.facts}
      A log made with <code>-print-module-scope</code> has it at every step.
    {/if}
  </p>
{/if}

<style>
  p {
    flex: none;
    margin: 0;
    padding: var(--space-2) var(--space-3);
    border-top: 1px solid var(--border);
    background: var(--surface-bar);
  }
</style>
