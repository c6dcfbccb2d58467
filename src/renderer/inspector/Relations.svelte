<!-- The operands, uses and attachments of what is inspected, each a link. -->
<script lang="ts">
  import type { Inspection } from '../../shared/inspection'
  import { grouped } from '../ui/format'
  import Rows from './Rows.svelte'
  import Section from './Section.svelte'
  import { clip } from './text'
  import ValueLink from './ValueLink.svelte'

  const { inspection }: { inspection: Inspection } = $props()

  const { kind, operands, uses, useCount, attachments, reachedBy } = $derived(inspection)
  const usesNote = $derived(
    uses.length < useCount ? `the first ${grouped(uses.length)} of ${grouped(useCount)}` : grouped(useCount),
  )
</script>

{#if operands.length > 0}
  <Section title={kind === 'type' ? 'Contains' : 'Operands'}>
    <Rows items={operands}>
      {#snippet item(value, index)}
        {#if kind !== 'type'}<span class="muted">{index}</span>{/if}
        <ValueLink {value} />
      {/snippet}
    </Rows>
  </Section>
{/if}

<Section title={kind === 'type' ? 'Users' : 'Uses'} note={useCount === 0 ? 'none' : usesNote}>
  <Rows items={uses}>
    {#snippet item(use)}
      <ValueLink value={use.user} inFunction={use.function} />
      <span class="muted clip grow place" title={use.function && clip(use.function, 300)}>
        {#if use.function !== null}
          in @{clip(use.function, 100)}
        {:else if kind !== 'type'}
          operand {use.position}
        {/if}
      </span>
    {/snippet}
  </Rows>
</Section>

{#if reachedBy.length > 0}
  <Section title="First reached by">
    <Rows items={reachedBy}>
      {#snippet item(hop, index)}
        {#if index > 0}<span class="muted">↳</span>{/if}
        <code class="clip" title={clip(hop, 1000)}>{clip(hop, 200)}</code>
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
  .place {
    min-width: 9ch;
    text-align: right;
  }
</style>
