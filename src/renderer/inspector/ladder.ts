/**
 * An expression tree with one term to a row. An operator's largest operand lies below it and the others to its right,
 * so a chain of any length stays in one column, and n terms never need more than log₂ n + 1 columns.
 */
import type { ExpressionTree } from '../../shared/model/timeline'

export interface Rung {
  /** The column of the first node. Each further node is an operand of the one before. */
  column: number
  nodes: number[]
  /** The columns in which a line passes this row on its way down to an operand. */
  rails: number[]
  /** Where the first node's operator is. */
  parent: 'none' | 'above' | 'left'
}

export function ladderOf(tree: ExpressionTree): Rung[] {
  const operands = tree.map((): number[] => [])
  tree.forEach(({ parent }, node) => parent !== null && operands[parent].push(node))
  const sizes = tree.map(() => 1)
  for (let node = tree.length - 1; node > 0; node--) sizes[tree[node].parent!] += sizes[node]

  const rungs: Rung[] = []
  const waiting: Rung[] = tree.length > 0 ? [{ column: 0, nodes: [0], rails: [], parent: 'none' }] : []
  for (let rung = waiting.pop(); rung; rung = waiting.pop()) {
    rungs.push(rung)
    let { column, rails } = rung
    // The row grows while it is walked.
    for (const node of rung.nodes) {
      if (operands[node].length === 0) break
      const [largest, beside, ...others] = operands[node].toSorted((a, b) => sizes[b] - sizes[a])
      waiting.push({ column, nodes: [largest], rails, parent: 'above' })
      rails = [...rails, column++]
      for (const other of others.reverse()) waiting.push({ column, nodes: [other], rails, parent: 'left' })
      if (beside !== undefined) rung.nodes.push(beside)
    }
  }
  return rungs
}

/** The lines of one row as an SVG path. The row is one unit high, a column one unit wide, and lines run at `inset`. */
export function linesOf({ column, nodes, rails, parent }: Rung, tree: ExpressionTree, inset: number): string {
  const x = (index: number): number => column + index + inset
  const hasOperands = (node: number): boolean => tree[node + 1]?.parent === node
  return [
    ...rails.map((rail) => `M${rail + inset} 0V1`),
    parent === 'above' ? `M${x(0)} 0V.5` : '',
    `M${x(parent === 'left' ? -1 : 0)} .5H${x(nodes.length - 1)}`,
    ...nodes.map((node, index) => (hasOperands(node) ? `M${x(index)} .5V1` : '')),
  ].join('')
}
