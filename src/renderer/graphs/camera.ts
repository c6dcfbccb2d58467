/** Which part of a scene shows. A point p of the scene is drawn at p · zoom + pan. */
import { clamp, middleOf, overlap, type Box, type Point, type Size } from '../../shared/layout/geometry'
import type { PlacedCard } from '../../shared/drawing/cards'
import type { Scene } from '../../shared/drawing/scene'

export interface Camera {
  zoom: number
  pan: Point
}

export const ZOOM = { least: 0.001, readable: 0.8, most: 3 }
const MARGIN = 20

/** The middle of the top border, which stays put when a card changes its size. */
const pinOf = ({ x, y, width }: Box): Point => ({ x: x + width / 2, y })
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)

/** The part of the scene that shows. */
export function viewOf({ zoom, pan }: Camera, { width, height }: Size): Box {
  return { x: -pan.x / zoom, y: -pan.y / zoom, width: width / zoom, height: height / zoom }
}

export function fitted(scene: Size, view: Size): Camera {
  const scale = Math.min((view.width - 2 * MARGIN) / scene.width, (view.height - 2 * MARGIN) / scene.height)
  const zoom = clamp(scale, ZOOM.least, 1)
  return { zoom, pan: { x: (view.width - scene.width * zoom) / 2, y: (view.height - scene.height * zoom) / 2 } }
}

/** All of the scene if it can be read that way, else as much as fits around `box`. */
export function opening(scene: Size, view: Size, box: Box, least = ZOOM.readable): Camera {
  const zoom = Math.max(least, fitted(scene, view).zoom)
  const along = (start: number, size: number, extent: number, room: number): number =>
    extent * zoom + 2 * MARGIN <= room
      ? (room - extent * zoom) / 2
      : clamp(Math.max(MARGIN, (room - size * zoom) / 2) - start * zoom, room - MARGIN - extent * zoom, MARGIN)
  const x = along(box.x, box.width, scene.width, view.width)
  return { zoom, pan: { x, y: along(box.y, box.height, scene.height, view.height) } }
}

/** Where on the screen a box is drawn. */
export function seatOf({ zoom, pan }: Camera, box: Box): Point {
  const { x, y } = pinOf(box)
  return { x: x * zoom + pan.x, y: y * zoom + pan.y }
}

/** The camera that draws `box` at `seat`. */
export function seating(zoom: number, box: Box, seat: Point): Camera {
  const { x, y } = pinOf(box)
  return { zoom, pan: { x: seat.x - x * zoom, y: seat.y - y * zoom } }
}

/** Moves the camera just enough to show `box`, or its start if it is too large. */
export function revealing({ zoom, pan }: Camera, view: Size, box: Box): Camera {
  const along = (now: number, start: number, size: number, room: number): number =>
    clamp(now, MARGIN - start * zoom, room - MARGIN - (start + size) * zoom)
  return {
    zoom,
    pan: { x: along(pan.x, box.x, box.width, view.width), y: along(pan.y, box.y, box.height, view.height) },
  }
}

/** The cards in view, from the centre outwards. */
export function inView(scene: Scene, view: Box): PlacedCard[] {
  const away = (card: Box): number => distance(middleOf(card), middleOf(view))
  return [...scene.cards.values()].filter((card) => overlap(card, view)).sort((a, b) => away(a) - away(b))
}

export const DIRECTIONS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}

/** The card that an arrow key leads to: up and down along an edge, and sideways to one alongside, if there is one. */
export function cardToward(scene: Scene, from: PlacedCard, { x, y }: Point): PlacedCard | undefined {
  const origin = pinOf(from)
  const joined = new Set(
    scene.edges.flatMap((edge) => (edge.from === from.node.key ? edge.to : edge.to === from.node.key ? edge.from : [])),
  )
  const ahead = [...scene.cards.values()]
    .filter((card) => card.node.target !== null && (pinOf(card).x - origin.x) * x + (card.y - origin.y) * y > 1)
    .sort((a, b) => distance(pinOf(a), origin) - distance(pinOf(b), origin))
  return ahead.find((card) => (y ? joined.has(card.node.key) : overlap({ ...card, x: from.x }, from))) ?? ahead[0]
}
