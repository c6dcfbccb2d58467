import type { GraphQuery } from '../../../shared/api/graphs'
import {
  joinLabels,
  type Graph,
  type GraphEdge,
  type GraphGroup,
  type GraphNode,
  type GraphSide,
} from '../../../shared/model/graph'
import type { View } from '../view'
import { asRemoved, earlierView, formerly, mergeEdges, pairOf } from './marking'

/** A graph too large to draw, which is asked about one item at a time. */
export interface Space<Item> {
  key(item: Item): string
  /** Null where the space has no such item. */
  find(key: string): Item | null
  describe(item: Item): Pick<GraphNode, 'kind' | 'title' | 'lines' | 'target' | 'hint' | 'opens'>
  /** Differs if a step changed the item. By default, it is the description. */
  content?(item: Item): string
  /** The items that an item refers to. */
  parts(item: Item): { item: Item; label: string; kind?: GraphEdge['kind'] }[]
  /** The items that refer to it, where they are to be drawn. */
  users(item: Item): Item[]
  /** Where an item's parts are drawn. Edges run down. */
  partsSide: GraphSide
  /** The order to draw in, where it is not that of discovery. */
  rank?(item: Item): number
  group?(item: Item): GraphGroup | undefined
}

export interface Start<Item> {
  roots: readonly Item[]
  /** How far from the roots to go at first, and how many nodes to open with. */
  depth: number
  size?: number
}

/** The nodes that a graph opens with; that one item brings then, or in one expansion; and that it can grow by. */
const OPENING = 32
const FAN = 16
const LIMIT = 400

/** The roots, what lies near them, and the neighbours of each item that the user expanded. */
export function neighbourhood<Item>(
  view: View,
  spaceOf: (view: View) => Space<Item>,
  { roots, depth, size = OPENING }: Start<Item>,
  { expanded, slice, changes }: GraphQuery,
): Graph {
  const space = spaceOf(view)
  const shown = new Map<string, Item>()
  const omitted = new Set<string>()
  const show = (items: readonly Item[], limit: number): Item[] =>
    items.filter((item) => {
      const key = space.key(item)
      if (shown.has(key)) return false
      if (shown.size >= limit) return !omitted.add(key)
      omitted.delete(key)
      return shown.set(key, item)
    })
  const grow = (item: Item, side: GraphSide, limit: number): Item[] =>
    show(neighbours(space, item, side), Math.min(limit, shown.size + FAN))

  const first = show(roots, slice ? LIMIT : size)
  const sides: GraphSide[] = slice ? [slice] : first.length === 1 ? ['above', 'below'] : [space.partsSide]
  let fronts = sides.map(() => first)
  for (let level = 0; level < (slice ? LIMIT : depth); level++) {
    fronts = fronts.map((front, index) =>
      front.flatMap((item) => (slice ? show(neighbours(space, item, slice), LIMIT) : grow(item, sides[index], size))),
    )
  }
  const limit = shown.size + LIMIT
  for (const { key, side } of expanded) if (shown.has(key)) grow(shown.get(key)!, side, limit)

  const earlier = earlierView(view, changes)
  const graph = earlier ? withChanges(space, spaceOf(earlier), shown) : graphOf(space, shown)
  return { ...graph, start: shown.keys().next().value, omitted: [...omitted].filter((key) => !shown.has(key)).length }
}

const neighbours = <Item>(space: Space<Item>, item: Item, side: GraphSide): Item[] =>
  side === space.partsSide ? space.parts(item).map((part) => part.item) : space.users(item)

function graphOf<Item>(space: Space<Item>, shown: Map<string, Item>): Omit<Graph, 'omitted'> {
  const items = [...shown].sort(([, a], [, b]) => (space.rank?.(a) ?? 0) - (space.rank?.(b) ?? 0))
  const groups = new Map<string, GraphGroup>()
  const edges = new Map<string, { edge: GraphEdge; labels: string[] }>()
  const nodes = items.map(([key, item]): GraphNode => {
    for (const { item: part, label, kind } of space.parts(item)) {
      const other = space.key(part)
      if (!shown.has(other)) continue
      const edge =
        space.partsSide === 'above' ? { from: other, to: key, label, kind } : { from: key, to: other, label, kind }
      if (!edges.get(pairOf(edge))?.labels.push(label)) edges.set(pairOf(edge), { edge, labels: [label] })
    }
    const hidden = (side: GraphSide): number =>
      new Set(
        neighbours(space, item, side)
          .map((each) => space.key(each))
          .filter((each) => !shown.has(each)),
      ).size
    const group = space.group?.(item)
    if (group) groups.set(group.key, group)
    return {
      key,
      ...space.describe(item),
      hidden: { above: hidden('above'), below: hidden('below') },
      group: group?.key,
    }
  })
  const joined = [...edges.values()].map(({ edge, labels }) => ({ ...edge, label: joinLabels(labels) }))
  return { nodes, edges: joined, groups: [...groups.values()] }
}

/** Adds to `shown` what its items were joined to before the step, and marks what differs. */
function withChanges<Item>(now: Space<Item>, before: Space<Item>, shown: Map<string, Item>): Omit<Graph, 'omitted'> {
  const earlier = new Map<string, Item>()
  const lost = new Map<string, Item>()
  for (const [key, item] of shown) {
    const old = before.find(key)
    if (old === null) continue
    earlier.set(key, old)
    for (const side of ['above', 'below'] as const) {
      const kept = new Set(neighbours(now, item, side).map((each) => now.key(each)))
      for (const each of neighbours(before, old, side))
        if (!kept.has(before.key(each)) && lost.size < FAN) lost.set(before.key(each), each)
    }
  }
  for (const [key, old] of lost) {
    earlier.set(key, old)
    const item = now.find(key)
    if (item !== null) shown.set(key, item)
  }

  const contentOf = (space: Space<Item>, item: Item): string =>
    space.content?.(item) ?? JSON.stringify(space.describe(item))
  const [graph, old] = [graphOf(now, shown), graphOf(before, earlier)]
  for (const node of graph.nodes) {
    if (!earlier.has(node.key)) node.change = 'added'
    else if (contentOf(before, earlier.get(node.key)!) !== contentOf(now, shown.get(node.key)!)) node.change = 'changed'
  }
  const nodes = [...graph.nodes, ...old.nodes.filter(({ key }) => !shown.has(key)).map(asRemoved)]
  const held = new Set(nodes.map(({ group }) => group))
  const oldGroups = old.groups.map((group) => ({ ...group, title: formerly(group.title) }))
  const groups = new Map([...oldGroups, ...graph.groups].map((group) => [group.key, group]))
  return {
    nodes,
    edges: mergeEdges(old.edges, graph.edges),
    groups: [...groups.values()].filter(({ key }) => held.has(key)),
  }
}
