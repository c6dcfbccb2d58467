/** Gives each cell its x. Rows follow the order of the links, with no search for fewer crossings, which would reshuffle them. */
import { clamp, MOST_PORTS, NODE_GAP } from './geometry'
import { isBack, type Cell, type Grid, type Hop } from './grid'
import { forest } from './search'

const EDGE_GAP = 10
const TRUNK_GAP = 16
const SETTLING_ROUNDS = 6
const KEPT_WEIGHT = 1000

/** Cells that share one x: a trunk, or a run of nodes with no branch between them. */
interface Column {
  index: number
  top: Cell
  bottom: Cell
  x: number
  /** Where it was in the last drawing. */
  kept: number | undefined
  /** The hops that lead to other columns: how far from that column this one would make the hop straight. */
  above: Tie[]
  below: Tie[]
  /** Its neighbours in any row, and how far away they must stay. */
  left: Tie[]
  right: Tie[]
}

interface Tie {
  other: Column
  distance: number
}

type Row = { cell: Cell; column: Column }[]

/** `recall` gives the x that a cell had before, which it keeps unless it is pushed. */
export function place(grid: Grid, recall: (cell: Cell) => number | undefined): void {
  const owners = new Map<Cell, Column>()
  const columns = gather(grid, owners, recall)
  const rows = grid.rows.map((row): Row => row.map((cell) => ({ cell, column: owners.get(cell)! })))
  sortByLinks(rows, grid.hops)

  descend(rows, false)
  // Only now is it known where the roots lead.
  descend(rows, true)
  ascend(rows)
  const leftToRight = fence(rows, columns)
  separate(leftToRight)
  const downwards = columns.filter(({ kept }) => kept === undefined)
  const upwards = downwards.toReversed()
  for (let round = 0; round < SETTLING_ROUNDS; round++) (round % 2 ? upwards : downwards).forEach(settle)
  for (const [cell, { x }] of owners) cell.x = x
}

function gather(grid: Grid, owners: Map<Cell, Column>, recall: (cell: Cell) => number | undefined): Column[] {
  const columns: Column[] = []
  const isOnlyWay = (hop: Hop): boolean =>
    hop.exit === null && hop.entry === null && hop.from.leaving.length === 1 && hop.to.arriving.length === 1
  for (const cell of grid.cells.toSorted((a, b) => a.first - b.first)) {
    const [hop] = cell.arriving
    const column: Column =
      hop && isOnlyWay(hop)
        ? owners.get(hop.from)!
        : {
            index: columns.length,
            top: cell,
            bottom: cell,
            x: 0,
            kept: undefined,
            above: [],
            below: [],
            left: [],
            right: [],
          }
    if (column.top === cell) columns.push(column)
    column.bottom = cell
    column.kept ??= recall(cell)
    owners.set(cell, column)
  }
  for (const hop of grid.hops) {
    const [from, to] = [owners.get(hop.from)!, owners.get(hop.to)!]
    if (from === to) continue
    // What follows a group's only exit goes under its middle, or loops in a row would make a staircase.
    const isCentred = hop.exit !== null && hop.from.role === 'item' && hop.from.leaving.length === 1
    const distance = isCentred ? 0 : (hop.exit ?? 0) - (hop.entry ?? 0)
    // A trunk that runs up follows its ends, and does not pull at them.
    if (!isBack(hop) || to.top.role === 'back') to.above.push({ other: from, distance })
    if (!isBack(hop) || from.top.role === 'back') from.below.push({ other: to, distance: -distance })
  }
  return columns
}

/** The order that settles ties. A hub's trunk goes amid its branches, or it would drift further aside with each row. */
function sortByLinks(rows: Row[], hops: Hop[]): void {
  const turns = new Map(hops.map(({ to }, index) => [to, index] as const).reverse())
  for (const row of rows) {
    row.sort((a, b) => (turns.get(a.cell) ?? hops.length) - (turns.get(b.cell) ?? hops.length))
    const hub = row.findIndex(({ cell }) => cell.role === 'trunk' && cell.leaving.at(0)?.fans)
    if (hub >= 0) row.splice((row.length - 1) >> 1, 0, ...row.splice(hub, 1))
  }
}

const mean = (ties: Tie[]): number =>
  ties.reduce((sum, { other, distance }) => sum + other.x + distance, 0) / ties.length

/** Puts each column under what leads to it. Two columns never change sides, and those that run up are leftmost. */
function descend(rows: Row[], knowsBelow: boolean): void {
  rows.forEach((row, layer) => {
    let end = row.reduce((most, { column }) => (column.top.first < layer ? Math.max(most, column.x) : most), 0)
    const roots: Column[] = []
    for (const { column } of row) {
      if (column.top.first < layer || column.top.role === 'back') continue
      const placed = column.above.filter(({ other }) => other.top.first < layer)
      if (column.kept !== undefined) column.x = column.kept
      else if (placed.length > 0) column.x = mean(placed)
      else if (knowsBelow && column.below.length > 0) column.x = mean(column.below)
      else roots.push(column)
      end = Math.max(end, column.x)
    }
    for (const root of roots) root.x = end
    row.sort(({ column: a }, { column: b }) => {
      const backs = Number(b.top.role === 'back') - Number(a.top.role === 'back')
      return backs || (a.top.role === 'back' ? a.index - b.index : a.x - b.x)
    })
    const leftmost = row.find(({ cell }) => cell.role !== 'back')
    for (const { cell, column } of row) {
      if (cell.role === 'back') column.x = column.kept ?? leftmost!.column.x - distance(cell, leftmost!.cell)
    }
    spread(row)
  })
}

/** Puts each column over those that hang from it alone. */
function ascend(rows: Row[]): void {
  for (let layer = rows.length - 1; layer >= 0; layer--) {
    for (const { column } of rows[layer]) {
      if (column.bottom.last !== layer) continue
      const own = column.below.filter(({ other }) => other.above.length === 1)
      column.x = column.kept ?? (own.length > 0 && column.top.role !== 'back' ? mean(own) : column.x)
    }
    spread(rows[layer])
  }
}

/** Notes each column's neighbours, and gives the columns so that each comes after those to its left. */
function fence(rows: Row[], columns: Column[]): Column[] {
  for (const row of rows) {
    for (let index = 1; index < row.length; index++) {
      const [left, right] = [row[index - 1], row[index]]
      const gap = distance(left.cell, right.cell)
      const last = left.column.right.at(-1)
      if (last?.other === right.column && last.distance >= gap) continue
      left.column.right.push({ other: right.column, distance: gap })
      right.column.left.push({ other: left.column, distance: gap })
    }
  }
  const lefts = columns.map(({ left }) => left.map(({ other }) => other.index))
  return forest(lefts, 'post').flatMap((tree) => tree.map((index) => columns[index]))
}

/** Pushing all to the right parts them, and so does pushing all to the left. So then does the mean of the two. */
function separate(leftToRight: Column[]): void {
  const [pushed, pulled] = [new Float64Array(leftToRight.length), new Float64Array(leftToRight.length)]
  for (const { index, x, left } of leftToRight)
    pushed[index] = left.reduce((most, { other, distance }) => Math.max(most, pushed[other.index] + distance), x)
  for (const { index, x, right } of leftToRight.toReversed())
    pulled[index] = right.reduce((least, { other, distance }) => Math.min(least, pulled[other.index] - distance), x)
  for (const column of leftToRight) column.x = (pushed[column.index] + pulled[column.index]) / 2
}

/** Moves a column towards the median of those that it is joined to, as far as its neighbours allow. */
function settle(column: Column): void {
  // A line that very many share passes by anyway, so it does not pull.
  const above = column.above.filter(({ other }) => other.below.length <= MOST_PORTS)
  const below = column.below.filter(({ other }) => other.above.length <= MOST_PORTS)
  const wanted = [...above, ...below].map(({ other, distance }) => other.x + distance)
  if (wanted.length === 0) return
  wanted.sort((a, b) => a - b)
  const [low, high] = [wanted[(wanted.length - 1) >> 1], wanted[wanted.length >> 1]]
  const least = column.left.reduce((most, { other, distance }) => Math.max(most, other.x + distance), -Infinity)
  const most = column.right.reduce((least, { other, distance }) => Math.min(least, other.x - distance), Infinity)
  // Anywhere between the medians is as good. Halfway would make a staircase of a long way sideways.
  const under = above.length > 0 ? clamp(mean(above), low, high) : (low + high) / 2
  // A trunk in line with one of its ends saves a bend.
  const nearer = Math.abs(low - column.x) < Math.abs(high - column.x) ? low : high
  column.x = clamp(column.top.role === 'item' ? under : nearer, least, most)
}

/** Moves a row's columns as little as will part them, in the sense of least squares: those that collide move as one run. */
function spread(row: Row): void {
  const offsets: number[] = []
  const runs: { first: number; start: number; weight: number }[] = []
  row.forEach(({ cell, column }, index) => {
    offsets.push(index === 0 ? 0 : offsets[index - 1] + distance(row[index - 1].cell, cell))
    let run = { first: index, start: column.x - offsets[index], weight: column.kept === undefined ? 1 : KEPT_WEIGHT }
    while (runs.length > 0 && runs[runs.length - 1].start > run.start) {
      const left = runs.pop()!
      const weight = left.weight + run.weight
      run = { first: left.first, start: (left.start * left.weight + run.start * run.weight) / weight, weight }
    }
    runs.push(run)
  })

  let end = row.length
  for (const { first, start } of runs.reverse()) {
    for (let index = first; index < end; index++) row[index].column.x = start + offsets[index]
    end = first
  }
}

function distance(left: Cell, right: Cell): number {
  const items = Number(left.role === 'item') + Number(right.role === 'item')
  return (left.width + right.width) / 2 + (items === 2 ? NODE_GAP : items === 1 ? TRUNK_GAP : EDGE_GAP)
}
