<!-- The operands, uses and attachments of what is inspected, each a link. -->
<script lang="ts">
  import { grouped } from '../../shared/display/format'
  import type { Inspection } from '../../shared/model/inspection'
  import { briefly, withBriefNames } from '../state/names.svelte'
  import { openFunction } from '../state/navigation'
  import Rows from './Rows.svelte'
  import Section from './Section.svelte'
  import { clip } from '../../shared/display/fit-text'
  import ValueLink from './ValueLink.svelte'

  const { inspection }: { inspection: Inspection } = $props()

  const { kind, operands, uses, useCount, attachments, reachedBy } = $derived(inspection)
  const usesNote = $derived(
    uses.length < useCount ? `the first ${grouped(uses.length)} of ${grouped(useCount)}` : grouped(useCount),
  )
</script>

{#if operands.length > 0}
  <Section title="Operands">
    <Rows items={operands}>
      {#snippet item(value, index)}
        <span class="muted">{index}</span>
        <ValueLink {value} />
      {/snippet}
    </Rows>
  </Section>
{/if}

{#if kind !== 'attributes'}
  <Section
    title={kind === 'type' ? 'Users' : kind === 'metadata' ? 'Uses here and in metadata' : 'Uses'}
    note={useCount === 0 ? 'none' : usesNote}
  >
    <Rows items={uses}>
      {#snippet item({ user, position, function: name })}
        {#if name === null}
          <ValueLink value={user} />
          {#if kind !== 'type'}<span class="muted position">operand {position}</span>{/if}
        {:else}
          {const place = $derived(`${clip(withBriefNames(user.text), 24)} in @${briefly(name)}`)}
          <button class="link mono clip" title={place} onclick={() => openFunction(name, user.id)}>
            {place}
          </button>
        {/if}
      {/snippet}
    </Rows>
  </Section>
{/if}

{#if reachedBy.length > 0}
  <Section title="First reached by">
    <Rows items={reachedBy}>
      {#snippet item(hop, index)}
        {#if index > 0}<span class="muted">↳</span>{/if}
        <code class="clip" title={clip(hop, 1000)}>{clip(withBriefNames(hop), 200)}</code>
      {/snippet}
    </Rows>
  </Section>
{/if}

{#if attachments.length > 0}
  <Section title="Attachments">
    <Rows items={attachments}>
      {#snippet item({ kind, node, text })}
        <code class="clip">{clip(kind, 100)}</code>
        <ValueLink value={{ id: 0, text: node }} />
        <code class="muted clip grow" title={clip(text, 1000)}>{clip(text, 200)}</code>
      {/snippet}
    </Rows>
  </Section>
{/if}

<style>
  .position {
    margin-left: auto;
  }
</style>
