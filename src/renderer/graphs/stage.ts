import cytoscape, { type Core, type EventObject } from 'cytoscape'
import type { Target } from '../../shared/api'
import type { Box, Size } from '../../shared/layout/geometry'
import { viewOf, ZOOM, type Camera } from './camera'
import type { PlacedCard } from '../../shared/drawing/cards'
import { castIn, hitAt, type Hit } from './culling'
import { elementsOf, stylesheet } from './elements'
import type { Overlay } from './overlay.svelte'
import { DETAIL_ZOOM, paintContents, paintFrames, paintHighlights } from '../../shared/drawing/painting'
import { canvasPen, currentTheme } from './pen'
import type { Cast, PlacedEdge, Scene } from '../../shared/drawing/scene'

export interface StageEvents {
  click(hit: Hit): void
  doubleClick(hit: Hit): void
  hover(hit: Hit | null): void
  moved(view: Box): void
}

export interface Marks {
  current?: PlacedCard
  selected?: Target | null
  overlay?: Overlay | null
}

/** Adding more elements than this at once would stall the page, so such a view is painted as a sketch. */
const MOST_ELEMENTS = 240
/** What lies this far outside the view, as a share of its size, is made ready too. */
const MARGIN = 0.25
const NOBODY: Cast = { cards: [], groups: [], edges: [] }

/**
 * Shows a scene of any size. Cytoscape moves the view and holds the nodes and edges near it. Its labels have one colour
 * each, so their text is painted on a layer above.
 */
export class Stage {
  readonly #cy: Core
  readonly #layer: CanvasRenderingContext2D
  #theme = currentTheme()
  #scene: Scene | null = null
  #marks: Marks & { touching: PlacedEdge[]; path: PlacedEdge[] } = { touching: [], path: [] }
  /** The part of the scene that is ready, what is in it, and what of that is not Cytoscape's to draw. */
  #region: Box | null = null
  #cast = NOBODY
  #sketched = NOBODY
  /** Each element as last added, so that only what differs is made again. */
  #added = new Map<string, string>()

  constructor(
    container: HTMLElement,
    layer: HTMLCanvasElement,
    private readonly events: StageEvents,
  ) {
    this.#layer = layer.getContext('2d')!
    this.#cy = cytoscape({
      container,
      layout: { name: 'preset' },
      style: stylesheet(this.#theme),
      minZoom: ZOOM.least,
      maxZoom: ZOOM.most,
      boxSelectionEnabled: false,
    })
    const hitOf = ({ position }: EventObject): Hit | null =>
      hitAt(this.#cast, position, this.view, this.#cy.zoom() >= DETAIL_ZOOM)
    const onHit = (name: 'click' | 'doubleClick') => (event: EventObject) => {
      const hit = hitOf(event)
      if (hit) events[name](hit)
    }
    this.#cy
      .on('tap', onHit('click'))
      .on('dbltap', onHit('doubleClick'))
      .on('mousemove', (event) => events.hover(hitOf(event)))
      .on('viewport resize', () => this.#prepare())
      .on('render', () => this.#paint())
  }

  get camera(): Camera {
    return { zoom: this.#cy.zoom(), pan: { ...this.#cy.pan() } }
  }

  set camera(camera: Camera) {
    this.#cy.viewport(camera)
  }

  get size(): Size {
    return { width: this.#cy.width(), height: this.#cy.height() }
  }

  get view(): Box {
    return viewOf(this.camera, this.size)
  }

  show(scene: Scene, camera: Camera): void {
    this.#scene = scene
    this.#region = null
    this.mark({})
    this.camera = camera
    this.#prepare()
  }

  mark(marks: Marks): void {
    const edges = this.#scene?.edges ?? []
    const key = marks.current?.node.key
    const touching = edges.filter(({ from, to, change }) => (from === key || to === key) && !change)
    const path = edges.filter(({ from, to }) => marks.overlay?.path.has(`${from}>${to}`))
    this.#marks = { ...marks, touching, path }
    this.#cy.forceRender()
  }

  restyle(): void {
    this.#theme = currentTheme()
    this.#cy.style(stylesheet(this.#theme))
  }

  destroy(): void {
    // It would still report a resize that was under way.
    this.#cy.removeAllListeners().destroy()
  }

  #prepare(): void {
    const { view } = this
    this.events.moved(view)
    if (!this.#scene || (this.#region && serves(this.#region, view))) return
    const [across, down] = [view.width * MARGIN, view.height * MARGIN]
    this.#region = {
      x: view.x - across,
      y: view.y - down,
      width: view.width + 2 * across,
      height: view.height + 2 * down,
    }
    const cast = (this.#cast = castIn(this.#scene, this.#region))
    const fits = cast.cards.length + cast.edges.length <= MOST_ELEMENTS
    this.#sketched = fits ? { ...NOBODY, edges: cast.edges.filter(({ from, to }) => from === to) } : cast

    const elements = elementsOf(this.#scene, fits ? cast : NOBODY)
    const wanted = new Map(elements.map((element) => [element.data.id!, JSON.stringify(element)]))
    this.#cy.batch(() => {
      this.#cy.remove(
        this.#cy.elements().filter((element) => wanted.get(element.id()) !== this.#added.get(element.id())),
      )
      this.#cy.add(elements.filter(({ data }) => !this.#cy.hasElementWithId(data.id!)))
    })
    this.#added = wanted
  }

  #paint(): void {
    const { canvas } = this.#layer
    const { zoom, pan } = this.camera
    const [width, height] = [this.size.width, this.size.height].map((side) => Math.round(side * devicePixelRatio))
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    this.#layer.reset()
    if (!this.#scene) return
    this.#layer.scale(devicePixelRatio, devicePixelRatio)
    this.#layer.transform(zoom, 0, 0, zoom, pan.x, pan.y)

    const { current, selected, overlay, touching, path } = this.#marks
    const { characterWidth } = this.#theme
    const sight = {
      pen: canvasPen(this.#layer, this.#theme),
      view: this.view,
      zoom,
      characterWidth,
      selected,
      notes: overlay?.notes,
    }
    // From afar, Cytoscape's edges are too thin to see.
    paintFrames(sight, zoom < DETAIL_ZOOM ? { ...this.#sketched, edges: this.#cast.edges } : this.#sketched)
    paintHighlights(sight, current, touching, path)
    paintContents(sight, this.#cast, this.#scene.labels)
  }
}

/** Whether the region holds the view, and is not far larger. */
function serves(region: Box, view: Box): boolean {
  const holds = (start: 'x' | 'y', size: 'width' | 'height'): boolean =>
    region[start] <= view[start] && view[start] + view[size] <= region[start] + region[size]
  return holds('x', 'width') && holds('y', 'height') && region.width < 2.2 * view.width
}
