<!-- A value's name, which selects it where it can be selected. -->
<script lang="ts">
  import type { ValueRef } from '../../shared/model/timeline'
  import { withBriefNames } from '../state/names.svelte'
  import { selection } from '../state/selection.svelte'
  import { targetOf } from './targets'
  import { clip } from '../../shared/display/fit-text'

  const { value }: { value: ValueRef } = $props()

  const target = $derived(targetOf(value))
  const text = $derived(clip(withBriefNames(value.text), 300))
  const title = $derived(clip(value.text, 1000))
</script>

{#if target === null}
  <code class="clip" {title}>{text}</code>
{:else}
  <button class="link mono clip" {title} onclick={() => selection.select(target)}>{text}</button>
{/if}
