<!-- The recorded command, and what it said. -->
<script lang="ts">
  import CommandLine from './CommandLine.svelte'
  import { recorded } from './recorded.svelte'

  const OUTCOMES = { finished: 'finished', failed: 'failed', cancelled: 'was cancelled' }
</script>

{#if recorded.facts}
  {const { command, folder, tool, outcome, messages } = $derived(recorded.facts)}
  <section aria-label="Output">
    <CommandLine {command} />
    <p class="muted">{tool}, in <code>{folder}</code>, {outcome ? OUTCOMES[outcome] : 'is running'}.</p>
    {#if messages}<pre class="mono">{messages}</pre>{:else if outcome}<p class="muted">It printed no message.</p>{/if}
  </section>
{:else}
  <p class="empty">Record a command to see it here, with its warnings and errors.</p>
{/if}

<style>
  section {
    padding: var(--space-3) var(--space-4);
    overflow: auto;
  }

  p,
  pre {
    margin: var(--space-3) 0 0;
    overflow-wrap: anywhere;
  }

  pre {
    white-space: pre-wrap;
  }
</style>
