import type { Point } from './geometry'
import type { Cell } from './grid'

/** The stretch of y that a layer takes. Its nodes hang from the top. */
export interface Band {
  top: number
  bottom: number
}

const MOST_PORT_GAP = 72
const CORNER = 8

/** The corners of each path. It crosses a band upright and changes its x only between bands, so it meets no node. */
export function routePaths(paths: Cell[][], bands: Band[]): Point[][] {
  const exits = ports(paths.map((path) => [path[0], path[1]]))
  const entries = ports(paths.map((path) => [path[path.length - 1], path[path.length - 2]]))

  return paths.map((path, index) => {
    const last = path.length - 1
    const points = [{ x: exits[index], y: bands[path[0].layer].top + path[0].height }]
    for (let hop = 1; hop <= last; hop++) {
      const { x, y } = points[points.length - 1]
      const { bottom } = bands[path[hop - 1].layer]
      const next = { x: hop === last ? entries[index] : path[hop].x, y: bands[path[hop].layer].top }
      const bends = Math.abs(next.x - x) >= 1
      if (bends && bottom > y) points.push({ x, y: bottom })
      if (bends || hop === last) points.push({ x: bends ? next.x : x, y: next.y })
    }
    return points
  })
}

/** Where each edge meets its node: along the border, in the order of the cells that the edges lead to. */
function ports(ends: [node: Cell, toward: Cell][]): number[] {
  const byNode = new Map<Cell, number[]>(ends.map(([node]) => [node, []]))
  ends.forEach(([node], index) => byNode.get(node)!.push(index))

  const xs = new Array<number>(ends.length)
  for (const [node, indices] of byNode) {
    // Edges on one trunk share a port.
    const keyOf = (index: number): Cell | number => (ends[index][1].isNode ? index : ends[index][1])
    const slots = new Map<Cell | number, number>()
    for (const index of indices.sort((a, b) => ends[a][1].x - ends[b][1].x))
      if (!slots.has(keyOf(index))) slots.set(keyOf(index), slots.size)
    const gap = Math.min(MOST_PORT_GAP, Math.max(0, node.width - 2 * CORNER) / slots.size)
    for (const index of indices) xs[index] = node.x + (slots.get(keyOf(index))! - (slots.size - 1) / 2) * gap
  }
  return xs
}
