<script lang="ts">
  import { messages } from '../state/messages.svelte'
  import { status } from '../state/status.svelte'
  import { withBriefNames } from '../timeline/labels'
</script>

{#if status.job}
  {const { label, done, total } = $derived(status.job)}
  <span class="muted clip" title={label}>{withBriefNames(label)}</span>
  {#if total > 0}
    <progress aria-label="Progress" value={done} max={total}></progress>
  {:else}
    <progress aria-label="Progress"></progress>
  {/if}
  <button onclick={() => messages.attempt(() => window.irscope.cancel())}>Cancel</button>
{/if}

<style>
  span {
    flex-shrink: 1000;
  }

  progress {
    flex: none;
    width: 110px;
    accent-color: var(--accent);
  }
</style>
