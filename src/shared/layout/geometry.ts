export interface Point {
  x: number
  y: number
}

export interface Size {
  width: number
  height: number
}

/** Its point is its top left corner. */
export type Box = Point & Size

/** An edge between two nodes, which are given by their indices. */
export interface Link {
  from: number
  to: number
}

/** A node or a group. Its key lasts from one drawing to the next, and `group` is the index of what holds it, or −1. */
export interface Part extends Size {
  key: string
  group: number
}

export interface Diagram {
  nodes: Part[]
  /** Each comes after the one that holds it, and holds something. Its size is that of its heading. */
  groups: Part[]
  /** `room` is the width of the label at the link's port. */
  links: (Link & { room: number })[]
  /**
   * The end at which each link has a port of its own. Links that meet at their other end run together: branches to one
   * block, or the uses of one value.
   */
  ports: 'source' | 'target'
  /** Whether a very wide layer is dealt onto several. */
  wraps: boolean
}

export interface Route {
  /** At right angles, from the bottom of `from` to the top of `to`. */
  points: Point[]
  /** Whether it closes a cycle, and so runs up. */
  back: boolean
}

/** Lies between (0, 0) and its size, with y growing downwards. The arrays are in the order of the input. */
export interface Layout extends Size {
  nodes: Box[]
  groups: Box[]
  routes: Route[]
}

/** Where a drawing put things, for the next one to keep to. */
export type LayoutMemory = Map<string, number>

/** The least room between two nodes side by side. */
export const NODE_GAP = 24
/** A node with more links than this, such as a `switch`, has one port for all of them. */
export const MOST_PORTS = 6

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value))

export const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 })

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

export const between = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
})
