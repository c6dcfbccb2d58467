<!-- A pane that `open` folds away and brings back; dragging it shut does the same. -->
<script lang="ts">
  import { Pane } from 'paneforge'
  import { untrack, type Snippet } from 'svelte'

  interface Props {
    open: boolean
    size: number
    /** When this rises, a smaller pane grows to it. When it falls, so does a pane that was left at that size. */
    wanted?: number
    children: Snippet
  }

  let { open = $bindable(), size, wanted = 0, children }: Props = $props()

  const LEAST = 12
  let pane: ReturnType<typeof Pane>
  let started = false

  /** One that was folded from the start has no earlier size to go back to. */
  function expand(): void {
    if (!pane.isCollapsed()) return
    pane.expand()
    if (pane.getSize() <= LEAST) pane.resize(size)
  }

  // At the start the remembered layout decides, and tells `open`.
  $effect(() => {
    const change = open ? expand : pane.collapse
    if (started) untrack(change)
    started = true
  })

  const least = $derived(wanted)
  let grown: { from: number; to: number } | null = null

  function fit(to: number): void {
    if (grown && pane.getSize() === grown.to) pane.resize(grown.from)
    grown = pane.getSize() < to ? { from: pane.getSize() || size, to } : null
    if (grown) pane.resize(to)
  }

  $effect(() => {
    const to = least
    if (to > 0 || grown) untrack(() => fit(to))
  })
</script>

<Pane
  bind:this={pane}
  defaultSize={size}
  minSize={LEAST}
  collapsible
  collapsedSize={0}
  onCollapse={() => (open = false)}
  onExpand={() => (open = true)}
>
  {#if open}{@render children()}{/if}
</Pane>
