<!-- What a reader must know about the list above. Below it, they move no line when they come and go. -->
<script lang="ts">
  import Icon from './Icon.svelte'

  const { notes }: { notes: (string | null | undefined)[] } = $props()
</script>

{#each new Set(notes) as note (note)}
  {#if note}<p role="note"><Icon name="warning" /> <span>{note}</span></p>{/if}
{/each}

<style>
  p > :global(svg) {
    color: var(--warning);
  }

  p {
    display: flex;
    flex: none;
    gap: var(--space-3);
    max-height: 4.8em;
    margin: 0;
    padding: var(--space-2) var(--space-3);
    overflow: hidden auto;
    border-top: 1px solid var(--border);
    background: var(--surface-bar);
    overflow-wrap: anywhere;
  }
</style>
