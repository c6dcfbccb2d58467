import type { Analysis } from './analyses'
import { dominators } from './dominators'

/**
 * By block: the first block of its strongly connected component, or 0 if it is unreachable. Two blocks have the same
 * one exactly if each can be reached from the other. This is Kosaraju's algorithm.
 */
export const cycles: Analysis<Int32Array> = {
  flowOnly: true,
  compute(body, analyses) {
    const tree = analyses.get(dominators, body)
    const leaders = new Int32Array(body.idLimit)
    for (const leader of tree.order) {
      const pending = [leader]
      for (let block; (block = pending.pop());) {
        if (leaders[block] || !tree.isReachable(block)) continue
        leaders[block] = leader
        for (const predecessor of body.predecessors(block)) pending.push(predecessor)
      }
    }
    return leaders
  },
}
