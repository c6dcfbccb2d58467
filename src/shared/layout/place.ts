import { NODE_GAP } from './geometry'
import type { Cell } from './grid'

const EDGE_GAP = 10
const SORTING_ROUNDS = 2
const SETTLING_ROUNDS = 6
/** How much harder a long edge tries to be straight than a short one. */
const TRUNK_PULL = 6

/** Orders each row and gives each cell its x, near those that it is joined to. */
export function place(rows: Cell[][]): void {
  const upwards = rows.toReversed()
  for (const row of rows) spread(row)
  for (let round = 0; round < SORTING_ROUNDS; round++) {
    for (const row of rows) sortBy(row, 'above')
    for (const row of upwards) sortBy(row, 'below')
  }
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    rows.forEach(settle)
    upwards.forEach(settle)
  }
  for (const row of rows) straighten(row, 'above')
  for (const row of upwards) straighten(row, 'below')
}

/** Lines each piece of a long edge up with the piece before it, where there is room. */
function straighten(row: Cell[], side: 'above' | 'below'): void {
  row.forEach((cell, index) => {
    const before = cell.isNode ? undefined : cell[side].find(({ isNode }) => !isNode)
    const isClear = (other: Cell | undefined, sign: number): boolean =>
      !other || sign * (other.x - before!.x) >= distance(cell, other)
    if (before && isClear(row[index - 1], -1) && isClear(row[index + 1], 1)) cell.x = before.x
  })
}

/** A cell with no neighbour on that side keeps its turn, so an order without crossings stays as it is. */
function sortBy(row: Cell[], side: 'above' | 'below'): void {
  const joined = row.filter((cell) => cell[side].length > 0)
  for (const cell of joined) cell.x = cell[side].reduce((sum, { x }) => sum + x, 0) / cell[side].length
  joined.sort((a, b) => a.x - b.x)
  let next = 0
  row.forEach((cell, index) => {
    if (cell[side].length > 0) row[index] = joined[next++]
  })
  spread(row)
}

function settle(row: Cell[]): void {
  const weights = row.map((cell) => {
    let sum = 0
    let weight = 0
    for (const side of [cell.above, cell.below]) {
      for (const other of side) {
        const pull = cell.isNode || other.isNode ? 1 : TRUNK_PULL
        sum += pull * other.x
        weight += pull
      }
    }
    if (weight > 0) cell.x = sum / weight
    return weight || 1
  })
  spread(row, weights)
}

/** Moves the cells as little as will part them, in the sense of least squares: those that collide move as one run. */
function spread(row: Cell[], weights?: number[]): void {
  const offsets: number[] = []
  const runs: { first: number; start: number; weight: number }[] = []
  row.forEach((cell, index) => {
    offsets.push(index === 0 ? 0 : offsets[index - 1] + distance(row[index - 1], cell))
    let run = { first: index, start: cell.x - offsets[index], weight: weights?.[index] ?? 1 }
    while (runs.length > 0 && runs[runs.length - 1].start > run.start) {
      const left = runs.pop()!
      const weight = left.weight + run.weight
      run = { first: left.first, start: (left.start * left.weight + run.start * run.weight) / weight, weight }
    }
    runs.push(run)
  })

  let end = row.length
  for (const { first, start } of runs.reverse()) {
    for (let index = first; index < end; index++) row[index].x = start + offsets[index]
    end = first
  }
}

const distance = (left: Cell, right: Cell): number =>
  (left.width + right.width) / 2 + (left.isNode && right.isNode ? NODE_GAP : EDGE_GAP)
