import { counted } from '../display/format'
import { joinLabels, type Graph, type GraphEdge, type GraphNode } from '../model/graph'
import { groupBy } from '../group-by'

/** A graph with more nodes than this opens folded. */
const LARGE = 1000

/** By a group's key: how many nodes it holds, at any depth. */
export function sizesOf({ nodes, groups }: Graph): Map<string | undefined, number> {
  const sizes = new Map<string | undefined, number>()
  for (const { group, change } of nodes) sizes.set(group, (sizes.get(group) ?? 0) + Number(change !== 'removed'))
  for (const { key, group } of groups.toReversed()) sizes.set(group, (sizes.get(group) ?? 0) + (sizes.get(key) ?? 0))
  return sizes
}

/** The groups of a large graph, but for any that is most of it, since nothing would be left to see. */
export function foldedAtFirst(graph: Graph): string[] {
  if (graph.nodes.length <= LARGE) return []
  const sizes = sizesOf(graph)
  return graph.groups.map(({ key }) => key).filter((key) => sizes.get(key)! <= graph.nodes.length / 2)
}

/** Makes each of those groups one node, under the group's key. `standIns` gives that for each node within. */
export function fold(
  graph: Graph,
  folded: ReadonlySet<string>,
  noun: string,
): { graph: Graph; standIns: Map<string, string> } {
  const standIns = new Map<string, string>()
  if (folded.size === 0) return { graph, standIns }
  const tops = new Map<string | undefined, Graph['groups'][number]>()
  for (const group of graph.groups) {
    const top = tops.get(group.group) ?? (folded.has(group.key) ? group : undefined)
    if (top) tops.set(group.key, top)
  }

  const sizes = sizesOf(graph)
  const nodes = new Map<string, GraphNode>()
  for (const node of graph.nodes) {
    const top = tops.get(node.group)
    if (!top) {
      nodes.set(node.key, node)
      continue
    }
    standIns.set(node.key, top.key)
    const whole = nodes.get(top.key) ?? {
      ...top,
      kind: 'folded',
      lines: [counted(sizes.get(top.key)!, noun)],
      target: null,
    }
    nodes.set(top.key, {
      ...whole,
      target: whole.target ?? node.target,
      change: node.change ? 'changed' : whole.change,
    })
  }

  const moved = graph.edges
    .map((edge) => ({ ...edge, from: standIns.get(edge.from) ?? edge.from, to: standIns.get(edge.to) ?? edge.to }))
    .filter(({ from, to }) => from !== to || !folded.has(from))
  const edges = [...groupBy(moved, ({ from, to }) => `${from}\n${to}`).values()].map((all): GraphEdge => {
    const [{ from, to, kind, change }] = all
    const agreed = <Name extends 'kind' | 'change'>(name: Name): boolean =>
      all.every((edge) => edge[name] === all[0][name])
    const label = folded.has(from) ? '' : joinLabels(all.map((edge) => edge.label).filter(Boolean))
    return {
      from,
      to,
      label,
      kind: agreed('kind') && (label || kind === 'unwind') ? kind : undefined,
      change: agreed('change') ? change : undefined,
    }
  })
  const groups = graph.groups.filter(({ key }) => !tops.has(key))
  return { graph: { ...graph, nodes: [...nodes.values()], edges, groups }, standIns }
}
