<!-- One stack frame: its bytes to scale, then a row for each slot with the stretches of code where it is live. -->
<script lang="ts">
  import { selection } from '../state/selection.svelte'
  import { counted, grouped } from '../../shared/display/format'
  import VirtualList from '../ui/VirtualList.svelte'
  import { bytePaths, spansPath, type FrameSide, type Slot } from './frame'
  import { fillOf, PADDING_FILL } from './fills'
  import { clip } from '../../shared/display/fit-text'

  interface Props {
    title: string
    frame: FrameSide
    /** The bytes that the whole width stands for. */
    scale: number
    /** What it means that a slot is on this side only. */
    change: 'added' | 'removed'
  }

  const { title, frame, scale, change }: Props = $props()

  const MOST_LABELS = 24
  const current = $derived(frame.slots.findIndex(({ value }) => value.id === selection.target))
  const labelled = $derived(frame.slots.filter(({ size }, index) => size * MOST_LABELS >= scale || index === current))

  const percent = (bytes: number): string => `${(100 * bytes) / scale}%`
  const liveText = ({ live }: Slot): string =>
    live.length === 0
      ? 'never live'
      : clip(`live at instructions ${live.map(([start, end]) => `${start}–${end - 1}`).join(', ')}`, 300)
</script>

<section class="stack" aria-label={title}>
  <div class="bar">
    <b>{title}</b>
    <span class="muted clip">
      {counted(frame.slots.length, 'slot')} in {counted(frame.size, 'byte')}{frame.padding > 0
        ? `, ${grouped(frame.padding)} of them padding`
        : ''}
    </span>
  </div>
  {#if frame.slots.length === 0}
    <p class="empty">No stack slots.</p>
  {:else}
    <div class="bytes" aria-hidden="true">
      <div style:background={PADDING_FILL} style:width={percent(frame.size)}></div>
      <svg viewBox="0 0 {scale} 1" preserveAspectRatio="none">
        {#each bytePaths(frame) as [fill, d] (fill)}<path {d} style:fill />{/each}
      </svg>
      {#each labelled as { value, offset, size } (value.id)}
        <code
          class={['clip', { current: value.id === selection.target }]}
          title={clip(value.text, 300)}
          style:left={percent(offset)}
          style:width={percent(size)}
        >
          {clip(value.text, 100)}
        </code>
      {/each}
    </div>
    <div class="head heading" aria-hidden="true">
      <div class="columns">
        <span></span><span>Slot</span><span>Type</span><span class="number">Offset</span><span class="number">
          Size
        </span>
        <span class="number">Align</span><span
          class="clip"
          title="From the first of {counted(frame.length, 'instruction')} to the last"
        >
          Live range
        </span>
      </div>
    </div>
    <VirtualList
      label="Slots"
      count={frame.slots.length}
      {current}
      onchoose={(index) => selection.select(frame.slots[index].value.id)}
    >
      {#snippet row(index)}
        {const slot = $derived(frame.slots[index])}
        <div class="columns mono">
          <span
            class="swatch"
            style:background={fillOf(slot.colour)}
            title={slot.only ? `${change} by this step` : null}
          >
            {#if slot.only}{change === 'added' ? '+' : '−'}{/if}
          </span>
          <span class="clip" style:color={slot.only ? `var(--${change})` : null}>{clip(slot.value.text, 100)}</span>
          <span class="clip muted" title={clip(slot.type, 1000)}>{clip(slot.type, 100)}</span>
          <span class="number clip">{slot.offset}</span>
          <span class="number clip">{slot.size}</span>
          <span class="number clip">{slot.align}</span>
          <svg class="live" role="img" viewBox="0 0 {frame.length} 1" preserveAspectRatio="none">
            <title>{liveText(slot)}</title>
            <path d={spansPath(slot.live)} />
          </svg>
        </div>
      {/snippet}
    </VirtualList>
  {/if}
</section>

<style>
  section {
    flex: 1 1 0;
    overflow: hidden;
  }

  section :global([role='listbox']),
  .head {
    scrollbar-gutter: stable;
  }

  .bar {
    height: 26px;
    border-bottom: 0;
  }

  .bytes {
    position: relative;
    flex: none;
    height: 24px;
    margin: 0 var(--space-3) var(--space-2);
  }

  .bytes > * {
    position: absolute;
    height: 100%;
  }

  .bytes svg {
    shape-rendering: crispEdges;
    width: 100%;
  }

  .bytes code {
    line-height: 24px;
    text-indent: var(--space-2);
  }

  .current {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  .head {
    display: flex;
    flex: none;
    padding: var(--space-1) var(--space-3);
    overflow: hidden;
  }

  .columns {
    display: grid;
    flex: 1;
    grid-template-columns: 14px minmax(0, 2fr) minmax(0, 3fr) 52px 52px 32px minmax(0, 3fr);
    align-items: center;
    gap: var(--space-3);
  }

  .number {
    text-align: right;
  }

  .swatch {
    height: 14px;
    border-radius: 3px;
    line-height: 14px;
    text-align: center;
  }

  .live {
    width: 100%;
    height: 8px;
    background: var(--surface-bar);
    fill: var(--accent);
    stroke: var(--accent);
  }

  /* The stroke keeps a short range visible in a long function. */
  .live path {
    vector-effect: non-scaling-stroke;
  }
</style>
