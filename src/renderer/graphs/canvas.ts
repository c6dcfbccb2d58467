import cytoscape, { type Core, type EventObjectNode } from 'cytoscape'
import type { Point, Size } from '../../shared/layout/geometry'
import { fitted, inView, opening, revealing, seating, seatOf, ZOOM, type Camera } from './camera'
import { elementsOf } from './elements'
import type { PlacedCard, Scene } from './scene'
import { stylesheet } from './style'

export interface CanvasEvents {
  choose(card: PlacedCard): void
  grow(card: PlacedCard): void
  hover(card: PlacedCard | null): void
}

/** How a scene relates to the one before it. */
export interface Transition {
  selected: PlacedCard | undefined
  /** The key of the card whose neighbours were added. */
  grown: string | undefined
  /** Whether it is the same function at another point of the timeline. */
  stepped: boolean
  /** Whether it starts from the same focus. */
  continues: boolean
}

/** A card of the new scene, if it has one, and where on the screen to keep it. */
type Hold = [PlacedCard | undefined, Point] | null | undefined

/** Draws one scene after another with Cytoscape, and keeps the reader's place between them. */
export class GraphCanvas {
  readonly #cy: Core
  #scene: Scene | null = null
  #selected: string | undefined
  /** Where the selection was last drawn. It is kept over steps at which the value is gone, or has a successor. */
  #seat: Point | null = null
  /** Each element's data as last drawn, so that only what differs is styled again. */
  #drawn = new Map<string, string>()

  constructor(container: HTMLElement, events: CanvasEvents) {
    this.#cy = cytoscape({
      container,
      layout: { name: 'preset' },
      style: stylesheet(),
      // Labels are copied from textures, which blurs them at one pixel to the point.
      pixelRatio: Math.max(2, devicePixelRatio),
      minZoom: ZOOM.least,
      maxZoom: ZOOM.most,
      boxSelectionEnabled: false,
      autoungrabify: true,
      autounselectify: true,
    })
    const cardOf = ({ target }: EventObjectNode): PlacedCard => this.#scene!.cards.get(target.data('key'))!
    this.#cy
      .on('tap', '.body, .title', (event) => events.choose(cardOf(event)))
      .on('dbltap', '.body, .title', (event) => events.grow(cardOf(event)))
      .on('tap', '.badge', (event) => events.grow(cardOf(event)))
      .on('mouseover', 'node', (event) => events.hover(cardOf(event)))
      .on('mouseout', 'node', () => events.hover(null))
  }

  get #camera(): Camera {
    return { zoom: this.#cy.zoom(), pan: this.#cy.pan() }
  }

  get #view(): Size {
    return { width: this.#cy.width(), height: this.#cy.height() }
  }

  /** The cards in view, from the centre outwards. */
  visible(): PlacedCard[] {
    return this.#scene ? inView(this.#scene, this.#camera, this.#view) : []
  }

  /**
   * Holds still the card that grew, else the selected one, else the one nearest to the centre. With none of them to
   * hold, it opens afresh.
   */
  show(scene: Scene, { selected, grown, stepped, continues }: Transition): void {
    const camera = this.#camera
    const visible = this.visible()
    const wasSelected = this.#scene?.cards.get(this.#selected ?? '')
    if (wasSelected)
      this.#seat = (stepped || continues) && visible.includes(wasSelected) ? seatOf(camera, wasSelected) : null
    this.#selected = undefined

    const stay = (card?: PlacedCard): Hold => card && [scene.cards.get(card.node.key), seatOf(camera, card)]
    const holds: Hold[] = [
      stay(this.#scene?.cards.get(grown ?? '')),
      this.#seat && [selected, this.#seat],
      ...(continues ? visible.map(stay) : []),
    ]
    const [held, seat] = holds.find((hold) => hold?.[0]) ?? []
    const first = selected ?? scene.cards.values().next().value

    this.#scene = scene
    this.#draw(scene)
    if (held && seat) this.#cy.viewport(seating(camera.zoom, held, seat))
    else if (first) this.#cy.viewport(opening(scene, this.#view, first))
  }

  highlight(key: string | undefined): void {
    this.#selected = key ?? this.#selected
    this.#cy.batch(() => {
      this.#cy.elements('.current').removeClass('current')
      const body = this.#cy.getElementById(`body ${key}`)
      body
        .union(body.connectedEdges())
        .union(this.#cy.getElementById(`title ${key}`))
        .addClass('current')
    })
  }

  reveal(card: PlacedCard): void {
    if (!this.visible().includes(card)) this.#cy.viewport(revealing(this.#camera, this.#view, card))
  }

  fit(): void {
    if (this.#scene?.cards.size) this.#cy.viewport(fitted(this.#scene, this.#view))
  }

  zoomBy(factor: number): void {
    const { width, height } = this.#view
    this.#cy.zoom({ level: this.#cy.zoom() * factor, renderedPosition: { x: width / 2, y: height / 2 } })
  }

  restyle(): void {
    this.#cy.style(stylesheet())
  }

  destroy(): void {
    this.#cy.destroy()
  }

  #draw(scene: Scene): void {
    const elements = elementsOf(scene)
    const drawn = new Map(elements.map(({ data }) => [data.id!, JSON.stringify(data)]))
    this.#cy.batch(() => {
      this.#cy.remove(this.#cy.elements().filter((element) => !drawn.has(element.id())))
      for (const { data, position } of elements) {
        const element = this.#cy.getElementById(data.id!)
        if (position) element.position(position)
        if (this.#drawn.get(data.id!) !== drawn.get(data.id!)) element.data(data)
      }
      // A drag that starts on a card moves the picture, as it does anywhere else.
      const added = elements.filter(({ data }) => !this.#drawn.has(data.id!))
      this.#cy.add(added.map((element) => ({ ...element, pannable: true })))
    })
    this.#drawn = drawn
  }
}
