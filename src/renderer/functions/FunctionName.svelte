<!-- A name for a narrow place: its last part first, since that is what tells it from its neighbours. -->
<script lang="ts">
  import { clip } from '../../shared/display/fit-text'
  import { splitName } from '../../shared/display/names'
  import { bothNames, readable } from '../state/names.svelte'

  const { name }: { name: string } = $props()

  const shown = $derived(readable(name))
  const { scope, base, parameters } = $derived(
    shown === name ? { scope: '', base: name, parameters: '' } : splitName(shown),
  )
</script>

<span class="mono" title={bothNames(name)}>
  {clip(base, 200)}
  {#if scope || parameters}<span class="muted">{clip(`${scope} ${parameters}`, 200)}</span>{/if}
</span>

<style>
  .muted {
    font-size: var(--text-size-small);
  }
</style>
