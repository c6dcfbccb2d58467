<!-- The frame and the canvas that every graph shares. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte'
  import { MediaQuery } from 'svelte/reactivity'
  import type { Box } from '../../shared/layout/geometry'
  import { pipeline } from '../state/pipeline.svelte'
  import { selection } from '../state/selection.svelte'
  import { CAVEATS } from '../../shared/display/step-outcome'
  import { provide } from '../workbench/command'
  import { actionsOf, click, press } from './actions'
  import { GraphCanvas } from './canvas'
  import { tooltipOf, type PlacedCard } from '../../shared/drawing/cards'
  import type { Hit } from './culling'
  import type { Exploration } from './exploration.svelte'
  import GraphBar from './GraphBar.svelte'
  import GraphSummary from './GraphSummary.svelte'
  import Legend from './Legend.svelte'
  import Minimap from './Minimap.svelte'
  import { overlay } from './overlay.svelte'
  import WholeModuleOffer from './WholeModuleOffer.svelte'

  interface Props {
    label: string
    graph: Exploration
    /** What an arrow means. */
    edge: string
    /** What it shows with nothing selected. */
    overview: string
    empty: string
    /** What it lacks at a step without the whole module. */
    lack?: string
    /** Its own controls. */
    children: Snippet
  }

  const { label, graph, edge, overview, empty, lack, children }: Props = $props()
  const id = $props.id()
  const MOST_SPOKEN = 100

  const scene = $derived(graph.answer?.scene)
  const current = $derived(graph.current)
  const spoken = $derived<PlacedCard[]>(
    scene && scene.cards.size <= MOST_SPOKEN ? [...scene.cards.values()] : current ? [current] : [],
  )
  const dark = new MediaQuery('prefers-color-scheme: dark')

  let container: HTMLDivElement
  let layer: HTMLCanvasElement
  let box: HTMLDivElement
  let canvas: GraphCanvas
  let hovered = $state.raw<Hit | null>(null)
  let view = $state.raw<Box>()
  const isLarge = $derived(scene && view && (scene.width > view.width || scene.height > view.height))
  const hint = $derived(
    !hovered
      ? null
      : !hovered.card
        ? 'Fold (Z)'
        : hovered.badge
          ? 'Draw more'
          : (hovered.row?.hint ?? tooltipOf(hovered.card)),
  )
  const form = $derived(pipeline.current?.form ?? 'module')
  // A graph of the whole function needs nothing that a dump of it lacks.
  const isExact = $derived(form === 'fragment' && graph.source.isWhole)
  const caveat = $derived(form === 'module' || isExact ? '' : CAVEATS[form].long)
  const cover = $derived.by(() => {
    if (!graph.position) return 'Choose a function to see this graph.'
    return (
      graph.error ??
      (scene?.cards.size !== 0 ? null : graph.scope.search ? 'No name holds that text.' : `${caveat} ${empty}`)
    )
  })

  $effect(() =>
    untrack(() => {
      canvas = new GraphCanvas(container, layer, {
        click: (hit) => click(graph, hit),
        doubleClick: (hit) => hit.card && !hit.badge && graph.grow(hit.card),
        hover: (hit) => (hovered = hit),
        moved: (box) => (view = box),
      })
      const name = label.toLowerCase().replaceAll(' ', '-')
      const actions = { ...actionsOf(graph, canvas, name), centre: () => canvas.centreSelection() }
      const withdrawals = Object.entries(actions).map(([name, run]) => provide(`graph ${name}`, run))
      return () => {
        for (const withdraw of withdrawals) withdraw()
        canvas.destroy()
      }
    }),
  )

  let wasDark = dark.current
  $effect(() => {
    if (wasDark !== dark.current) canvas.restyle()
    wasDark = dark.current
  })

  $effect(() => {
    if (!scene) return
    untrack(() => {
      canvas.follow(scene, graph.takeTransition(), selection.target)
      hovered = null
    })
  })

  $effect(() => {
    const { target } = selection
    untrack(() => current && canvas.select(current, target))
  })

  $effect(() => {
    void scene
    const isHere = overlay.current?.function === selection.position?.function
    canvas.mark({ current, selected: selection.target, overlay: isHere ? overlay.current : null })
  })
</script>

<div class="stack">
  <GraphBar {children} />

  <div class="picture">
    <div
      class={['graph', { pointing: hovered }]}
      role="listbox"
      tabindex="0"
      aria-label={label}
      aria-activedescendant={current && `${id}-${spoken.indexOf(current)}`}
      title={hint}
      bind:this={box}
      onkeydown={(event) => press(graph, canvas, event) && event.preventDefault()}
      onpointerup={() => box.focus({ focusVisible: false })}
    >
      <div class="canvas" aria-hidden="true" bind:this={container}></div>
      <canvas class="layer" aria-hidden="true" bind:this={layer}></canvas>
      <!-- A canvas says nothing to a screen reader. -->
      <div class="spoken">
        {#each spoken as card, index (index)}
          <div id="{id}-{index}" role="option" aria-selected={card === current}>{tooltipOf(card)}</div>
        {/each}
      </div>
    </div>
    {#if cover}
      <div class="cover"><p class="empty">{cover}</p></div>
    {:else}
      <GraphSummary {graph} {overview} {caveat} />
      {#if scene && view && isLarge}
        <Minimap {scene} {view} {current} dark={dark.current} onmove={(centre) => canvas.centreOn(centre)} />
      {/if}
    {/if}
  </div>

  {#if lack}<WholeModuleOffer {lack} />{/if}
  <Legend scene={cover ? undefined : scene} {edge} />
</div>

<style>
  .picture {
    position: relative;
    flex: 1;
    contain: strict;
  }

  .pointing {
    cursor: pointer;
  }

  .graph,
  .canvas {
    height: 100%;
  }

  .graph:focus-visible::after,
  .layer,
  .cover {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  .graph:focus-visible::after {
    outline: inherit;
    outline-offset: inherit;
    content: '';
    pointer-events: none;
  }

  .layer {
    pointer-events: none;
  }

  .cover {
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
