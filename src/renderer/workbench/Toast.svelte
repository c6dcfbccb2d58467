<!-- The outcome of the last command. Good news fades; an error stays. -->
<script lang="ts">
  import { messages } from '../state/messages.svelte'
  import Banner from '../ui/Banner.svelte'

  const SHOWN_MS = 8000
  const dismiss = (): void => void (messages.current = null)

  $effect(() => {
    if (messages.current?.kind !== 'info') return
    const timer = setTimeout(dismiss, SHOWN_MS)
    return () => clearTimeout(timer)
  })
</script>

{#if messages.current}
  <div><Banner {...messages.current} ondismiss={dismiss} /></div>
{/if}

<style>
  div {
    position: fixed;
    right: var(--space-5);
    bottom: var(--space-5);
    z-index: 500;
    max-width: 560px;
    overflow: hidden;
    border: 1px solid var(--border);
    border-bottom: 0;
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
</style>
