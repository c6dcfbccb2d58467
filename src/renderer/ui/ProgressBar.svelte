<!-- What is being done, how far it is, and its Cancel. With no `total`, how far is not known. -->
<script lang="ts">
  const { label, done, total, oncancel }: { label: string; done: number; total: number; oncancel: () => void } =
    $props()
</script>

<span class="muted clip" title={label}>{label}</span>
{#if total > 0}
  <progress aria-label="Progress" value={done} max={total}></progress>
{:else}
  <progress aria-label="Progress"></progress>
{/if}
<button onclick={oncancel}>Cancel</button>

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
