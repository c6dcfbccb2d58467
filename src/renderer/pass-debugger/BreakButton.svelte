<script lang="ts">
  import { breakpointOn, breakpoints } from '../state/breakpoints.svelte'
  import { toggleBreakpoint } from './actions'

  const { on, name }: { on: 'pass' | 'rule'; name: string } = $props()
  const set = $derived(breakpoints.has(breakpointOn(on, name)))
</script>

<button
  aria-pressed={set}
  aria-label="Break on this {on}"
  title="Break on this {on} (F9)"
  onclick={() => toggleBreakpoint(on, name)}
>
  <span class={{ set }}></span> Break
</button>

<style>
  span {
    width: 9px;
    height: 9px;
    border: 1.5px solid var(--error);
    border-radius: 50%;
  }

  .set {
    background: var(--error);
  }
</style>
