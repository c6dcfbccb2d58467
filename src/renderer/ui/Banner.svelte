<script lang="ts">
  import type { Snippet } from 'svelte'
  import Icon from './Icon.svelte'
  import IconButton from './IconButton.svelte'

  interface Props {
    kind: 'info' | 'warning' | 'error'
    text: string
    ondismiss?: () => void
    children?: Snippet
  }

  const { kind, text, ondismiss, children }: Props = $props()
</script>

<div class="banner {kind}" role={kind === 'error' ? 'alert' : 'status'}>
  <Icon name={kind} />
  <span class="grow">{text}</span>
  {@render children?.()}
  {#if ondismiss}<IconButton icon="close" label="Dismiss" onclick={ondismiss} />{/if}
</div>

<style>
  .banner {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    min-height: var(--bar-height);
    padding: var(--space-1) var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-selected);
  }

  .warning {
    background: var(--warning-surface);
    color: var(--warning);
  }

  .error {
    background: var(--error-surface);
    color: var(--error);
  }

  span {
    max-height: 7em;
    overflow: auto;
    color: var(--text);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
