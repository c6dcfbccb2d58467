<!-- The frame, the keys and the canvas that every graph shares. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { MediaQuery } from 'svelte/reactivity'
  import { selection } from '../state/selection.svelte'
  import { counted, grouped } from '../../shared/format'
  import { cardToward, isArrow } from './camera'
  import { GraphCanvas } from './canvas'
  import { tooltipOf } from './cards'
  import { Exploration, type GraphSource } from './exploration.svelte'
  import Legend from './Legend.svelte'
  import type { PlacedCard } from './scene'

  interface Props {
    label: string
    source: GraphSource
    /** What an arrow means. */
    edge: string
    /** What it shows with nothing selected. */
    overview: string
    empty: string
  }

  const { label, source, edge, overview, empty }: Props = $props()
  const id = $props.id()
  const ZOOM_STEP = 1.25

  const graph = new Exploration((asked) => source(asked))
  const current = $derived(graph.current)
  const cards = $derived([...(graph.scene?.cards.values() ?? [])])
  const dark = new MediaQuery('prefers-color-scheme: dark')

  let container: HTMLDivElement
  let box: HTMLDivElement
  let canvas: GraphCanvas
  let hovered = $state.raw<PlacedCard | null>(null)

  $effect(() => {
    canvas = new GraphCanvas(container, {
      choose: (card) => graph.choose(card),
      grow: (card) => graph.grow(card),
      hover: (card) => (hovered = card),
    })
    return () => canvas.destroy()
  })

  $effect(() => {
    void dark.current
    canvas.restyle()
  })

  $effect(() => {
    const { scene } = graph
    if (!scene) return
    untrack(() => {
      canvas.show(scene, graph.takeTransition())
      hovered = null
    })
  })

  $effect(() => canvas.highlight(current?.node.key))

  $effect(() => {
    void selection.target
    untrack(() => current && canvas.reveal(current))
  })

  function move(arrow: string): void {
    const next = current
      ? cardToward(graph.scene!, current, arrow)
      : [...canvas.visible(), ...cards].find(({ node }) => node.target !== null)
    if (next) graph.choose(next)
  }

  const KEYS: Record<string, (() => void) | undefined> = {
    Enter: () => current && graph.grow(current),
    c: () => graph.refocus(),
    '+': () => canvas.zoomBy(ZOOM_STEP),
    '=': () => canvas.zoomBy(ZOOM_STEP),
    '-': () => canvas.zoomBy(1 / ZOOM_STEP),
    '0': () => canvas.fit(),
  }

  function onkeydown(event: KeyboardEvent): void {
    const run = isArrow(event.key) ? () => move(event.key) : KEYS[event.key]
    if (!run || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    run()
  }
</script>

<div class="stack">
  <div class="bar">
    <span class="muted clip grow" role="status">
      {#if graph.scene && cards.length > 0}
        {#if graph.lostFocus}The selection has nothing to show here.{/if}
        {graph.isOverview ? overview : 'Neighbourhood'}:
        {counted(cards.length, 'node')}
        {#if graph.scene.omitted > 0}<strong title="Grow a node, or select what you are looking for in the code">
            · {grouped(graph.scene.omitted)} more left out
          </strong>{/if}
      {:else if !graph.scene && !graph.error && selection.position}
        Drawing…
      {/if}
    </span>
    <div class="tools">
      <button
        class="quiet"
        title="Draw only what is near the selection (C)"
        disabled={!graph.canRefocus}
        onclick={KEYS.c}
      >
        Refocus
      </button>
      <button class="quiet" title="Show the whole graph (0)" onclick={KEYS['0']}>Fit</button>
      <button class="quiet" title="Zoom out (−)" aria-label="Zoom out" onclick={KEYS['-']}>−</button>
      <button class="quiet" title="Zoom in (+)" aria-label="Zoom in" onclick={KEYS['+']}>+</button>
    </div>
  </div>

  <div
    class={['picture', { pointing: hovered }]}
    role="listbox"
    tabindex="0"
    aria-label={label}
    aria-activedescendant={current && `${id}-${cards.indexOf(current)}`}
    title={hovered && tooltipOf(hovered.node)}
    bind:this={box}
    {onkeydown}
    onpointerdown={() => requestAnimationFrame(() => box.focus({ focusVisible: false }))}
  >
    <div class="canvas" aria-hidden="true" bind:this={container}></div>
    <!-- A canvas says nothing to a screen reader. -->
    <div class="spoken">
      {#each cards as card, index (index)}
        <div id="{id}-{index}" role="option" aria-selected={card === current}>{tooltipOf(card.node)}</div>
      {/each}
    </div>
    {#if graph.error || !selection.position || (graph.scene && cards.length === 0)}
      <div class="cover">
        <p class="empty">{graph.error ?? (selection.position ? empty : 'Choose a function to see this graph.')}</p>
      </div>
    {/if}
  </div>

  <Legend {cards} hasCycle={graph.scene?.edges.some(({ back }) => back) ?? false} {edge} />
</div>

<style>
  .tools {
    display: flex;
  }

  strong {
    color: var(--warning);
    font-weight: 600;
  }

  .picture {
    position: relative;
    flex: 1;
    contain: strict;
  }

  .pointing {
    cursor: pointer;
  }

  .canvas {
    height: 100%;
  }

  .cover {
    position: absolute;
    inset: 0;
    display: flex;
    background: var(--surface);
  }

  .spoken {
    position: absolute;
    top: 0;
    width: 1px;
    height: 1px;
    contain: strict;
    white-space: nowrap;
    opacity: 0;
  }
</style>
