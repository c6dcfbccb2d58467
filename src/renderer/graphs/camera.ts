/** Which part of a scene shows. A point p of the scene is drawn at p · zoom + pan. */
import type { Point, Size } from '../../shared/layout/geometry'
import type { PlacedCard, Scene } from './scene'

export interface Camera {
  zoom: number
  pan: Point
}

export const ZOOM = { least: 0.03, readable: 0.8, most: 3 }
const MARGIN = 20

/** The middle of the top border, which stays put when a card changes its height. */
const pinOf = ({ x, y, height }: PlacedCard): Point => ({ x, y: y - height / 2 })
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)
const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value))

export function fitted(scene: Size, view: Size): Camera {
  const scale = Math.min((view.width - 2 * MARGIN) / scene.width, (view.height - 2 * MARGIN) / scene.height)
  const zoom = clamp(scale, ZOOM.least, 1)
  return { zoom, pan: { x: (view.width - scene.width * zoom) / 2, y: (view.height - scene.height * zoom) / 2 } }
}

/** All of the scene if it can be read that way, else as much as fits around `card`. */
export function opening(scene: Size, view: Size, card: PlacedCard): Camera {
  const zoom = Math.max(ZOOM.readable, fitted(scene, view).zoom)
  const along = (centre: number, extent: number, room: number): number =>
    extent * zoom + 2 * MARGIN <= room
      ? (room - extent * zoom) / 2
      : clamp(room / 2 - centre * zoom, room - MARGIN - extent * zoom, MARGIN)
  return { zoom, pan: { x: along(card.x, scene.width, view.width), y: along(card.y, scene.height, view.height) } }
}

/** Where on the screen a card is drawn. */
export function seatOf({ zoom, pan }: Camera, card: PlacedCard): Point {
  const { x, y } = pinOf(card)
  return { x: x * zoom + pan.x, y: y * zoom + pan.y }
}

/** The camera that draws `card` at `seat`. */
export function seating(zoom: number, card: PlacedCard, seat: Point): Camera {
  const { x, y } = pinOf(card)
  return { zoom, pan: { x: seat.x - x * zoom, y: seat.y - y * zoom } }
}

/** Moves the camera just enough to show all of `card`. */
export function revealing({ zoom, pan }: Camera, view: Size, card: PlacedCard): Camera {
  const along = (now: number, centre: number, extent: number, room: number): number =>
    clamp(now, MARGIN - (centre - extent / 2) * zoom, room - MARGIN - (centre + extent / 2) * zoom)
  const x = along(pan.x, card.x, card.width, view.width)
  return { zoom, pan: { x, y: along(pan.y, card.y, card.height, view.height) } }
}

/** The cards whose middle is in view, from the centre outwards. */
export function inView(scene: Scene, { zoom, pan }: Camera, view: Size): PlacedCard[] {
  const centre = { x: (view.width / 2 - pan.x) / zoom, y: (view.height / 2 - pan.y) / zoom }
  const shows = ({ x, y }: Point): boolean =>
    Math.abs(x - centre.x) * zoom < view.width / 2 && Math.abs(y - centre.y) * zoom < view.height / 2
  return [...scene.cards.values()].filter(shows).sort((a, b) => distance(a, centre) - distance(b, centre))
}

const DIRECTIONS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}

export const isArrow = (key: string): boolean => key in DIRECTIONS

/** The card that an arrow key leads to: up and down along an edge if there is one, sideways within the row. */
export function cardToward(scene: Scene, from: PlacedCard, arrow: string): PlacedCard | undefined {
  const { x, y } = DIRECTIONS[arrow]!
  const origin = pinOf(from)
  const joined = new Set(
    scene.edges.flatMap((edge) => (edge.from === from.node.key ? edge.to : edge.to === from.node.key ? edge.from : [])),
  )
  const ahead = [...scene.cards.values()]
    .filter((card) => card.node.target !== null && (card.x - origin.x) * x + (pinOf(card).y - origin.y) * y > 1)
    .sort((a, b) => distance(pinOf(a), origin) - distance(pinOf(b), origin))
  return ahead.find((card) => (y ? joined.has(card.node.key) : pinOf(card).y === origin.y)) ?? ahead[0]
}
