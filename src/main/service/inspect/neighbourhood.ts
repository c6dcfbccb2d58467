import type { Graph, GraphNode } from '../../../shared/inspection'

/** A graph too large to draw, which is asked about one item at a time. */
export interface Space<Item> {
  key(item: Item): string
  describe(item: Item): Omit<GraphNode, 'key' | 'expandable'>
  /** The items that an item refers to. */
  parts(item: Item): { item: Item; label: string }[]
  /** The items that refer to it, where they are to be drawn. */
  users(item: Item): Item[]
  /** Whether an edge points from the part to its user. */
  flowsToUsers: boolean
  /** The order to draw in, where it is not that of discovery. */
  rank?(item: Item): number
}

/** How many nodes a graph opens with, how many one expansion adds, and how many it can grow to. */
const OPENING = 32
const GROWTH = 24
const LIMIT = 200

/** The roots, what lies within `depth` of them, and the neighbours of each item that the user expanded. */
export function neighbourhood<Item>(
  space: Space<Item>,
  roots: readonly Item[],
  depth: number,
  expanded: readonly string[],
): Graph {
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
  const partsOf = (item: Item): Item[] => space.parts(item).map((part) => part.item)

  let below = show(roots, OPENING)
  let above = roots.length === 1 ? below : []
  for (let level = 0; level < depth; level++) {
    below = show(below.flatMap(partsOf), OPENING)
    above = show(
      above.flatMap((item) => space.users(item)),
      OPENING,
    )
  }
  for (const key of expanded) {
    const item = shown.get(key)
    if (item !== undefined) show([...partsOf(item), ...space.users(item)], Math.min(LIMIT, shown.size + GROWTH))
  }

  const items = [...shown].sort(([, a], [, b]) => (space.rank?.(a) ?? 0) - (space.rank?.(b) ?? 0))
  const isHidden = (item: Item): boolean => !shown.has(space.key(item))
  const labels = new Map<string, { from: string; to: string; labels: string[] }>()
  const nodes = items.map(([key, item]) => {
    const parts = space.parts(item)
    for (const part of parts.filter((each) => !isHidden(each.item))) {
      const [from, to] = space.flowsToUsers ? [space.key(part.item), key] : [key, space.key(part.item)]
      const edge = labels.get(`${from} ${to}`) ?? { from, to, labels: [] }
      labels.set(`${from} ${to}`, edge)
      edge.labels.push(part.label)
    }
    const expandable = parts.some((part) => isHidden(part.item)) || space.users(item).some(isHidden)
    return { key, expandable, ...space.describe(item) }
  })
  const edges = [...labels.values()].map(({ from, to, labels }) => ({
    from,
    to,
    label: labels.slice(0, 3).join(', ') + (labels.length > 3 ? ', …' : ''),
  }))
  return { nodes, edges, omitted: omitted.size }
}
