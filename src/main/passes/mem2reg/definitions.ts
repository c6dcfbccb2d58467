import type { Dominators } from '../../analysis/dominators'
import { lastAtMost } from '../../ir/tables'
import type { Value } from '../../ir/value'

/** What gives a slot its value: a store; a block, for the phi at its start; or 0 where nothing was stored yet. */
export type Definition = Value

/** Finds the definition of one slot that reaches a block, without a walk up the dominator tree. */
export class Definitions {
  /** From each of these places in the tree up to the next, the definition that holds at the end of a block. */
  private readonly places: number[] = [0]
  private readonly definitions: Definition[] = [0]

  /** `lastStores` is by block; `joins` are the blocks where different definitions may meet. */
  constructor(
    private readonly tree: Dominators,
    lastStores: ReadonlyMap<Value, Value>,
    private readonly joins: ReadonlySet<Value>,
  ) {
    const blocks = [...lastStores.keys()]
    for (const join of joins) if (!lastStores.has(join)) blocks.push(join)
    if (joins.size > 0) blocks.sort((a, b) => tree.place(a) - tree.place(b))
    // For each open subtree: the definition that holds again after it, and where it ends.
    const open: number[] = []
    for (const block of blocks) {
      this.close(open, tree.place(block))
      open.push(this.definitions[this.definitions.length - 1], tree.end(block))
      this.places.push(tree.place(block))
      this.definitions.push(lastStores.get(block) ?? block)
    }
    this.close(open, tree.order.length)
  }

  atStart(block: Value): Definition {
    if (this.joins.has(block)) return block
    const parent = this.tree.parent(block)
    return parent ? this.atEnd(parent) : 0
  }

  atEnd(block: Value): Definition {
    return this.definitions[lastAtMost(this.places, this.tree.place(block))]
  }

  private close(open: number[], place: number): void {
    while (open.length > 0 && open[open.length - 1] <= place) {
      this.places.push(open.pop() as number)
      this.definitions.push(open.pop() as Definition)
    }
  }
}
