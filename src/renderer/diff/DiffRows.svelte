<!-- The lines of a diff, with its bar, and the keys that move in it. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import type { Target } from '../../shared/api'
  import type { Description } from '../../shared/api/reading'
  import { counted } from '../../shared/display/format'
  import type { Diff } from '../../shared/model/code'
  import { describeToken } from '../code/describe'
  import { tokensIn, type Token } from '../../shared/display/tokens'
  import { withBriefNames } from '../state/names.svelte'
  import { rowAfterKey } from '../ui/rows'
  import VirtualRows from '../ui/VirtualRows.svelte'
  import { provide } from '../workbench/command'
  import { firstStop, stopsOn } from './cursor'
  import DiffBar from './DiffBar.svelte'
  import DiffCell from './DiffCell.svelte'
  import DiffHover from './DiffHover.svelte'
  import { layOut, NO_LINES, type Piece, type Side } from './layout'
  import { renamed } from './renamed'
  import { diffs } from './settings.svelte'

  interface Props {
    diff: Diff
    /** The sides whose values can be selected. */
    sides: readonly Side[]
    target: Target | null
    onselect: (target: Target | null) => void
    lookUp: (side: Side, target: Target) => Promise<Description | null>
    /** What to say if nothing differs. */
    whenSame: string
    /** Takes over past the first or last change. Without it, they wrap round. */
    onleave?: (by: 1 | -1) => void
  }

  const { diff, sides, target, onselect, lookUp, whenSame, onleave }: Props = $props()
  const id = $props.id()

  const LINE_HEIGHT = 18
  const LINES_ABOVE_CHANGE = 5
  const LINES_BELOW_SELECTION = 3
  const SCROLLBAR = 10
  const FEWEST_COLUMNS = 16
  /** Characters in the invisible box that measures the font. */
  const RULER = 100

  let list: VirtualRows
  let hover: DiffHover
  let width = $state(0)
  let rulerWidth = $state(0)
  let top = $state(0)
  let change = $state(0)
  let cursor = $state.raw({ line: 0, stop: 0 })
  let opened = $state.raw<{ diff?: Diff; rows: number[] }>({ rows: [] })

  const digits = $derived(Math.max(3, String(Math.max(diff.before.lineIds.length, diff.after.lineIds.length)).length))
  const isSame = $derived(Object.values(diff.counts).every((count) => count === 0))
  const unified = $derived(diffs.unified || (isSame && sides.includes('after')))
  const sideWidth = $derived((width - SCROLLBAR) / (unified ? 1 : 2))
  const columns = $derived(
    width && rulerWidth && Math.max(FEWEST_COLUMNS, Math.floor((sideWidth * RULER) / rulerWidth) - digits - 4),
  )
  const openRows = $derived(opened.diff === diff ? opened.rows : [])
  const named = $derived(renamed(diff, withBriefNames))
  /** Differs when demangled names arrive or are switched off, after which the lines wrap anew. */
  const textLength = $derived(named.before.text.length + named.after.text.length)
  const layout = $derived(
    columns ? layOut(named, { columns, unified, isOpen: (row) => diffs.unfolded || openRows.includes(row) }) : NO_LINES,
  )
  const stops = $derived(stopsOn(layout.line(cursor.line), sides))
  const stop = $derived(stops.at(cursor.stop))

  const unfold = (row: number): void => void (opened = { diff, rows: [...openRows, row] })

  function moveCursor(line: number, side: Side = 'after'): void {
    cursor = { line, stop: firstStop(stopsOn(layout.line(line), sides), side) }
  }

  function showChange(index: number): void {
    change = Math.max(0, Math.min(index, layout.changes.length - 1))
    moveCursor(layout.changes[change] ?? 0)
    top = Math.max(0, cursor.line - LINES_ABOVE_CHANGE) * LINE_HEIGHT
  }

  function moveChange(by: 1 | -1): void {
    const { length } = layout.changes
    if (onleave && layout.changes[change + by] === undefined) onleave(by)
    else if (length > 0) showChange((change + by + length) % length)
  }

  /** Brings the selected instruction into view, unless it is folded away or on the cursor's line. */
  function reveal(): void {
    if (typeof target !== 'number' || stops.some((stop) => stop.target === target)) return
    const line = layout.lineOf(target, sides)
    if (line < 0) return
    moveCursor(line)
    change = Math.max(
      0,
      layout.changes.findLastIndex((start) => start <= line),
    )
    for (const wanted of [Math.min(line + LINES_BELOW_SELECTION, layout.count - 1), line]) list.reveal(wanted)
  }

  function explain(element: Element, { code, side }: Piece, token: Token): void {
    hover.show(element, () => describeToken(code, token, (target) => lookUp(side, target)))
  }

  function explainCursor(): void {
    const element = document.getElementById(id)?.querySelector('.cursor')
    const token = stop && tokensIn(stop.piece.code, stop.start ?? stop.piece.start, stop.piece.end).at(0)
    if (element && stop && token) explain(element, stop.piece, token)
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return
    const line = layout.line(cursor.line)
    const next = rowAfterKey(event.key, cursor.line, layout.count, list.pageSize())
    const across = { ArrowRight: 1, ArrowLeft: -1 }[event.key]
    if (next !== null) moveCursor(next, stop?.piece.side)
    else if (across) cursor = { ...cursor, stop: Math.max(0, Math.min(stops.length - 1, cursor.stop + across)) }
    else if (event.key !== 'Enter') return
    else if (line && 'hidden' in line) unfold(line.row)
    else if (stop) onselect(stop.target)
    event.preventDefault()
    list.reveal(cursor.line)
  }

  // Before the rows are drawn, so that a step draws them once.
  let shown: Diff | undefined
  $effect.pre(() => {
    void [columns, textLength, unified, diffs.unfolded]
    const index = diff === shown ? untrack(() => change) : 0
    shown = diff
    untrack(() => showChange(index))
  })

  // The selection stays in view as you step, if the step touched it or its neighbours.
  $effect(() => {
    void [diff, target, columns, textLength]
    untrack(reveal)
  })

  $effect(() => provide('explain', explainCursor))
  $effect(() => provide('nextChange', () => moveChange(1)))
  $effect(() => provide('previousChange', () => moveChange(-1)))
</script>

<DiffBar {diff} {change} changeCount={layout.changes.length} {whenSame} />
<div
  class="lines stack mono"
  style:--digits="{digits}ch"
  bind:clientWidth={width}
  role="presentation"
  onpointerout={() => hover.hide()}
>
  <span class="ruler" aria-hidden="true" style:width="{RULER}ch" bind:clientWidth={rulerWidth}></span>
  <VirtualRows
    bind:this={list}
    bind:top
    count={layout.count}
    rowHeight={LINE_HEIGHT}
    role="group"
    aria-label="Before and after"
    aria-activedescendant={id}
    tabindex={0}
    {onkeydown}
  >
    {#snippet row(index)}
      {const line = $derived(layout.line(index))}
      {const hasCursor = $derived(index === cursor.line)}
      {#if line && 'hidden' in line}
        <button
          id={hasCursor ? id : undefined}
          class={['fold', { cursor: hasCursor }]}
          tabindex={-1}
          onmousedown={(event) => event.preventDefault()}
          onclick={() => unfold(line.row)}
        >
          ⋯ {counted(line.hidden, 'unchanged line')}
        </button>
      {:else if line}
        {const current = $derived(layout.changes.length > 1 && index === layout.changes[change])}
        <div
          id={hasCursor ? id : undefined}
          class={['line', { current, cursor: hasCursor && !stop }]}
          role="presentation"
          onclick={() => moveCursor(index)}
        >
          {@render cell(line.left, line.right, hasCursor)}
          {#if !unified}{@render cell(line.right, line.left, hasCursor)}{/if}
        </div>
      {/if}
    {/snippet}
  </VirtualRows>
</div>
<DiffHover bind:this={hover} />

{#snippet cell(piece: Piece | undefined, beside: Piece | undefined, hasCursor: boolean)}
  <DiffCell
    {diff}
    {piece}
    {beside}
    {target}
    {sides}
    cursor={hasCursor ? stop : undefined}
    {onselect}
    onhover={explain}
  />
{/snippet}

<style>
  .lines {
    position: relative;
    flex: 1 1 0;
    overflow: hidden;
  }

  .lines > :global(:focus-visible) {
    --cursor-width: 1px;
    outline: none;
  }

  .ruler {
    position: absolute;
  }

  .cursor {
    outline: var(--cursor-width, 0) dotted var(--accent);
    outline-offset: -1px;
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
