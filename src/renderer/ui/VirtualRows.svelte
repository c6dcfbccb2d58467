<!-- A scrolling box that draws only the rows in view. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte'
  import type { HTMLAttributes } from 'svelte/elements'
  import { drawnRows, topToReveal } from './rows'

  interface Props extends HTMLAttributes<HTMLDivElement> {
    count: number
    rowHeight: number
    /** Draws one element of that height. */
    row: Snippet<[number]>
    top?: number
    /** Tells the first row that is drawn, for lists that fetch their rows. */
    onfirst?: (index: number) => void
  }

  let { count, rowHeight, row, top = $bindable(0), onfirst, ...attributes }: Props = $props()

  let box: HTMLDivElement
  let height = $state(0)
  const range = $derived(drawnRows({ count, rowHeight, top, height }))
  const first = $derived(range[0])

  export function reveal(index: number): void {
    untrack(() => (top = topToReveal({ count, rowHeight, top, height: height || box.clientHeight }, index)))
  }

  export const pageSize = (): number => Math.max(1, Math.floor(height / rowHeight) - 1)
  export const focus = (): void => box.focus()

  /** A scroll is told a frame late, when `box` may be gone. */
  const onscroll = ({ currentTarget }: { currentTarget: Element }): unknown => (top = currentTarget.scrollTop)

  $effect(() => onfirst?.(first))
  $effect(() => {
    if (Math.abs(box.scrollTop - top) >= 1) box.scrollTop = top
  })
</script>

<div class="box" bind:this={box} bind:clientHeight={height} {onscroll} {...attributes}>
  <div
    style:height="{count * rowHeight}px"
    style:padding-top="{first * rowHeight}px"
    style:--row-height="{rowHeight}px"
  >
    {#each { length: range[1] - first }, offset}
      {#if first + offset < count}
        {@render row(first + offset)}
      {/if}
    {/each}
  </div>
</div>

<style>
  .box {
    flex: 1;
    overflow: hidden auto;
    overflow-anchor: none;
    contain: strict;
  }
</style>
