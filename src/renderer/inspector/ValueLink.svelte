<!-- A value's name, which selects it where it can be selected. -->
<script lang="ts">
  import type { ValueRef } from '../../shared/timeline'
  import { selection } from '../state/selection.svelte'
  import { targetOf } from './targets'
  import { clip } from './text'

  const { value }: { value: ValueRef } = $props()

  const target = $derived(targetOf(value))
  const text = $derived(clip(value.text, 300))
</script>

{#if target === null}
  <code class="clip" title={text}>{text}</code>
{:else}
  <button class="link mono clip" title={text} onclick={() => selection.select(target)}>{text}</button>
{/if}
