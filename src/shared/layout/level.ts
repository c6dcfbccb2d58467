/** Draws the members of one group, or of one connected part of the top level. */
import type { LayoutMemory } from './geometry'
import { buildGrid, type Grid, type Item, type Piece } from './grid'
import { place } from './place'
import { assignPorts, stack } from './routes'

/** Keeping to the last drawing may make the links this much longer. Past that, a tidy picture is worth a jump. */
const UNTIDINESS = { factor: 1.5, pixels: 1200 }

export interface Level extends Grid {
  left: number
  right: number
  height: number
}

/** `scope` sets this level's entries in the two memories apart from the others'. */
export function drawLevel(
  { items, pieces, scope }: { items: Item[]; pieces: Piece[]; scope: string },
  wraps: boolean,
  before: LayoutMemory,
  after: LayoutMemory,
): Level {
  const grid = buildGrid(items, pieces, wraps)
  const { cells, hops } = grid
  const length = (): number =>
    hops.reduce((sum, { from, to, exit, entry }) => sum + Math.abs(from.x + (exit ?? 0) - to.x - (entry ?? 0)), 0)

  place(grid, () => undefined)
  if (items.some(({ key }) => before.has(scope + key))) {
    const fresh = cells.map(({ x }) => x)
    const limit = length() * UNTIDINESS.factor + UNTIDINESS.pixels
    place(grid, ({ key, middle }) => (before.has(scope + key) ? before.get(scope + key)! + middle : undefined))
    if (length() > limit) cells.forEach((cell, index) => (cell.x = fresh[index]))
  }
  for (const { key, x, middle } of cells) after.set(scope + key, x - middle)

  const left = cells.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity)
  const right = cells.reduce((most, { x, width }) => Math.max(most, x + width / 2), -Infinity)
  assignPorts(grid)
  return { ...grid, left, right, height: stack(grid, left, right) }
}
