<script lang="ts">
  import { runs } from './runs.svelte'

  const run = $derived(runs.current)
  const stdout = $derived(run.state?.stdout ?? '')
  const stderr = $derived(run.state?.stderr ?? '')

  function followEnd(box: HTMLElement): void {
    if (stdout || stderr) box.scrollTop = box.scrollHeight
  }
</script>

{#if stdout || stderr}
  <div role="log" aria-label="Program output" {@attach followEnd}>
    <pre class="mono">{stdout}</pre>
    {#if stderr}
      <h4 class="heading">Standard error</h4>
      <pre class="mono">{stderr}</pre>
    {/if}
  </div>
{:else}
  <p class="empty">The program has written nothing so far.</p>
{/if}

<style>
  div {
    padding: var(--space-2) var(--space-3);
    overflow: auto;
  }

  pre {
    margin: 0;
  }
</style>
