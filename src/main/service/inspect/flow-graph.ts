import type { FlowQuery } from '../../../shared/api/graphs'
import {
  joinLabels,
  type Graph,
  type GraphEdge,
  type GraphGroup,
  type GraphNode,
  type NodeKind,
} from '../../../shared/model/graph'
import { Analyses } from '../../analysis/analyses'
import { dominators, type Dominators } from '../../analysis/dominators'
import { loops, type Loop } from '../../analysis/loops'
import type { Body } from '../../ir/body'
import { Flag, Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { View } from '../view'
import { asRemoved, earlierView, mergeEdges } from './marking'
import { Namer } from './subject'

/** Of a larger function, the blocks nearest to the entry are drawn. */
const MOST_BLOCKS = 10_000

export function flowGraph(view: View, query: FlowQuery): Graph {
  const graph = graphOf(view, query)
  const earlier = graph.omitted > 0 ? null : earlierView(view, query.changes)
  const old = earlier && graphOf(earlier, query)
  return old?.omitted === 0 ? withChanges(old, graph) : graph
}

function graphOf(view: View, query: FlowQuery): Graph {
  const { body } = view
  const namer = new Namer(view)
  const analyses = new Analyses()
  const tree = analyses.get(dominators, body)
  const all = [...tree.order, ...body.blocks().filter((block) => !tree.isReachable(block))]
  const blocks = new Set(all.slice(0, MOST_BLOCKS))
  const keyOf = (block: Value): string => String(view.idOf(block))
  const loopKey = (loop: Loop | null | undefined): string | undefined =>
    loop ? `loop ${keyOf(loop.entries[0])}` : undefined
  const nest = query.dominators ? null : analyses.get(loops, body)

  const nodes = [...blocks].map((block): GraphNode => {
    const [key, target, group] = [keyOf(block), view.idOf(block), loopKey(nest?.innermost.get(block))]
    return { key, kind: kindOf(body, tree, block), title: namer.value(block), target, ...(group && { group }) }
  })
  const edges = [...blocks].flatMap((block): GraphEdge[] => {
    if (query.dominators)
      return tree.parent(block) ? [{ from: keyOf(tree.parent(block)), to: keyOf(block), label: '' }] : []
    return [...branchesOf(namer, block)]
      .filter(([to]) => blocks.has(to))
      .map(([to, labels]) => {
        const label = joinLabels(labels)
        const kind = EDGE_KINDS.get(label)
        return { from: keyOf(block), to: keyOf(to), label, ...(kind && { kind }) }
      })
  })
  const drawnLoops = (nest?.all ?? []).filter(({ entries }) => entries.some((entry) => blocks.has(entry)))
  const groups = drawnLoops.map((loop): GraphGroup => {
    const title = `${loop.entries.length > 1 ? 'irreducible loop' : 'loop'} ${joinLabels(loop.entries.map((entry) => namer.value(entry)))}`
    return { key: loopKey(loop)!, title, group: loopKey(loop.parent) }
  })
  return { nodes, edges, groups, omitted: all.length - blocks.size }
}

const EDGE_KINDS = new Map<string, GraphEdge['kind']>([
  ['T', 'true'],
  ['F', 'false'],
  ['unwind', 'unwind'],
])

function kindOf(body: Body, tree: Dominators, block: Value): NodeKind {
  if (block === body.entry) return 'entry'
  if (!tree.isReachable(block)) return 'unreachable'
  if (body.is(body.firstAfterPhis(block), Trait.Pad)) return 'pad'
  return body.successors(block).length === 0 ? 'exit' : 'block'
}

/** Each successor, with the labels of the branches to it. */
function branchesOf(namer: Namer, block: Value): Map<Value, string[]> {
  const { body } = namer.view
  const terminator = body.last(block)
  const successors = body.successors(block)
  const labelOf = (index: number): string => {
    const isLast = index === successors.length - 1
    switch (body.opcode(terminator)) {
      case Op.Br:
        return successors.length === 1 ? '' : 'TF'[index]
      case Op.Switch:
        return index === 0 ? 'default' : namer.value(body.operand(terminator, 2 * index))
      case Op.Invoke:
        return isLast ? 'unwind' : ''
      case Op.CallBr:
        return index === 0 ? '' : 'indirect'
      case Op.CatchSwitch:
        return isLast && body.has(terminator, Flag.Unwinds) ? 'unwind' : 'catch'
      case Op.CleanupRet:
        return 'unwind'
      default:
        return ''
    }
  }
  const branches = new Map<Value, string[]>()
  successors.forEach((successor, index) => {
    if (!branches.has(successor)) branches.set(successor, [])
    const label = labelOf(index)
    if (label) branches.get(successor)!.push(label)
  })
  return branches
}

/** A block that is gone stays in the innermost of its loops that is left. The page marks the lines that changed. */
function withChanges(old: Graph, graph: Graph): Graph {
  const [before, after] = [old, graph].map(({ nodes }) => new Set(nodes.map(({ key }) => key)))
  const homes = new Map<string | undefined, string | undefined>(graph.groups.map(({ key }) => [key, key]))
  for (const { key, group } of old.groups) if (!homes.has(key)) homes.set(key, homes.get(group))
  const removed = old.nodes
    .filter(({ key }) => !after.has(key))
    .map((node): GraphNode => ({ ...asRemoved(node), group: homes.get(node.group) }))
  const nodes = graph.nodes.map((node): GraphNode => (before.has(node.key) ? node : { ...node, change: 'added' }))
  return { ...graph, nodes: [...nodes, ...removed], edges: mergeEdges(old.edges, graph.edges) }
}
