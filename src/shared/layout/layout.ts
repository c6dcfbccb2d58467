/**
 * A layered drawing of a directed graph with nested groups. A group is drawn first, and is then one large node of the
 * level around it, so whatever follows a loop lies below all of it.
 */
import type { Box, Diagram, Layout, LayoutMemory, Point, Route } from './geometry'
import { OUTSIDE, type Item } from './grid'
import { drawLevel, type Level } from './level'
import { nestingOf } from './nesting'
import { pack } from './pack'

const GROUP_PADDING = 14

/** With the `memory` of an earlier drawing, what is still there stays where it was unless it is pushed. */
export function layout(diagram: Diagram, before: LayoutMemory = new Map()): Layout & { memory: LayoutMemory } {
  const memory: LayoutMemory = new Map()
  if (diagram.ports === 'source') return { ...draw(diagram, before, memory), memory }

  // It is the same problem, turned on its head.
  const last = diagram.nodes.length - 1
  const links = diagram.links.map(({ from, to, room }) => ({ from: last - to, to: last - from, room })).reverse()
  const { width, height, nodes, groups, routes } = draw(
    { ...diagram, nodes: diagram.nodes.toReversed(), links },
    before,
    memory,
  )
  const turnPoint = ({ x, y }: Point): Point => ({ x: width - x, y: height - y })
  const turn = (box: Box): Box => ({ ...box, ...turnPoint({ x: box.x + box.width, y: box.y + box.height }) })
  return {
    width,
    height,
    nodes: nodes.map(turn).reverse(),
    groups: groups.map(turn),
    routes: routes.map(({ points, back }) => ({ points: points.map(turnPoint).reverse(), back })).reverse(),
    memory,
  }
}

function draw(diagram: Diagram, before: LayoutMemory, after: LayoutMemory): Layout {
  const { nodes, groups, links } = diagram
  const { nests, chains } = nestingOf(diagram)
  const items = nodes.map(({ key, width, height }): Item => ({ key, width, height, middle: 0 }))
  const levels = new Array<Level>(nests.length)
  /** For each group, by the node that a link leads to: where it crosses the border. */
  const crossings = groups.map(() => new Map<number, number>())

  const tops = [...nests.keys()].slice(groups.length)
  for (const index of [...[...groups.keys()].reverse(), ...tops]) {
    const { members, pieces: own } = nests[index]
    const crossing = (seat: number, target: number): number | null =>
      seat === OUTSIDE || members[seat] < nodes.length ? null : crossings[members[seat] - nodes.length].get(target)!
    const pieces = own.map(({ from, to, target, room }) => {
      return { from, to, room, target: nodes[target].key, exit: crossing(from, target), entry: crossing(to, target) }
    })
    const group = groups.at(index)
    const content = { items: members.map((member) => items[member]), pieces, scope: `${group?.key ?? ''}\n` }
    const { left, right, height, paths } = (levels[index] = drawLevel(content, diagram.wraps, before, after))
    if (!group) continue

    const middle = (left + right) / 2
    const width = Math.max(group.width, right - left + 2 * GROUP_PADDING)
    items[nodes.length + index] = { key: group.key, width, height: group.height + height, middle }
    own.forEach(({ from, to, target }, piece) => {
      if (from === OUTSIDE || to === OUTSIDE) crossings[index].set(target, paths[piece].trunk!.x - middle)
    })
  }

  // Lone nodes come last, where they fill the gaps.
  tops.sort((a, b) => Number(levels[a].cells.length === 1) - Number(levels[b].cells.length === 1))
  const origins = new Array<Point>(nests.length)
  let [width, height] = [0, 0]
  pack(tops.map((top) => ({ width: levels[top].right - levels[top].left, height: levels[top].height }))).forEach(
    ({ x, y }, turn) => {
      const level = levels[tops[turn]]
      origins[tops[turn]] = { x: x - level.left, y }
      width = Math.max(width, x + level.right - level.left)
      height = Math.max(height, y + level.height)
    },
  )

  const boxes = new Array<Box>(items.length)
  for (const index of [...tops, ...groups.keys()]) {
    nests[index].members.forEach((member, seat) => {
      const cell = levels[index].cells[seat]
      const [x, y] = [origins[index].x + cell.x, origins[index].y + cell.y]
      boxes[member] = { x: x - cell.width / 2, y, width: cell.width, height: cell.height }
      if (member < nodes.length) return
      const heading = diagram.ports === 'source' ? groups[member - nodes.length].height : 0
      origins[member - nodes.length] = { x: x - cell.middle, y: y + heading }
    })
  }

  const routes = chains.map((chain, link): Route => {
    const [from, to] = [boxes[links[link].from], boxes[links[link].to]]
    const points: Point[] = []
    let back = false
    for (const { nest, piece } of chain) {
      const { x, y } = origins[nest]
      const { hops, trunk } = levels[nest].paths[piece]
      back ||= trunk?.role === 'back'
      for (const hop of hops) {
        if (points.length === 0) points.push({ x: x + hop.fromX, y: from.y + from.height })
        if (Math.abs(hop.fromX - hop.toX) < 0.01) continue
        points.push({ x: points[points.length - 1].x, y: y + hop.y }, { x: x + hop.toX, y: y + hop.y })
      }
    }
    points.push({ x: points[points.length - 1].x, y: to.y })
    return { points, back }
  })
  return { width, height, nodes: boxes.slice(0, nodes.length), groups: boxes.slice(nodes.length), routes }
}
