import { MOST_PORTS, NODE_GAP, type Link, type Size } from './geometry'
import { forest, reversed, successors } from './search'

/** A layer up to this wide is never folded. */
const COMFORTABLE_WIDTH = 1300

/** The layer of each node of a graph without cycles. Every link leads to a later layer. */
export function assignLayers(nodes: Size[], links: Link[], wraps: boolean): Int32Array {
  const below = successors(nodes.length, links)
  const above = successors(nodes.length, links.map(reversed))
  const bottomUp = forest(below, 'post').flat()

  const layers = new Int32Array(nodes.length)
  for (const node of bottomUp.toReversed())
    for (const next of below[node]) layers[next] = Math.max(layers[next], layers[node] + 1)

  // Sinking a node makes more edges shorter than longer, and brings a root next to what it leads to.
  for (const node of bottomUp) {
    if (below[node].length <= above[node].length) continue
    layers[node] = below[node].reduce((least, next) => Math.min(least, layers[next]), Infinity) - 1
  }
  const isByHub = (node: number): boolean =>
    above[node].some((other) => below[other].length > MOST_PORTS) ||
    below[node].some((other) => above[other].length > MOST_PORTS)
  return wraps ? foldWideLayers(nodes, layers, bottomUp, isByHub) : layers
}

/** Deals the nodes of a layer that a hub makes very wide, such as a hundred users of one value, onto several. */
function foldWideLayers(
  nodes: Size[],
  layers: Int32Array,
  order: number[],
  isByHub: (node: number) => boolean,
): Int32Array {
  const area = nodes.reduce((sum, { width, height }) => sum + (width + NODE_GAP) * (height + 2 * NODE_GAP), 0)
  const limit = Math.max(COMFORTABLE_WIDTH, 2 * Math.sqrt(area))
  const members = nodes.map((): number[] => [])
  for (const node of order) members[layers[node]].push(node)

  const folded = new Int32Array(nodes.length)
  let first = 0
  for (const layer of members) {
    const width = layer.reduce((sum, node) => sum + nodes[node].width + NODE_GAP, 0)
    const count = Math.min(layer.length, layer.filter(isByHub).length > MOST_PORTS ? Math.ceil(width / limit) : 1)
    layer.forEach((node, index) => (folded[node] = first + (index % count)))
    first += count
  }
  return folded
}
