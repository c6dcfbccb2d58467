<!-- The values of the chosen frame, newest first, or the variables of its source. -->
<script lang="ts">
  import type { NamedValue } from '../../shared/model/run'
  import VirtualRows from '../ui/VirtualRows.svelte'
  import { runs } from './runs.svelte'
  import { runViewQuery } from './session.svelte'
  import ValueText from './ValueText.svelte'

  const run = $derived(runs.current)
  const place = $derived(run.state?.stack[run.state.depth - run.depth])
  const view = runViewQuery(() => place?.function ?? null)
  let wantsSource = $state(true)
  const hasSource = $derived(Boolean(view.value?.variables.length))
  const showsSource = $derived(wantsSource && hasSource)
  const rows = $derived((showsSource ? view.value?.variables : view.value?.values.toReversed()) ?? [])
  const nameWidth = $derived(rows.reduce((widest, { name }) => Math.max(widest, name.length), 0))

  const showTrail = ({ name, id }: NamedValue): Promise<void> =>
    run.showTrail(name, window.irscope.runTrail({ side: run.side, depth: run.depth, id }))
</script>

<div class="stack">
  <div class="bar">
    <h3 class="heading grow">{showsSource ? 'Variables' : 'Values'}</h3>
    {#if hasSource}
      <button class="link" onclick={() => (wantsSource = !wantsSource)}>
        {showsSource ? 'IR values' : 'Source variables'}
      </button>
    {/if}
  </div>
  {#if view.error}
    <p class="empty">{view.error}</p>
  {:else}
    <VirtualRows count={rows.length} rowHeight={20} role="list" aria-label="Values" tabindex={0}>
      {#snippet row(index)}
        {const value = $derived(rows[index])}
        <div role="listitem">
          <code class="clip" title={value.name} style:width="{nameWidth + 1}ch">{value.name}</code>
          <ValueText {value} ontrail={value.id ? () => showTrail(value) : undefined} />
          <code class="clip muted" title={value.type}>{value.type}</code>
        </div>
      {/snippet}
    </VirtualRows>
  {/if}
</div>

<style>
  [role='listitem'] {
    display: grid;
    grid-template-columns: fit-content(35%) minmax(0, 1fr) fit-content(25%);
    align-items: center;
    gap: var(--space-3);
    height: var(--row-height);
    padding: 0 var(--space-3);
  }

  code {
    max-width: 100%;
  }
</style>
