import type { Target } from '../../shared/api'
import { clamp, middleOf, overlap, type Box, type Point } from '../../shared/layout/geometry'
import { fitted, inView, opening, revealing, seating, seatOf, ZOOM } from './camera'
import { rowBox, rowsOf, TITLE_HEIGHT, type PlacedCard } from '../../shared/drawing/cards'
import type { Scene } from '../../shared/drawing/scene'
import { Stage } from './stage'

/** How a scene relates to the one before it. */
export interface Transition {
  selected: PlacedCard | undefined
  /** The key of the card or group that the user grew, folded or unfolded. */
  touched: string | undefined
  /** Whether it is the same function at another point of the timeline. */
  stepped: boolean
  /** Whether it starts from the same focus. */
  continues: boolean
}

/** A box of the new scene, if it has one, and where on the screen to keep it. */
type Hold = [Box | undefined, Point] | null | undefined

const boxIn = (scene: Scene | null, key = ''): Box | undefined => scene?.cards.get(key) ?? scene?.groups.get(key)

/** The row of the card that has the target on it, or else all of the card. */
function placeOf(card: PlacedCard, target: Target | null): Box {
  const index = rowsOf(card).findIndex(({ id }) => id === target)
  return index < 0 ? card : rowBox(card, index)
}

/** Draws one scene after another, and keeps the reader's place between them. */
export class GraphCanvas extends Stage {
  #scene: Scene | null = null
  /** Where the selection is in the scene. */
  #selected: Box | undefined
  /** Where the selection was last drawn. It is kept over steps at which the value is gone, or has a successor. */
  #seat: Point | null = null

  /** The cards in view, from the centre outwards. */
  visible(): PlacedCard[] {
    return this.#scene ? inView(this.#scene, this.view) : []
  }

  /**
   * Holds still what the user touched, else the selection, else the card nearest to the centre. With none of them to
   * hold, it opens afresh.
   */
  follow(scene: Scene, { selected, touched, stepped, continues }: Transition, target: Target | null): void {
    const { camera, view } = this
    if (this.#selected)
      this.#seat = (stepped || continues) && overlap(this.#selected, view) ? seatOf(camera, this.#selected) : null
    const place = selected && placeOf(selected, target)

    const stay = (key?: string): Hold => {
      const box = boxIn(this.#scene, key)
      return box && [boxIn(scene, key), seatOf(camera, box)]
    }
    const holds: Hold[] = [
      stay(touched),
      this.#seat && [place, this.#seat],
      ...(continues ? this.visible().map(({ node }) => stay(node.key)) : []),
    ]
    const [held, seat] = holds.find((hold) => hold?.[0]) ?? []
    const first = place ?? scene.start
    this.#scene = scene
    this.#selected = place
    this.show(
      scene,
      held && seat ? seating(camera.zoom, held, seat) : first ? opening(scene, this.size, first) : camera,
    )
    const box = boxIn(scene, touched)
    if (box && !overlap(box, this.view)) this.#reveal({ ...box, height: TITLE_HEIGHT })
  }

  /** Notes the selection's place, and brings it into view unless its start shows. */
  select(card: PlacedCard, target: Target | null): void {
    const place = (this.#selected = placeOf(card, target))
    if (!overlap({ ...place, height: TITLE_HEIGHT }, this.view)) this.#reveal(place)
  }

  centreSelection(): void {
    if (this.#selected) this.centreOn(middleOf({ ...this.#selected, height: TITLE_HEIGHT }))
  }

  /** At a size that can be read. */
  visit(box: Box, zoom?: number): void {
    if (this.#scene) this.camera = opening(this.#scene, this.size, box, zoom)
  }

  fit(): void {
    if (this.#scene?.cards.size) this.camera = fitted(this.#scene, this.size)
  }

  zoomBy(factor: number): void {
    this.centreOn(middleOf(this.view), this.camera.zoom * factor)
  }

  centreOn({ x, y }: Point, wanted = this.camera.zoom): void {
    const zoom = clamp(wanted, ZOOM.least, ZOOM.most)
    this.camera = { zoom, pan: { x: this.size.width / 2 - x * zoom, y: this.size.height / 2 - y * zoom } }
  }

  /** By a third of the view. */
  panBy({ x, y }: Point): void {
    const { view } = this
    this.centreOn({ x: view.x + view.width * (0.5 + x / 3), y: view.y + view.height * (0.5 + y / 3) })
  }

  #reveal(box: Box): void {
    this.camera = revealing(this.camera, this.size, box)
  }
}
