import { MOST_PORTS, type Size } from './geometry'
import { assignLayers } from './layers'
import { backLinks } from './search'

export const OUTSIDE = -1

/** A node, or a group that is already drawn. `middle` is the x of a group's middle in its own coordinates. */
export interface Item extends Size {
  key: string
  middle: number
}

/** The part of a link that lies within one level. Either end can be `OUTSIDE`. */
export interface Piece {
  from: number
  to: number
  /** The key of the node where the link ends at last. */
  target: string
  room: number
  /** Where it crosses the border of an item that is a group, from that group's middle. */
  exit: number | null
  entry: number | null
}

/** An item, or a trunk: an upright line, shared by long links, through the layers from `first` to `last`. */
export interface Cell extends Item {
  role: 'item' | 'trunk' | 'back'
  first: number
  last: number
  /** Its middle and its top. */
  x: number
  y: number
  arriving: Hop[]
  leaving: Hop[]
}

/** A move sideways from one cell to another, in the gap above the layer `gap`. */
export interface Hop extends Pick<Piece, 'room' | 'exit' | 'entry'> {
  from: Cell
  to: Cell
  gap: number
  /** Whether it is one of very many from its source. Those share a line; others share one with those to their target. */
  fans: boolean
  fromX: number
  toX: number
  y: number
}

/** The first and the last row hold only the trunks that lead outside. */
export interface Grid {
  /** The items come first, in their order. */
  cells: Cell[]
  rows: Cell[][]
  hops: Hop[]
  /** For each piece. */
  paths: { hops: Hop[]; trunk: Cell | null }[]
}

export const isBack = ({ from, to }: Hop): boolean => from.role === 'back' || to.role === 'back'

export function buildGrid(items: Item[], pieces: Piece[], wraps: boolean): Grid {
  const inner = pieces.filter(({ from, to }) => from !== OUTSIDE && to !== OUTSIDE)
  const turned = backLinks(items.length, inner)
  const back = new Set(inner.filter((_, index) => turned[index]))
  // A link that runs up still keeps its target above its source.
  const downward = inner
    .filter(({ from, to }) => from !== to)
    .map((piece) => (back.has(piece) ? { from: piece.to, to: piece.from } : piece))
  const layers = assignLayers(items, downward, wraps)
  const end = layers.reduce((most, layer) => Math.max(most, layer), 0) + 2

  const cells = items.map((item, index) => cellOf(item, 'item', layers[index] + 1, layers[index] + 1))
  const trunks = new Map<string, Cell>()
  function trunkOf(key: string, role: Cell['role'], first: number, last: number): Cell {
    const trunk = trunks.get(key) ?? cellOf({ key, width: 0, height: 0, middle: 0 }, role, first, last)
    trunks.set(key, trunk)
    trunk.first = Math.min(trunk.first, first)
    trunk.last = Math.max(trunk.last, last)
    return trunk
  }

  const hops: Hop[] = []
  function hopOf(from: Cell, to: Cell, gap: number, piece: Piece, fans: boolean): Hop {
    const exit = from.role === 'item' ? piece.exit : 0
    const entry = to.role === 'item' ? piece.entry : 0
    const hop = { from, to, gap, fans, room: piece.room, exit, entry, fromX: 0, toX: 0, y: 0 }
    from.leaving.push(hop)
    to.arriving.push(hop)
    hops.push(hop)
    return hop
  }

  const degrees = new Int32Array(items.length)
  for (const { from, exit } of pieces) if (from !== OUTSIDE && exit === null) degrees[from]++
  const paths = pieces.map((piece) => {
    const from = piece.from === OUTSIDE ? null : cells[piece.from]
    const to = piece.to === OUTSIDE ? null : cells[piece.to]
    const fans = from !== null && degrees[piece.from] > MOST_PORTS
    const [top, bottom] = [from ? from.last + 1 : 0, to ? to.first : end + 1]
    if (from && to && top === bottom) return { hops: [hopOf(from, to, top, piece, fans)], trunk: null }

    const spreads = fans && to !== null && top < bottom
    const trunk = back.has(piece)
      ? trunkOf(`back ${piece.target}`, 'back', bottom, top - 1)
      : trunkOf(spreads ? `from ${from.key}` : `to ${piece.target}`, 'trunk', top, bottom - 1)
    const path: Hop[] = []
    if (from) path.push((spreads && trunk.arriving[0]) || hopOf(from, trunk, top, piece, fans))
    if (to) path.push((!spreads && trunk.leaving[0]) || hopOf(trunk, to, bottom, piece, spreads))
    return { hops: path, trunk }
  })

  const rows = Array.from({ length: end + 1 }, (): Cell[] => [])
  for (const trunk of trunks.values()) cells.push(trunk)
  for (const cell of cells) for (let layer = cell.first; layer <= cell.last; layer++) rows[layer].push(cell)
  return { cells, rows, hops, paths }
}

function cellOf({ key, width, height, middle }: Item, role: Cell['role'], first: number, last: number): Cell {
  return { key, width, height, middle, role, first, last, x: 0, y: 0, arriving: [], leaving: [] }
}
