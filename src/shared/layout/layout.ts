/** A layered drawing of a directed graph. It is a pure function of the input and its order. */
import { LAYER_GAP, type Layout, type Link, type Point, type Route, type Size } from './geometry'
import { buildGrid, type Cell } from './grid'
import { assignLayers } from './layers'
import { pack } from './pack'
import { place } from './place'
import { routePaths, type Band } from './routes'
import { backLinks, forest, groupOf, reversed, successors } from './search'

/** For each this much that an edge runs sideways, the gap that it crosses grows by half. */
const FAR = 400

export function layout(nodes: Size[], links: Link[]): Layout {
  const parts = split(nodes, links)
  const drawings = parts.map((part) => layoutConnected(part.nodes, part.links))
  const routes = links.map((): Route => ({ points: [], back: true }))
  const whole: Layout = { width: 0, height: 0, centres: new Array<Point>(nodes.length), routes }

  pack(drawings).forEach((corner, index) => {
    const { nodeIndices, linkIndices } = parts[index]
    const drawing = drawings[index]
    const moved = ({ x, y }: Point): Point => ({ x: x + corner.x, y: y + corner.y })
    drawing.centres.forEach((centre, node) => (whole.centres[nodeIndices[node]] = moved(centre)))
    drawing.routes.forEach(
      ({ points, back }, link) => (routes[linkIndices[link]] = { points: points.map(moved), back }),
    )
    whole.width = Math.max(whole.width, corner.x + drawing.width)
    whole.height = Math.max(whole.height, corner.y + drawing.height)
  })
  return whole
}

interface Part {
  nodes: Size[]
  links: Link[]
  /** Their places in the whole graph. */
  nodeIndices: number[]
  linkIndices: number[]
}

/** The connected parts, without links from a node to itself. Lone nodes come last, where they fill the gaps. */
function split(nodes: Size[], links: Link[]): Part[] {
  const groups = forest(successors(nodes.length, [...links, ...links.map(reversed)]), 'pre')
  const group = groupOf(nodes.length, groups)
  const parts = groups.map((): Part => ({ nodes: [], links: [], nodeIndices: [], linkIndices: [] }))
  const local = nodes.map((node, index) => {
    parts[group[index]].nodeIndices.push(index)
    return parts[group[index]].nodes.push(node) - 1
  })
  links.forEach(({ from, to }, index) => {
    if (from === to) return
    parts[group[from]].links.push({ from: local[from], to: local[to] })
    parts[group[from]].linkIndices.push(index)
  })
  return parts.sort((a, b) => Number(a.nodes.length === 1) - Number(b.nodes.length === 1))
}

function layoutConnected(nodes: Size[], links: Link[]): Layout {
  const back = backLinks(nodes.length, links)
  const downward = links.map((link, index) => (back[index] ? reversed(link) : link))
  const { cells, rows, paths } = buildGrid(nodes, downward, assignLayers(nodes, downward))
  place(rows)

  const left = cells.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity)
  for (const cell of cells) cell.x -= left

  let bottom = 0
  const bands = rows.map((row, layer): Band => {
    const top = layer === 0 ? 0 : bottom + gapAbove(row)
    bottom = row.reduce((most, { height }) => Math.max(most, top + height), top)
    return { top, bottom }
  })

  return {
    width: cells.reduce((most, { x, width }) => Math.max(most, x + width / 2), 0),
    height: bottom,
    centres: nodes.map(({ height }, node) => ({ x: cells[node].x, y: bands[cells[node].layer].top + height / 2 })),
    routes: routePaths(paths, bands).map((points, link) => ({
      points: back[link] ? points.reverse() : points,
      back: back[link],
    })),
  }
}

/** Edges that run far sideways get more room, or they would lie on top of each other. */
function gapAbove(row: Cell[]): number {
  let reach = 0
  for (const { x, above } of row) for (const other of above) reach = Math.max(reach, Math.abs(other.x - x))
  return LAYER_GAP * Math.min(2.5, 1 + Math.floor(reach / FAR) / 2)
}
