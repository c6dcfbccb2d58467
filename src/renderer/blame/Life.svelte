<!-- The events of one instruction. Each goes to its step. -->
<script lang="ts">
  import type { Position } from '../../shared/api'
  import type { LifeEvent } from '../../shared/model/changes'
  import Inferred from '../diff/Inferred.svelte'
  import Section from '../inspector/Section.svelte'
  import { clip } from '../../shared/display/fit-text'
  import { readable, withBriefNames } from '../state/names.svelte'
  import { showChange } from './actions.svelte'
  import { describe, eventAt, SIGNS, TONES } from './life'

  const { life, at }: { life: LifeEvent[]; at: Position } = $props()

  const current = $derived(eventAt(life, at))

  function show({ step, id, event }: LifeEvent, rewrite: number | null): void {
    showChange({ function: at.function, step, rewrite }, id, event === 'removed')
  }
</script>

<Section title="History">
  <ol>
    {#each life as event, index (index)}
      {const { step, rewrite, inlinedFrom, replacedBy } = $derived(event)}
      <li aria-current={event === current ? 'step' : undefined}>
        <span class="sign mono" style:color={TONES[event.event]} aria-hidden="true">{SIGNS[event.event]}</span>
        <div>
          <p class="head">
            <button class="link clip" title="Go to step {step}: {describe(event)}" onclick={() => show(event, null)}>
              {describe(event)}
            </button>
            {#if event.inferred}<Inferred />{/if}
            <span class="step muted">{step}</span>
          </p>
          {#if event.event !== 'removed'}<code title={clip(event.text, 2000)}>
              {clip(withBriefNames(event.text), 400)}
            </code>{/if}
          {#if rewrite}
            <p>
              <span class="muted">rule</span>
              <button class="link clip" title="Go to this rewrite" onclick={() => show(event, rewrite.index)}>
                {rewrite.rule}
              </button>
            </p>
          {/if}
          {#if inlinedFrom}
            {const origin = $derived({ function: inlinedFrom.function, step: step - 1, rewrite: null })}
            <p>
              <span class="muted">inlined from</span>
              <button
                class="link mono clip"
                title={inlinedFrom.function}
                onclick={() => showChange(origin, inlinedFrom.id, false)}
              >
                @{clip(readable(inlinedFrom.function), 300)}
              </button>
            </p>
          {/if}
          {#if replacedBy}
            <p>
              <span class="muted">replaced by</span>
              {#if replacedBy.id}
                <button
                  class="link mono clip"
                  title={clip(replacedBy.text, 2000)}
                  onclick={() => showChange({ function: at.function, step, rewrite: null }, replacedBy.id, false)}
                >
                  {clip(withBriefNames(replacedBy.text), 300)}
                </button>
              {:else}
                <span class="mono clip">{clip(withBriefNames(replacedBy.text), 300)}</span>
              {/if}
            </p>
          {/if}
        </div>
      </li>
    {/each}
  </ol>
</Section>

<style>
  ol {
    margin: 0 calc(-1 * var(--space-3));
    padding: 0;
  }

  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 6px;
    padding: var(--space-1) var(--space-3);
    content-visibility: auto;
    contain-intrinsic-size: auto 40px;
  }

  li[aria-current] {
    background: var(--surface-selected);
    box-shadow: inset 2px 0 var(--accent);
  }

  .sign {
    font-weight: 700;
  }

  p {
    display: flex;
    align-items: baseline;
    gap: 6px;
    margin: 0;
    white-space: nowrap;
  }

  .step {
    margin-left: auto;
  }

  code {
    display: -webkit-box;
    overflow: hidden;
    font-size: var(--text-size-small);
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
