<!-- Where a poison or undef value was made, which pass gave that instruction its flag, and the way from there. -->
<script lang="ts">
  import type { FlagBlame, TrailStop } from '../../shared/model/run'
  import { showChange } from '../blame/actions.svelte'
  import { briefly, withBriefNames } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import IconButton from '../ui/IconButton.svelte'
  import { runs } from './runs.svelte'

  const run = $derived(runs.current)
  const stops = $derived(run.trail?.stops.toReversed() ?? [])
  const origin = $derived(stops.at(0))
  const blame = query(
    () =>
      origin?.flag && origin.place
        ? { side: run.side, function: origin.place.function, id: origin.place.id, flag: origin.flag }
        : null,
    (asked) => window.irscope.runBlame(asked),
  )

  const showPass = ({ function: name, step, id }: FlagBlame): void =>
    showChange({ function: name, step, rewrite: null }, id, true)
  const travel = ({ step }: TrailStop): unknown => run.move({ steps: step }, { keepsTrail: true })
</script>

{#if stops.length === 0}
  <p class="empty">Click a poison or undef value to see where it came from.</p>
{:else}
  <ol aria-label="Trail of {run.trail?.of}">
    {#each stops as stop, index (stop)}
      {const { place, note, flag } = $derived(stop)}
      <li class={{ origin: index === 0 }}>
        {#if place}
          <div class="place">
            <div class="words grow">
              <button class="link mono clip" title={place.text} onclick={() => run.show(place)}>
                {withBriefNames(place.text)}
              </button>
              <span class="muted" title={`${note} in @${place.function} ${place.source ?? ''}`.trim()}>
                {index > 0 && note ? `${withBriefNames(note)}, in` : 'in'}
                {briefly(place.function)}
              </span>
            </div>
            <IconButton icon="reverse" label="Go back to this moment" onclick={() => travel(stop)} />
          </div>
        {/if}
        {#if index === 0}
          <p>
            <strong>Made here:</strong>
            {withBriefNames(note)}.
            {#if blame.value?.pass === 'input'}
              <code>{flag}</code> was already in the input.
            {:else if blame.value}
              {const found = $derived(blame.value)}
              <code>{flag}</code> was put there by
              <button class="link" onclick={() => showPass(found)}>
                {found.pass}, at step {found.step}
              </button>{found.inferred ? ' (inferred from structure)' : ''}.
            {/if}
          </p>
        {/if}
      </li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    margin: 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }

  li {
    padding: 0 var(--space-3);
  }

  .origin {
    background: var(--error-surface);
    box-shadow: inset 2px 0 var(--error);
  }

  .place {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  .words {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--space-3);
    min-width: 0;
    padding: var(--space-1) 0;
    overflow-wrap: anywhere;
  }

  p {
    margin: 0;
    padding-bottom: var(--space-2);
  }
</style>
