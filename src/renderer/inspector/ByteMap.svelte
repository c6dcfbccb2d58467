<!-- A struct, eight bytes to a row, with its padding hatched. -->
<script lang="ts">
  import { counted, grouped } from '../../shared/display/format'
  import type { StructMap } from '../../shared/model/inspection'
  import VirtualRows from '../ui/VirtualRows.svelte'
  import { byteRows, paddingOf, ROW_BYTES, type Stretch } from '../../shared/display/byte-map'
  import { fillOf, PADDING_FILL } from './fills'
  import { clip } from '../../shared/display/fit-text'

  /** `marked` is the field that a GEP selects. */
  const { map, marked }: { map: StructMap; marked?: number } = $props()

  const ROW_HEIGHT = 22
  const mostRows = $derived(marked === undefined ? 14 : 6)

  const rows = $derived(byteRows(map))
  const padding = $derived(paddingOf(map))
  const markedRow = $derived(rows.findIndex(({ pieces }) => pieces.some(({ stretch }) => stretch.field === marked)))
  let top = $derived(Math.max(0, Math.min(markedRow - 2, rows.length - mostRows)) * ROW_HEIGHT)

  function describe({ field, offset, size }: Stretch): string {
    const what = field === null ? 'padding' : `field ${field}: ${clip(map.fields[field].type, 200)}`
    return `${what}, ${counted(size, 'byte')} at ${grouped(offset)}`
  }
</script>

<figure aria-label="Byte map of {clip(map.type, 200)}" style:--gutter="{String(map.size).length + 1}ch">
  <figcaption>
    <code class="clip" title={clip(map.type, 1000)}>{clip(map.type, 200)}</code>
    <span class="muted">
      {counted(map.size, 'byte')}, align {map.align}, {padding > 0 ? grouped(padding) : 'no'} padding
    </span>
  </figcaption>
  {#if rows.length > 0}
    <div class="row ruler" aria-hidden="true">
      <span></span>
      {#each { length: Math.min(ROW_BYTES, map.size) }, byte}<span>{byte}</span>{/each}
    </div>
    <div class="stack" style:height="{Math.min(rows.length, mostRows) * ROW_HEIGHT}px">
      <VirtualRows count={rows.length} rowHeight={ROW_HEIGHT} bind:top style="scrollbar-gutter: stable">
        {#snippet row(index)}
          {const { offset, pieces, folded } = $derived(rows[index])}
          <div class="row">
            <span class="offset">{offset}</span>
            {#each pieces as { stretch, start, width, first } (start)}
              {const { field, size } = $derived(stretch)}
              <div
                class={['piece', { marked: field === marked, folded }]}
                role="img"
                aria-label={describe(stretch)}
                aria-current={field === marked}
                title={describe(stretch)}
                style:grid-column="{start + 2} / span {width}"
                style:background={field === null ? PADDING_FILL : fillOf(field)}
              >
                {#if field !== null}
                  {#if first && width > 1}<small>{field}</small>{/if}
                  <span class="clip grow">{first ? clip(map.fields[field].type, 80) : '…'}</span>
                {/if}
                {#if folded}<small>{grouped(size)} B</small>{/if}
              </div>
            {/each}
          </div>
        {/snippet}
      </VirtualRows>
    </div>
  {/if}
</figure>

<style>
  figure {
    margin: 0;
  }

  figcaption {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-3);
  }

  .row {
    display: grid;
    grid-template-columns: var(--gutter) repeat(8, minmax(0, 1fr));
    align-items: center;
    height: var(--row-height);
    font: var(--text-size-small) var(--font-code);
  }

  .ruler {
    height: 18px;
    overflow: hidden;
    scrollbar-gutter: stable;
    color: var(--text-muted);
    text-indent: var(--space-2);
  }

  .offset {
    padding-right: var(--space-2);
    color: var(--text-muted);
    text-align: right;
  }

  .piece {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: calc(100% - 2px);
    margin-right: 2px;
    padding: 0 var(--space-2);
    overflow: hidden;
    border-radius: 3px;
    white-space: nowrap;
  }

  small {
    font-size: 9px;
  }

  .folded {
    border-bottom: 3px double var(--surface-panel);
  }

  .marked {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
    font-weight: bold;
  }
</style>
