<script lang="ts">
  import type { Position, Target } from '../../shared/api'
  import Absent from '../blame/Absent.svelte'
  import { withBriefNames } from '../state/names.svelte'
  import { query } from '../state/query.svelte'
  import { selection } from '../state/selection.svelte'
  import Actions from './Actions.svelte'
  import ByteMap from './ByteMap.svelte'
  import GepSteps from './GepSteps.svelte'
  import Relations from './Relations.svelte'
  import Section from './Section.svelte'
  import { SECTIONS } from './sections'
  import { successorOf } from './successor'
  import { clip } from '../../shared/display/fit-text'

  /** The numbers of nodes and groups are those of the text on screen. */
  const placeOf = (target: Target): Position =>
    /^[!#]/.test(String(target)) ? selection.scope : (selection.position ?? selection.scope)

  const answer = query(
    () => (selection.target === null ? null : { at: placeOf(selection.target), target: selection.target }),
    async ({ at, target }) => {
      if (/^[@%]/.test(String(target))) await window.irscope.prepareModule({ at, metadata: true })
      return window.irscope.inspect({ at, target: await successorOf(at, target) })
    },
  )
  const subject = $derived(answer.argument?.target)
</script>

{#if answer.error}
  <p class="empty">{answer.error}</p>
{:else if !answer.argument}
  <p class="empty">Click a value, a type or a metadata node to see what it is and who uses it.</p>
{:else if !answer.value}
  <Absent {...answer.argument} />
{:else}
  {const { kind, title, text, facts, whyNot, gep, layout } = $derived(answer.value)}
  {const named = $derived(withBriefNames(text))}
  <!-- Another value starts at the top, with its form closed. -->
  {#key subject}
    <div class="inspector" role="region" aria-label="Inspector">
      <div class="summary">
        <header>
          <h3 class="mono clip" title={clip(title, 1000)}>
            {clip(withBriefNames(title), 200)}
          </h3>
          <span class="muted">{kind}</span>
        </header>
        <code class="definition" title={named === text ? undefined : clip(text, 2000)}>{clip(named, 20_000)}</code>
        <dl>
          {#each facts as { label, value }, index (index)}
            <dt class="muted">{clip(label, 40)}</dt>
            <dd class="mono">{clip(value, 2000)}</dd>
          {/each}
        </dl>
        <Actions inspection={answer.value} {...answer.argument} />
      </div>

      {#if whyNot.length > 0}
        <Section title="Why not?">
          {#each whyNot as { pass, rule, reason }, index (index)}
            <p class="reason">
              <b>{rule}</b> <span class="muted">in {pass}</span><br />{clip(withBriefNames(reason), 1000)}
            </p>
          {/each}
        </Section>
      {/if}
      {#if gep}
        <Section title="Address"><GepSteps {gep} /></Section>
      {/if}
      {#if layout && !gep?.indices.some(({ struct }) => struct)}
        <Section title="Layout"><ByteMap map={layout} /></Section>
      {/if}
      {#each SECTIONS as Added (Added)}<Added {...answer.argument} />{/each}
      <Relations inspection={answer.value} />
    </div>
  {/key}
{/if}

<style>
  .inspector {
    flex: 1;
    overflow: hidden auto;
    contain: strict;
  }

  .summary {
    padding: var(--space-3);
  }

  header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-3);
  }

  h3 {
    margin: 0;
    font-size: var(--text-size-large);
  }

  .definition {
    display: block;
    max-height: 9.5em;
    margin: var(--space-2) 0 var(--space-3);
    padding: var(--space-2) var(--space-3);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-1) var(--space-4);
    margin: 0;
    overflow-wrap: anywhere;
  }

  dd {
    max-height: 7em;
    margin: 0;
    overflow: hidden auto;
  }

  .reason {
    margin: var(--space-2) 0 0;
    overflow-wrap: anywhere;
  }
</style>
