<!-- The whole scene in small, with the part that shows. A long, thin one is squeezed so that it can be pointed at. -->
<script lang="ts">
  import { clamp, type Box, type Point } from '../../shared/layout/geometry'
  import type { PlacedCard } from '../../shared/drawing/cards'
  import { CHANGES } from '../../shared/drawing/looks'
  import { canvasPen, currentTheme } from './pen'
  import type { Scene } from '../../shared/drawing/scene'

  interface Props {
    scene: Scene
    view: Box
    current: PlacedCard | undefined
    /** It is painted again when this changes. */
    dark: boolean
    onmove: (centre: Point) => void
  }

  const { scene, view, current, dark, onmove }: Props = $props()
  const [LEAST, MOST] = [40, 120]

  const fit = $derived(MOST / Math.max(scene.width, scene.height))
  const width = $derived(Math.round(Math.max(LEAST, scene.width * fit)))
  const height = $derived(Math.round(Math.max(LEAST, scene.height * fit)))

  function shrunk(box: Box, least: number): Box {
    const [across, down] = [width / scene.width, height / scene.height]
    const size = { width: clamp(box.width * across, least, width), height: clamp(box.height * down, least, height) }
    return { ...size, x: clamp(box.x * across, 0, width - size.width), y: clamp(box.y * down, 0, height - size.height) }
  }

  const styleOf = ({ x, y, width, height }: Box): string => `left:${x}px;top:${y}px;width:${width}px;height:${height}px`

  let canvas: HTMLCanvasElement
  $effect(() => {
    void dark
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio })
    const context = canvas.getContext('2d')!
    context.scale(devicePixelRatio, devicePixelRatio)
    const pen = canvasPen(context, currentTheme())
    for (const group of scene.groups.values())
      pen.box(shrunk(group, 1), group.depth % 2 ? '--series-4' : '--surface-hover')
    for (const card of scene.cards.values()) pen.box(shrunk(card, 0.6), '--border-strong')
    for (const card of scene.cards.values())
      if (card.node.change) pen.box(shrunk(card, 2), CHANGES[card.node.change].colour)
  })

  function point({ buttons, offsetX, offsetY, pointerId }: PointerEvent): void {
    if (buttons !== 1) return
    canvas.setPointerCapture(pointerId)
    onmove({ x: clamp(offsetX / width, 0, 1) * scene.width, y: clamp(offsetY / height, 0, 1) * scene.height })
  }
</script>

<div class="minimap" title="The whole graph. Click or drag to move." aria-hidden="true">
  <canvas
    bind:this={canvas}
    style:width="{width}px"
    style:height="{height}px"
    onpointerdown={point}
    onpointermove={point}
  ></canvas>
  {#if current}<div class="current" style={styleOf(shrunk(current, 4))}></div>{/if}
  <div class="view" style={styleOf(shrunk(view, 6))}></div>
</div>

<style>
  .minimap {
    position: absolute;
    right: var(--space-4);
    bottom: var(--space-4);
    display: flex;
    background: var(--surface);
    box-shadow:
      0 0 0 4px var(--surface),
      0 0 0 5px var(--border-strong);
    cursor: pointer;
  }

  .view,
  .current {
    position: absolute;
    pointer-events: none;
  }

  .view {
    outline: 1.5px solid var(--accent);
  }

  .current {
    background: var(--accent);
  }
</style>
