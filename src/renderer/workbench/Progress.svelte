<script lang="ts">
  import { messages } from '../state/messages.svelte'
  import { status } from '../state/status.svelte'
</script>

{#if status.job}
  {const { label, done, total } = $derived(status.job)}
  <span class="muted clip">{label}</span>
  {#if total > 0}
    <progress aria-label="Progress" value={done} max={total}></progress>
  {:else}
    <progress aria-label="Progress"></progress>
  {/if}
  <button onclick={() => messages.attempt(() => window.irscope.cancel())}>Cancel</button>
{/if}

<style>
  progress {
    flex: none;
    width: 110px;
    accent-color: var(--accent);
  }
</style>
