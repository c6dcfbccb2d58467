import type { Link } from './geometry'

export function successors(count: number, links: Link[]): number[][] {
  const next = Array.from({ length: count }, (): number[] => [])
  for (const { from, to } of links) next[from].push(to)
  return next
}

export const reversed = ({ from, to }: Link): Link => ({ from: to, to: from })

/** Depth first from each root in turn. Gives the nodes that each root was the first to reach. */
export function forest(next: number[][], order: 'pre' | 'post', roots: Iterable<number> = next.keys()): number[][] {
  const followed = new Int32Array(next.length).fill(-1)
  const trees: number[][] = []
  for (const root of roots) {
    if (followed[root] >= 0) continue
    const tree = order === 'pre' ? [root] : []
    const path = [root]
    followed[root] = 0
    while (path.length > 0) {
      const node = path[path.length - 1]
      if (followed[node] === next[node].length) {
        if (order === 'post') tree.push(node)
        path.pop()
        continue
      }
      const child = next[node][followed[node]++]
      if (followed[child] >= 0) continue
      followed[child] = 0
      path.push(child)
      if (order === 'pre') tree.push(child)
    }
    trees.push(tree)
  }
  return trees
}

/** For each node, the index of the group that holds it. */
export function groupOf(count: number, groups: number[][]): Int32Array {
  const indices = new Int32Array(count)
  groups.forEach((group, index) => group.forEach((node) => (indices[node] = index)))
  return indices
}

/** Which links to turn round so that no cycle is left. Each cycle is entered at its earliest node. */
export function backLinks(count: number, links: Link[]): boolean[] {
  const byFinish = forest(successors(count, links), 'post').flat().reverse()
  const component = groupOf(count, forest(successors(count, links.map(reversed)), 'pre', byFinish))
  const isCyclic = ({ from, to }: Link): boolean => component[from] === component[to]

  const finish = new Int32Array(count)
  const postOrder = forest(successors(count, links.filter(isCyclic)), 'post').flat()
  postOrder.forEach((node, index) => (finish[node] = index))
  return links.map((link) => isCyclic(link) && finish[link.to] >= finish[link.from])
}
