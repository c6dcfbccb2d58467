<!-- A value. Poison and undef lead to their trail, and a pointer to what it points at. -->
<script lang="ts">
  import type { RunValue } from '../../shared/model/run'
  import { withBriefNames } from '../state/names.svelte'
  import { runs } from './runs.svelte'

  const run = $derived(runs.current)
  const { value, ontrail }: { value: RunValue; ontrail?: () => void } = $props()
  const { flaw, pointee } = $derived(value)
  const text = $derived(withBriefNames(value.text))
</script>

{#if flaw && ontrail}
  <button class="link mono clip flawed" title="{text}: show where it came from" onclick={ontrail}>{text}</button>
{:else if pointee}
  <button class="link mono clip" title="{text}: show the memory" onclick={() => run.showMemory(pointee)}>{text}</button>
{:else}
  <code class={['clip', { flawed: flaw }]} title={text}>{text}</code>
{/if}

<style>
  .flawed,
  button.flawed:hover:enabled {
    color: var(--error);
    font-weight: 600;
  }
</style>
