/** What every graph needs to show a step's changes. */

import type { GraphEdge, GraphNode } from '../../../shared/model/graph'
import type { View } from '../view'

/** The view to mark a graph's changes against. Null where none are wanted, or where there was no IR before the step. */
export function earlierView(view: View, wanted: boolean | undefined): View | null {
  if (!wanted || view.at.step === 0) return null
  try {
    return view.before()
  } catch {
    return null
  }
}

/** After the step, a number such as `%5` may name something else. */
export const formerly = (title: string): string => title.replace(/^%\d+$/, 'was $&')

export function asRemoved(node: GraphNode): GraphNode {
  return { ...node, title: formerly(node.title), target: null, hidden: undefined, change: 'removed' }
}

export const pairOf = ({ from, to }: GraphEdge): string => `${from}\n${to}`

/** The edges of both sides of a step, with those that only one side has marked. */
export function mergeEdges(before: GraphEdge[], after: GraphEdge[]): GraphEdge[] {
  const [old, now] = [before, after].map((edges) => new Set(edges.map(pairOf)))
  return [
    ...after.map((edge): GraphEdge => (old.has(pairOf(edge)) ? edge : { ...edge, change: 'added' })),
    ...before.filter((edge) => !now.has(pairOf(edge))).map((edge): GraphEdge => ({ ...edge, change: 'removed' })),
  ]
}
