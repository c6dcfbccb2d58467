import type { Body } from '../ir/body'
import type { Value } from '../ir/value'
import type { Analysis } from './analyses'

/** The dominator tree of the reachable blocks, by the Semi-NCA algorithm, with no recursion. */
export class Dominators {
  /** The reachable blocks in reverse post-order, so each comes after its dominators. */
  readonly order: Value[] = []
  /** By block: its number in the depth-first search, from 1; 0 if it is unreachable. The rest is indexed by number. */
  private readonly numbers: Int32Array
  private readonly blocks: Value[] = [0]
  private readonly parents: number[] = [0]
  private readonly depths: number[]
  /** A subtree is the span from its root's place, of its size. */
  private readonly places: number[]
  private readonly sizes: number[]

  constructor(body: Body) {
    this.numbers = new Int32Array(body.idLimit)
    const predecessors = this.search(body)
    findImmediateDominators(this.parents, predecessors)

    const { parents } = this
    const count = parents.length
    const sizes = (this.sizes = new Array<number>(count).fill(1))
    for (let number = count - 1; number > 1; number--) sizes[parents[number]] += sizes[number]
    this.depths = new Array<number>(count).fill(0)
    this.places = new Array<number>(count).fill(0)
    const nextPlace = new Array<number>(count).fill(0)
    for (const block of this.order) {
      const number = this.numbers[block]
      const parent = parents[number]
      this.depths[number] = this.depths[parent] + 1
      this.places[number] = nextPlace[parent]
      nextPlace[parent] += sizes[number]
      nextPlace[number] = this.places[number] + 1
    }
  }

  isReachable(block: Value): boolean {
    return block < this.numbers.length && this.numbers[block] !== 0
  }

  /** The immediate dominator; 0 for the entry and for an unreachable block. */
  parent(block: Value): Value {
    return this.blocks[this.parents[this.numbers[block]]]
  }

  /** 1 for the entry. */
  depth(block: Value): number {
    return this.depths[this.numbers[block]]
  }

  /** In constant time. A block dominates itself and, as in LLVM, every unreachable block. */
  dominates(dominator: Value, block: Value): boolean {
    if (!this.isReachable(block)) return true
    if (!this.isReachable(dominator)) return false
    const number = this.numbers[dominator]
    const distance = this.places[this.numbers[block]] - this.places[number]
    return distance >= 0 && distance < this.sizes[number]
  }

  /** Where a reachable block stands in `treeOrder`. The blocks that it dominates run from there up to its `end`. */
  place(block: Value): number {
    return this.places[this.numbers[block]]
  }

  end(block: Value): number {
    return this.place(block) + this.sizes[this.numbers[block]]
  }

  /** The reachable blocks in pre-order of the tree: each is followed at once by those that it dominates. */
  treeOrder(): Value[] {
    const order = new Array<Value>(this.order.length).fill(0)
    for (const block of this.order) order[this.places[this.numbers[block]]] = block
    return order
  }

  /** Numbers the blocks depth first, and gives each number's predecessors. */
  private search(body: Body): number[][] {
    const predecessors: number[][] = [[]]
    // Pairs of a block to enter, or the negation of one to leave, and the number of the block that led there.
    const pending = body.entry ? [body.entry, 0] : []
    while (pending.length > 0) {
      const from = pending.pop() as number
      const block = pending.pop() as Value
      if (block < 0) this.order.push(-block)
      else if (this.numbers[block]) predecessors[this.numbers[block]].push(from)
      else {
        const number = (this.numbers[block] = this.blocks.push(block) - 1)
        this.parents.push(from)
        predecessors.push([from])
        pending.push(-block, 0)
        // The last successor is entered first, which leaves the first one earliest in reverse post-order.
        for (const successor of body.successors(block)) pending.push(successor, number)
      }
    }
    this.order.reverse()
    return predecessors
  }
}

/** Turns each number's parent in the search tree into its immediate dominator. */
function findImmediateDominators(parents: number[], predecessors: number[][]): void {
  const semi = parents.map((_, number) => number)
  const lowest = semi.slice()
  const ancestors = parents.slice()
  const path: number[] = []
  for (let number = parents.length - 1; number > 1; number--) {
    for (const predecessor of predecessors[number]) {
      for (let each = predecessor; ancestors[each] > number; each = ancestors[each]) path.push(each)
      for (let each; (each = path.pop());) {
        lowest[each] = Math.min(lowest[each], lowest[ancestors[each]])
        ancestors[each] = ancestors[ancestors[each]]
      }
      semi[number] = Math.min(semi[number], predecessor > number ? lowest[predecessor] : predecessor)
    }
    lowest[number] = semi[number]
  }
  for (let number = 2; number < parents.length; number++) {
    while (parents[number] > semi[number]) parents[number] = parents[parents[number]]
  }
}

export const dominators: Analysis<Dominators> = { compute: (body) => new Dominators(body), flowOnly: true }
