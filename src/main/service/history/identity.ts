import type { Body } from '../../ir/body'
import type { Value } from '../../ir/value'
import type { Ids } from '../../store/ids'

/** Gives the locals of a body their lasting ids. In the input as first parsed, a local is its own id. */
export class Identity {
  static readonly OWN = new Identity(new Int32Array(0), 0)

  private constructor(
    private readonly table: Int32Array,
    /** The id of the first local that is made after the table. */
    private readonly firstFresh: number,
  ) {}

  /** For a body just parsed from a stored text. */
  static restore(body: Body, ids: Ids): Identity {
    const table = new Int32Array(body.idLimit)
    for (const argument of body.arguments()) table[argument] = argument
    localsInOrder(body).forEach((local, index) => (table[local] = ids.order[index]))
    return new Identity(table, ids.limit)
  }

  idOf(local: Value): number {
    return local < this.table.length ? this.table[local] : this.firstFresh + local - this.table.length
  }

  /** 0 where it has none. */
  localOf(body: Body, id: number): Value {
    const local = id >= this.firstFresh ? id - this.firstFresh + this.table.length : id && this.table.indexOf(id)
    return local > 0 && local < body.idLimit && body.opcode(local) ? local : 0
  }

  ids(body: Body): Ids {
    const order = localsInOrder(body)
    if (this !== Identity.OWN) order.forEach((local, index) => (order[index] = this.idOf(local)))
    return { limit: this.idOf(body.idLimit), argumentCount: body.argumentCount, order }
  }
}

/** Each block, and then its instructions. */
function localsInOrder(body: Body): Value[] {
  const locals: Value[] = []
  for (let block = body.entry; block; block = body.next(block)) {
    locals.push(block)
    for (let inst = body.first(block); inst; inst = body.next(inst)) locals.push(inst)
  }
  return locals
}
