import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { withRoom } from '../../ir/tables'
import { isLocal, type Value } from '../../ir/value'

/**
 * Constants rank 0, and arguments by their position. An instruction ranks above all that is in earlier blocks, by its
 * depth in its own. Blocks must be entered in reverse post-order, and each instruction added after its operands.
 */
export class Ranks {
  /** For each local: its rank, and when it was added, which breaks ties. */
  private table: Int32Array
  private count = 0
  private highest: number
  private base = 0

  constructor(private readonly body: Body) {
    this.table = new Int32Array(body.idLimit * 2)
    for (let argument = 1; argument <= body.argumentCount; argument++) this.table[argument * 2] = argument
    this.highest = body.argumentCount
  }

  enterBlock(): void {
    this.base = this.highest
  }

  add(inst: Value): void {
    const { body } = this
    let rank = this.base
    const count = body.opcode(inst) === Op.Phi ? 0 : body.operandCount(inst)
    for (let position = 0; position < count; position++) rank = Math.max(rank, this.of(body.operand(inst, position)))
    this.table = withRoom(this.table, inst * 2 + 2)
    this.table[inst * 2] = ++rank
    this.table[inst * 2 + 1] = ++this.count
    this.highest = Math.max(this.highest, rank)
  }

  of(value: Value): number {
    return isLocal(value) ? this.table[value * 2] : 0
  }

  /** Lowest first. Constants tie. */
  readonly compare = (a: Value, b: Value): number =>
    this.of(a) - this.of(b) || (isLocal(a) ? this.table[a * 2 + 1] - this.table[b * 2 + 1] : 0)
}
