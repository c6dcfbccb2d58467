<!-- A value's name, which selects it where it can be selected. `inFunction` is set for one in another function. -->
<script lang="ts">
  import type { ValueRef } from '../../shared/timeline'
  import { openFunction } from '../state/navigation'
  import { selection } from '../state/selection.svelte'
  import { targetOf } from './targets'
  import { clip } from './text'

  const { value, inFunction = null }: { value: ValueRef; inFunction?: string | null } = $props()

  const target = $derived(targetOf(value))
  const text = $derived(clip(value.text, 300))
</script>

{#if target === null}
  <code class="clip" title={text}>{text}</code>
{:else}
  <button
    class="link mono clip"
    title={text}
    onclick={() => (inFunction === null ? selection.select(target) : openFunction(inFunction, target))}
  >
    {text}
  </button>
{/if}
