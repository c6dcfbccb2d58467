/** Gives each hop its ends and its y, and each item its y. */
import { clamp } from './geometry'
import { isBack, type Cell, type Grid, type Hop } from './grid'

/** Below a node, where its links have their labels; between two level lines; and above a node, for an arrowhead. */
const STUB = 22
const TRACK = 8
const HEAD = 10
const CORNER = 12
const SKYLINE_STEP = 4

/** Ports lie in the order of the cells that they lead to, and slide a little where that saves two bends. */
export function assignPorts({ cells, hops }: Grid): void {
  const entryOf = (hop: Hop): number =>
    hop.to.x + (hop.entry ?? (isBack(hop) ? Math.min(CORNER, hop.to.width / 4) - hop.to.width / 2 : 0))
  for (const hop of hops) [hop.fromX, hop.toX] = [hop.from.x + (hop.exit ?? 0), entryOf(hop)]

  for (const { x, width, leaving } of cells) {
    const slot = width / leaving.length
    leaving
      .toSorted((a, b) => a.toX - b.toX)
      .forEach((hop, index) => {
        const isFree = hop.exit === null && !hop.fans
        if (isFree) hop.fromX = x - width / 2 + (index + 0.5) * slot
        if (isBack(hop)) return
        const play = isFree ? Math.max(0, (slot - hop.room) / 2 - CORNER) : 0
        const isAlone = hop.entry === null && hop.to.arriving.length === 1 && !hop.fans
        const give = isAlone ? Math.max(0, hop.to.width / 2 - 2 * CORNER) : 0
        const straight = clamp(clamp(hop.toX, hop.fromX - play, hop.fromX + play), hop.toX - give, hop.toX + give)
        if (Math.abs(straight - hop.fromX) <= play + 1e-6) hop.fromX = hop.toX = straight
      })
  }
}

/**
 * Lets each row's lines, and then its items, rise until they meet what is drawn above them. So a tall node holds down
 * only what is under it, and nothing overlaps. Gives the height.
 */
export function stack({ rows, hops }: Grid, left: number, right: number): number {
  const skyline = new Float64Array(Math.ceil((right - left) / SKYLINE_STEP) + 3)
  const start = (x: number): number => Math.max(0, Math.floor((x - left) / SKYLINE_STEP))
  const end = (x: number): number => Math.min(skyline.length, Math.ceil((x - left) / SKYLINE_STEP) + 1)
  /** Gives the top of a thing of that height, which is now part of the skyline. */
  function drop(from: number, to: number, height: number, least = 0): number {
    let top = least
    for (let at = start(from), last = end(to); at < last; at++) if (skyline[at] > top) top = skyline[at]
    skyline.fill(top + height, start(from), end(to))
    return top
  }

  const gaps = [...rows, []].map((): Hop[] => [])
  for (const hop of hops) gaps[hop.gap].push(hop)
  let floor = 0
  gaps.forEach((gap, layer) => {
    const items = rows.at(layer)?.filter(({ role }) => role === 'item') ?? []
    // A root has nothing above it to stop it.
    for (const { x, width, arriving } of items) if (arriving.every(isBack)) drop(x - width / 2, x + width / 2, 0, floor)
    for (const line of linesOf(gap)) {
      const height = line.hops[0].fans ? STUB : line.right > line.left ? TRACK : 0
      // Two lines that end close together on one level would read as one.
      const clearance = line.right > line.left ? CORNER : 0
      const y = drop(line.left - clearance, line.right + clearance, height)
      for (const hop of line.hops) hop.y = y
    }
    for (const item of items)
      item.y = drop(item.x - item.width / 2, item.x + item.width / 2, HEAD + item.height + STUB) + HEAD
    if (items.length > 0) floor = items.reduce((least, { y, height }) => Math.min(least, y + height + STUB), Infinity)
  })
  return skyline.reduce((most, y) => Math.max(most, y), 0)
}

interface Line {
  hops: Hop[]
  left: number
  right: number
}

/** The level lines of one gap, from the top down. Of those that run the same way, none crosses another. */
function linesOf(hops: Hop[]): Line[] {
  const lines = new Map<Cell | string, Line>()
  for (const hop of hops) {
    const key = hop.fans ? hop.from : `${hop.toX} ${hop.from.role === 'back'} ${hop.to.role === 'back'}`
    const line = lines.get(key) ?? { hops: [], left: Infinity, right: -Infinity }
    lines.set(key, line)
    line.hops.push(hop)
    line.left = Math.min(line.left, hop.fromX, hop.toX)
    line.right = Math.max(line.right, hop.fromX, hop.toX)
  }
  const turn = ({ hops: [{ from, to, fromX, toX }] }: Line): number =>
    to.role === 'back' ? 0 : from.role === 'back' ? 4 : fromX === toX ? 1 : fromX < toX ? 2 : 3
  const within = (line: Line): number => (turn(line) === 2 ? -line.left : line.right)
  return [...lines.values()].sort((a, b) => turn(a) - turn(b) || within(a) - within(b))
}
