<script lang="ts">
  import type { Description } from '../../shared/api/reading'
  import { clip } from '../../shared/display/fit-text'
  import { counted } from '../../shared/display/format'

  const { text, facts, layout, expansions }: Description = $props()

  const MOST_FIELDS = 12
  const fields = $derived(layout?.fields ?? [])
  const paddingAfter = (index: number): number =>
    (fields.at(index + 1)?.offset ?? layout?.size ?? 0) - fields[index].offset - fields[index].size
</script>

<div role="tooltip">
  <code class="definition">{text}</code>
  {#if facts.length > 0}
    <dl>
      {#each facts as { label, value } (label)}
        <dt class="muted">{label}</dt>
        <dd class={{ mono: label !== 'Means' }}>{value}</dd>
      {/each}
    </dl>
  {/if}
  {#if fields.length > 0}
    <dl class="mono">
      {#each fields.slice(0, MOST_FIELDS) as { type, offset, size }, index (index)}
        <dt class="muted">+{offset}</dt>
        <dd>
          {clip(type, 60)}
          <span class="muted">
            {counted(size, 'byte')}{paddingAfter(index) > 0 ? `, then ${paddingAfter(index)} of padding` : ''}
          </span>
        </dd>
      {/each}
      {#if fields.length > MOST_FIELDS}<dd class="wide muted">and {fields.length - MOST_FIELDS} more</dd>{/if}
    </dl>
  {/if}
  {#each expansions as expansion, index (index)}<code class="muted">{expansion}</code>{/each}
</div>

<style>
  div {
    display: grid;
    gap: var(--space-2);
    max-width: min(620px, 48vw);
    padding: var(--space-3);
    overflow-wrap: anywhere;
  }

  .definition {
    max-height: 8.4em;
    overflow: hidden;
    white-space: pre-wrap;
  }

  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-1) var(--space-4);
    margin: 0;
    padding-top: var(--space-2);
    border-top: 1px solid var(--border);
  }

  dd {
    margin: 0;
  }

  .wide {
    grid-column: 1 / -1;
  }
</style>
