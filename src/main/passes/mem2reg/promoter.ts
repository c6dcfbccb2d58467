import type { Analyses } from '../../analysis/analyses'
import { dominators, type Dominators } from '../../analysis/dominators'
import { frontiers } from '../../analysis/frontiers'
import type { Body } from '../../ir/body'
import { derivedName, type Editor } from '../../ir/editor'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { Definitions, type Definition } from './definitions'
import type { SlotUses } from './slot-uses'
import { describeVariables } from './variables'

const NO_JOINS: ReadonlySet<Value> = new Set()
const NO_PHIS: readonly Value[] = []

/** Promotes the slots of one function, each in time that follows its own accesses and phis. */
export class Promoter {
  /** Every phi made so far. */
  readonly phis: Value[] = []
  private readonly body: Body
  private readonly tree: Dominators
  /** By instruction: its place when blocks are in dominator-tree order, from 1; 0 if it is unreachable. */
  private readonly positions: Int32Array
  /** For the slot at hand. By load: the definition that it reads. By block: the phi made there. */
  private readonly links: Int32Array
  /** By block that has new phis. A block can get thousands, and then both are slow to find afresh. */
  private readonly predecessors = new Map<Value, readonly Value[]>()
  private readonly lastPhis = new Map<Value, Value>()

  constructor(
    private readonly edit: Editor,
    private readonly analyses: Analyses,
  ) {
    const body = (this.body = edit.body)
    this.tree = analyses.get(dominators, body)
    this.links = new Int32Array(body.idLimit)
    const positions = (this.positions = new Int32Array(body.idLimit))
    let position = 0
    for (const block of this.tree.treeOrder()) {
      for (let inst = body.first(block); inst; inst = body.next(inst)) positions[inst] = ++position
    }
  }

  promote(slot: Value, { accesses, markers }: SlotUses): void {
    const { body, edit, positions } = this
    edit.rewrite({ rule: 'promote', subject: slot, reason: 'the slot is only loaded and stored, always as a whole' })
    accesses.sort((a, b) => positions[a] - positions[b])
    const phis = this.linkLoads(slot, accesses)
    describeVariables(edit, slot, accesses, phis, this.placeAfterPhis)
    // In this order, a load that is stored back is replaced before any load reads that store.
    for (const access of accesses) {
      if (body.opcode(access) === Op.Load) edit.replace(access, this.valueOf(slot, this.links[access]))
    }
    for (const access of accesses) if (body.opcode(access) === Op.Store) edit.erase(access)
    for (const marker of markers) edit.erase(marker)
    edit.erase(slot)
  }

  /** Links each load to its definition, and gives the phis that this took. A load that never runs keeps link 0. */
  private linkLoads(slot: Value, accesses: readonly Value[]): readonly Value[] {
    const { body, tree, links, positions } = this
    let first = 0
    let store = 0
    let storeCount = 0
    const exposed: Value[] = []
    for (const access of accesses) {
      if (positions[access] === 0) continue
      first ||= access
      if (body.opcode(access) === Op.Store) {
        store = access
        storeCount++
      } else if (store && body.block(store) === body.block(access)) links[access] = store
      else exposed.push(access)
    }
    if (exposed.length === 0) return NO_PHIS

    // Most slots start with a store that dominates every other access. No phi is needed at that store or above it.
    const last = accesses[accesses.length - 1]
    const top = body.opcode(first) === Op.Store && tree.dominates(body.block(first), body.block(last)) ? first : 0
    if (top && storeCount === 1) {
      for (const load of exposed) links[load] = top
      return NO_PHIS
    }
    const definitions = this.findDefinitions(accesses, top && body.block(top))
    const joins = new Set<Value>()
    for (const load of exposed) {
      const definition = (links[load] = definitions.atStart(body.block(load)))
      if (body.opcode(definition) === Op.Block) joins.add(definition)
    }
    return joins.size > 0 ? this.insertPhis(slot, joins, definitions) : NO_PHIS
  }

  private findDefinitions(accesses: readonly Value[], top: Value): Definitions {
    const { body, tree } = this
    const lastStores = new Map<Value, Value>()
    for (const access of accesses) {
      if (body.opcode(access) === Op.Store && this.positions[access]) lastStores.set(body.block(access), access)
    }
    const blocks = [...lastStores.keys()].slice(top ? 1 : 0)
    const floor = top ? tree.depth(top) : 0
    const joins = blocks.length > 0 ? this.analyses.get(frontiers, body).iterated(blocks, floor) : NO_JOINS
    return new Definitions(tree, lastStores, joins)
  }

  /** Gives a phi to each of `joins`, which loads read, and to each join that those phis read in turn. */
  private insertPhis(slot: Value, joins: Set<Value>, definitions: Definitions): Value[] {
    const { body, edit, tree, links } = this
    const plans: { block: Value; incoming: Value[] }[] = []
    for (const block of joins) {
      const incoming: Value[] = []
      for (const from of this.predecessorsOf(block)) {
        const definition = tree.isReachable(from) ? definitions.atEnd(from) : 0
        if (body.opcode(definition) === Op.Block) joins.add(definition)
        incoming.push(definition, from)
      }
      links[block] = 0
      plans.push({ block, incoming })
    }
    plans.sort((a, b) => tree.place(a.block) - tree.place(b.block))

    const type = body.elementType(slot)
    const stem = derivedName(body, slot, '.')
    const phis = plans.map(({ block, incoming }, version) => {
      const operands = incoming.map((each, position) => (position % 2 ? each : this.valueOf(slot, each)))
      const phi = { opcode: Op.Phi, type, operands, location: 0 }
      return (links[block] = edit.insert(body.first(block), phi, stem && stem + version))
    })
    // A phi that reads a later one was made with a gap there.
    phis.forEach((phi, index) => {
      const { incoming } = plans[index]
      for (let position = 0; position < incoming.length; position += 2) {
        if (body.operand(phi, position) === 0) edit.setOperand(phi, position, links[incoming[position]])
      }
      this.phis.push(phi)
    })
    return phis
  }

  private predecessorsOf(block: Value): readonly Value[] {
    let predecessors = this.predecessors.get(block)
    if (!predecessors) this.predecessors.set(block, (predecessors = this.body.predecessors(block).reverse()))
    return predecessors
  }

  /** 0 in a block with a `catchswitch`, which has no room for anything else. */
  private readonly placeAfterPhis = (block: Value): Value => {
    const { body } = this
    let lastPhi = this.lastPhis.get(block)
    if (!lastPhi) this.lastPhis.set(block, (lastPhi = body.previous(body.firstAfterPhis(block))))
    const first = body.next(lastPhi)
    return body.is(first, Trait.Pad) ? body.next(first) : first
  }

  private valueOf(slot: Value, definition: Definition): Value {
    const { body } = this
    if (definition === 0) return body.module.constants.undef(body.elementType(slot))
    return body.opcode(definition) === Op.Store ? body.operand(definition, 0) : this.links[definition]
  }
}
