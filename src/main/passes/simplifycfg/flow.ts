import type { Body } from '../../ir/body'
import type { Editor } from '../../ir/editor'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { removeIncoming } from '../phis'

/** The blocks of a function while its edges change, and which of them to look at again. */
export class Flow {
  readonly body: Body
  /**
   * By block: its place in a reverse post-order, from 1; 0 if it was unreachable. No rule adds a block, and each keeps
   * an edge from a lower rank to every block that it knows to be reachable.
   */
  private readonly ranks: Int32Array
  private readonly isTouched: Uint8Array
  private touched: Value[] = []

  constructor(
    readonly edit: Editor,
    order: readonly Value[],
  ) {
    this.body = edit.body
    this.ranks = new Int32Array(edit.body.idLimit)
    this.isTouched = new Uint8Array(edit.body.idLimit)
    for (let rank = 1; rank <= order.length; rank++) this.ranks[order[rank - 1]] = rank
  }

  readonly touch = (block: Value): void => {
    if (this.isTouched[block] || !this.ranks[block]) return
    this.isTouched[block] = 1
    this.touched.push(block)
  }

  /** The blocks touched since the last call, in reverse post-order. */
  takeTouched(): Value[] {
    const blocks = this.touched.sort((a, b) => this.ranks[a] - this.ranks[b])
    for (const block of blocks) this.isTouched[block] = 0
    this.touched = []
    return blocks
  }

  isBackEdge(from: Value, to: Value): boolean {
    return this.ranks[from] >= this.ranks[to]
  }

  /** A block that only back edges enter is unreachable, unless it is in a loop with several entries. */
  isEnteredForwards(block: Value): boolean {
    const { body } = this
    for (let use = body.firstUse(block); use; use = body.nextUse(use)) {
      const user = body.user(use)
      if (body.is(user, Trait.Terminator) && !this.isBackEdge(body.block(user), block)) return true
    }
    return block === body.entry
  }

  /** Tells a block that one of its edges from `from` is going. */
  dropEdge(from: Value, target: Value): void {
    removeIncoming(this.edit, from, target)
    this.touch(target)
  }

  /** Where a block ends in a plain jump, its target; else 0. */
  jumpTarget(block: Value): Value {
    const { body } = this
    const last = body.last(block)
    return body.opcode(last) === Op.Br && body.operandCount(last) === 1 ? body.operand(last, 0) : 0
  }
}
