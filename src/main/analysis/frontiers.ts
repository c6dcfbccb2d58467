import type { Body } from '../ir/body'
import { Op } from '../ir/opcodes'
import { lastAtMost } from '../ir/tables'
import type { Value } from '../ir/value'
import type { Analysis } from './analyses'
import { dominators, type Dominators } from './dominators'

const NEVER = 2 ** 30

/**
 * Dominance frontiers. Written out they can be quadratic, so they are looked up instead, in time that follows the size
 * of the answer. The frontier of X is the targets of the edges that leave X's subtree for a block no deeper than X.
 * Edges are listed in tree order, so those of a subtree are a span, and a tree of minima finds the shallow ones.
 */
export class Frontiers {
  private readonly targets: Value[] = []
  /** By place in the dominator tree: the first edge from that block or a later one. */
  private readonly firstEdges: number[] = []
  /** By edge: the least depth of a block whose frontier it adds to. */
  private readonly depths: number[] = []
  /** Node N is the least of nodes 2N and 2N + 1; the second half is `depths`. */
  private readonly minima: Int32Array

  constructor(
    body: Body,
    private readonly tree: Dominators,
  ) {
    this.listEdges(body)
    const count = this.depths.length
    const minima = (this.minima = new Int32Array(count * 2))
    minima.set(this.depths, count)
    for (let node = count - 1; node > 0; node--) minima[node] = Math.min(minima[node * 2], minima[node * 2 + 1])
  }

  /** The iterated frontier of some reachable blocks, as far as it lies deeper in the tree than `floor`. */
  iterated(blocks: readonly Value[], floor: number): Set<Value> {
    const { tree } = this
    const frontier = new Set<Value>()
    const pending = blocks.slice()
    const taken: number[] = []
    for (let block, seen = 0; (block = pending.pop());) {
      this.takeEdges(block, taken)
      for (; seen < taken.length; seen++) {
        const target = this.targets[taken[seen]]
        if (frontier.has(target) || tree.depth(target) <= floor) continue
        frontier.add(target)
        pending.push(target)
      }
    }
    for (const edge of taken) this.setDepth(edge, this.depths[edge])
    return frontier
  }

  private listEdges(body: Body): void {
    const { tree } = this
    /** The places of the current block's dominators, from the entry down. */
    const path: number[] = []
    const lastSources = new Map<Value, number>()
    for (const block of tree.treeOrder()) {
      const place = this.firstEdges.push(this.targets.length) - 1
      path.length = tree.depth(block) - 1
      path.push(place)
      const terminator = body.last(block)
      for (let position = body.operandCount(terminator) - 1; position >= 0; position--) {
        const target = body.operand(terminator, position)
        if (body.opcode(target) !== Op.Block || tree.parent(target) === block) continue
        // A block that also dominates an earlier edge to this target finds the target through that edge.
        const sharedDepth = lastAtMost(path, lastSources.get(target) ?? -1) + 1
        lastSources.set(target, place)
        this.targets.push(target)
        this.depths.push(Math.max(tree.depth(target), sharedDepth + 1))
      }
    }
    this.firstEdges.push(this.targets.length)
  }

  /** Moves the edges that make up a block's frontier out of the tree of minima. */
  private takeEdges(block: Value, taken: number[]): void {
    const { tree, firstEdges } = this
    const count = this.targets.length
    const depth = tree.depth(block)
    let low = firstEdges[tree.place(block)] + count
    let high = firstEdges[tree.end(block)] + count
    for (; low < high; low >>= 1, high >>= 1) {
      if (low & 1) this.takeBelow(low++, depth, taken)
      if (high & 1) this.takeBelow(--high, depth, taken)
    }
  }

  private takeBelow(root: number, depth: number, taken: number[]): void {
    const { minima } = this
    const count = this.targets.length
    while (minima[root] <= depth) {
      let node = root
      while (node < count) node = minima[node * 2] <= depth ? node * 2 : node * 2 + 1
      taken.push(node - count)
      this.setDepth(node - count, NEVER)
    }
  }

  private setDepth(edge: number, depth: number): void {
    const { minima } = this
    let node = edge + this.targets.length
    minima[node] = depth
    while ((node >>= 1) > 0) minima[node] = Math.min(minima[node * 2], minima[node * 2 + 1])
  }
}

export const frontiers: Analysis<Frontiers> = {
  compute: (body, analyses) => new Frontiers(body, analyses.get(dominators, body)),
  flowOnly: true,
}
