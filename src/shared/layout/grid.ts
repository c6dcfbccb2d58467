import type { Link, Size } from './geometry'
import { forest, reversed, successors } from './search'

/** A node, or a place where edges pass through a layer. */
export interface Cell extends Size {
  layer: number
  isNode: boolean
  x: number
  above: Cell[]
  below: Cell[]
}

/** A graph in which every edge joins neighbouring layers. */
export interface Grid {
  /** The nodes come first, in their order. */
  cells: Cell[]
  rows: Cell[][]
  /** For each link, the cells that it visits from top to bottom. */
  paths: Cell[][]
}

/** Long links share one trunk at whichever end has more of them, so that a hub does not fill the picture with lines. */
export function buildGrid(nodes: Size[], links: Link[], layers: Int32Array): Grid {
  const cells: Cell[] = []
  const addCell = ({ width, height }: Size, layer: number): number =>
    cells.push({ width, height, layer, isNode: cells.length < nodes.length, x: 0, above: [], below: [] }) - 1
  nodes.forEach((node, index) => addCell(node, layers[index]))

  const hops: Link[] = []
  const leaving = successors(nodes.length, links)
  const arriving = successors(nodes.length, links.map(reversed))
  const trunksDown = nodes.map((_, node) => [node])
  const trunksUp = nodes.map((_, node) => [node])

  const paths = links.map(({ from, to }) => {
    const down = leaving[from].length >= arriving[to].length
    const trunk = down ? trunksDown[from] : trunksUp[to]
    const span = layers[to] - layers[from]
    while (trunk.length < span) {
      const tip = trunk[trunk.length - 1]
      trunk.push(addCell({ width: 0, height: 0 }, cells[tip].layer + (down ? 1 : -1)))
      hops.push(down ? { from: tip, to: cells.length - 1 } : { from: cells.length - 1, to: tip })
    }
    hops.push(down ? { from: trunk[span - 1], to } : { from, to: trunk[span - 1] })
    const path = [...trunk.slice(0, span), down ? to : from].map((index) => cells[index])
    return down ? path : path.reverse()
  })

  for (const { from, to } of hops) {
    cells[from].below.push(cells[to])
    cells[to].above.push(cells[from])
  }

  // The order of a walk draws a tree without crossings, and a small edit changes it little.
  const [above, below] = [hops.map(reversed), hops].map((side) => successors(cells.length, side))
  const walk = cells.map((cell, index) =>
    [above[index], below[index]].flatMap((next) => (cell.isNode && next.length < 4 ? next : trunksAmid(next, cells))),
  )
  const rows: Cell[][] = []
  for (const index of forest(walk, 'pre').flat()) (rows[cells[index].layer] ??= []).push(cells[index])
  return { cells, rows, paths }
}

/** A trunk that passed all its branches on one side would drift further that way with each layer. */
function trunksAmid(indices: number[], cells: Cell[]): number[] {
  const nodes = indices.filter((index) => cells[index].isNode)
  const half = Math.floor(nodes.length / 2)
  return [...nodes.slice(0, half), ...indices.filter((index) => !cells[index].isNode), ...nodes.slice(half)]
}
