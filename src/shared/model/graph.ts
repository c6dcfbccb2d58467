/** A graph as the engine describes it: what there is, and what the step did to it, but not where anything goes. */

export type Change = 'added' | 'removed' | 'changed'

export interface Graph {
  nodes: GraphNode[]
  /** At most one from any node to any other. */
  edges: GraphEdge[]
  /** Each comes after the one that holds it, and holds a node at some depth. */
  groups: GraphGroup[]
  /** The key of the node to show first, if not the topmost. */
  start?: string
  /** How many nodes were left out to keep the picture readable. */
  omitted: number
}

export type NodeKind =
  | 'argument'
  | 'instruction'
  | 'phi'
  | 'constant'
  | 'global'
  | 'struct'
  | 'array'
  | 'node'
  | 'distinct'
  | 'function'
  | 'declaration'
  | 'entry'
  | 'block'
  | 'exit'
  | 'pad'
  | 'unreachable'
  | 'folded'

export interface GraphNode {
  /** Lasts from step to step. That of a local is its id. */
  key: string
  kind: NodeKind
  title: string
  /** Rows under the title, such as the fields of a struct. A block has none: its rows are those of the diff. */
  lines?: string[]
  /** Its full name, where the title is a short one. */
  hint?: string
  /** What a click selects. */
  target: number | string | null
  /** The name of the function that it defines. */
  opens?: string
  /** How many of the nodes that lead to it, and that it leads to, are not drawn. */
  hidden?: Record<GraphSide, number>
  group?: string
  change?: Change
}

export type GraphSide = 'above' | 'below'

export interface GraphEdge {
  from: string
  to: string
  label: string
  kind?: 'true' | 'false' | 'unwind' | 'phi'
  change?: Change
}

/** A loop, or a block of the use-def graph. */
export interface GraphGroup {
  key: string
  title: string
  group?: string
}

/** One label for edges that run together. */
export const joinLabels = (labels: string[]): string =>
  labels.slice(0, 3).join(', ') + (labels.length > 3 ? `, +${labels.length - 3}` : '')
