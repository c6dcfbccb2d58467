<script lang="ts">
  import { untrack } from 'svelte'
  import type { Position } from '../../shared/api'
  import type { Diff } from '../../shared/code'
  import PlaceTitle from '../code/PlaceTitle.svelte'
  import { panes } from '../state/panes.svelte'
  import { selection } from '../state/selection.svelte'
  import { counted, grouped } from '../../shared/format'
  import VirtualRows from '../ui/VirtualRows.svelte'
  import CommandButton from '../workbench/CommandButton.svelte'
  import { commands, provide } from '../workbench/commands'
  import DiffCell from './DiffCell.svelte'
  import { countRows, layOut, screenLineOf } from './layout'

  const { diff, at }: { diff: Diff; at: Position } = $props()

  const LINE_HEIGHT = 18
  const LINES_ABOVE_CHANGE = 5
  const SCROLLBAR = 10
  const FEWEST_COLUMNS = 16
  const UNMEASURED_COLUMNS = 200
  /** Characters in the invisible box that measures the font. */
  const RULER = 100

  let list: VirtualRows
  let width = $state(0)
  let rulerWidth = $state(0)
  let top = $state(0)
  let change = $state(0)
  let opened = $state.raw<{ diff?: Diff; rows: number[] }>({ rows: [] })

  const digits = $derived(Math.max(3, String(Math.max(diff.before.lineIds.length, diff.after.lineIds.length)).length))
  const counts = $derived(countRows(diff))
  const isSame = $derived(Object.values(counts).every((count) => count === 0))
  const unified = $derived(panes.unifiedDiff || isSame)
  const sideWidth = $derived((width - SCROLLBAR) / (unified ? 1 : 2))
  const columns = $derived(
    width && rulerWidth
      ? Math.max(FEWEST_COLUMNS, Math.floor((sideWidth * RULER) / rulerWidth) - digits - 4)
      : UNMEASURED_COLUMNS,
  )
  const openRows = $derived(opened.diff === diff ? opened.rows : [])
  const layout = $derived(
    layOut(diff, { columns, unified, isOpen: (row) => panes.wholeDiff || openRows.includes(row) }),
  )

  function showChange(index: number): void {
    change = index
    top = Math.max(0, (layout.changes[index] ?? 0) - LINES_ABOVE_CHANGE) * LINE_HEIGHT
  }

  function moveChange(by: 1 | -1): void {
    const { length } = layout.changes
    if (length > 0) showChange((change + by + length) % length)
  }

  // Before the rows are drawn, so that a step draws them once.
  let shown: Diff | undefined
  $effect.pre(() => {
    void [columns, panes.wholeDiff]
    const index = diff === shown ? untrack(() => change) : 0
    shown = diff
    untrack(() => showChange(index))
  })

  let revealed = selection.target
  $effect(() => {
    const { target } = selection
    const line = untrack(() =>
      typeof target === 'number' && target !== revealed ? screenLineOf(diff, layout, target) : -1,
    )
    revealed = target
    if (line >= 0) list.reveal(line)
  })

  $effect(() => provide('nextChange', () => moveChange(1)))
  $effect(() => provide('previousChange', () => moveChange(-1)))
</script>

<div class="bar" bind:clientWidth={width}>
  <span class="ruler mono" aria-hidden="true" style:width="{RULER}ch" bind:clientWidth={rulerWidth}></span>
  <PlaceTitle {at} />
  {#if isSame}
    <span class="muted">
      {at.step === 0 ? 'Nothing to compare yet' : 'No line changed'}: <kbd>]</kbd> goes to the next change
    </span>
  {:else}
    <span class="counts" role="group" aria-label="Changed lines">
      {#if counts.added}<span class="added" title="Added">+{grouped(counts.added)}</span>{/if}
      {#if counts.removed}<span class="removed" title="Removed">−{grouped(counts.removed)}</span>{/if}
      {#if counts.changed}<span class="changed" title="Changed">~{grouped(counts.changed)}</span>{/if}
      {#if counts.moved}<span class="moved" title="Moved">↕{grouped(counts.moved)}</span>{/if}
    </span>
    <span class="muted">{grouped(change + 1)} of {counted(layout.changes.length, 'change')}</span>
    <span class="buttons">
      <CommandButton command={commands.previousChange} icon="up" />
      <CommandButton command={commands.nextChange} icon="down" />
      <button class="quiet" aria-pressed={panes.wholeDiff} onclick={commands.whole.run}>All lines</button>
      <button class="quiet" aria-pressed={panes.unifiedDiff} onclick={commands.unified.run}>Unified</button>
    </span>
  {/if}
</div>
<div class="lines stack mono" style:--digits="{digits}ch">
  <VirtualRows
    bind:this={list}
    bind:top
    count={layout.lines.length}
    rowHeight={LINE_HEIGHT}
    role="group"
    aria-label="Before and after"
    tabindex={0}
  >
    {#snippet row(index)}
      {const line = $derived(layout.lines[index])}
      {#if 'hidden' in line}
        <button class="fold" onclick={() => (opened = { diff, rows: [...openRows, line.row] })}>
          ⋯ {counted(line.hidden, 'unchanged line')}
        </button>
      {:else}
        <div class={['line', { current: layout.changes.length > 1 && index === layout.changes[change] }]}>
          <DiffCell {diff} piece={line.left} beside={line.right} />
          {#if !unified}<DiffCell {diff} piece={line.right} beside={line.left} />{/if}
        </div>
      {/if}
    {/snippet}
  </VirtualRows>
</div>

<style>
  .bar {
    position: relative;
  }

  .ruler {
    position: absolute;
  }

  .counts,
  .buttons {
    display: flex;
    gap: var(--space-1);
  }

  .counts {
    gap: var(--space-3);
  }

  .added {
    color: var(--added);
  }
  .removed {
    color: var(--removed);
  }
  .changed {
    color: var(--changed);
  }
  .moved {
    color: var(--moved);
  }

  .lines {
    flex: 1 1 0;
  }

  .line {
    display: flex;
    height: var(--row-height);
    line-height: var(--row-height);
  }

  .current {
    position: relative;
  }

  .current::after {
    position: absolute;
    inset: 0 0 auto;
    border-top: 1px solid var(--accent);
    content: '';
  }

  .fold {
    display: flex;
    justify-content: start;
    width: 100%;
    height: var(--row-height);
    padding-left: calc(var(--digits) + 3ch);
    border: 0;
    border-radius: 0;
    background: var(--surface-bar);
    color: var(--text-muted);
    font: var(--text-size-small) var(--font-ui);
  }
</style>
