/** Terminators, phis and dominance. */
import { counted } from '../../../shared/display/format'
import type { Body } from '../../ir/body'
import { Op, Trait } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'
import { Dominators } from '../dominators'
import { type Checker } from './checker'
import type { Operation } from './operations'
import { isInteger, same } from './types'

/** How many blocks to follow back in search of a definition, before the dominator tree is worth building. */
const SHORT_WALK = 4

/** Follows a walk over a body in order, and checks that each value is defined before its uses. */
export class FlowCheck {
  /** Whether every edge could be read. */
  readonly isKnown: boolean
  private readonly passed: Uint8Array
  private tree: Dominators | null = null
  /** Finding one passes every phi that names the block, and thousands of uses may ask. */
  private readonly onlyPredecessors = new Map<Value, Value>()

  constructor(
    private readonly check: Checker,
    private readonly body: Body,
  ) {
    this.passed = new Uint8Array(body.idLimit)
    this.isKnown = !body.module.damaged || body.blocks().every((block) => hasKnownEdges(body, block))
  }

  pass(inst: Value): void {
    this.passed[inst] = 1
  }

  /** False if the value is not there to be judged. */
  checkUse(user: Value, block: Value, position: number, value: Value): boolean {
    const { body, check } = this
    const opcode = body.opcode(value)
    if (opcode <= Op.Unreadable) {
      if (opcode === Op.None) check.error`operand ${position + 1} is a value that was erased`
      return opcode !== Op.None && opcode !== Op.Missing
    }
    const isPhi = body.opcode(user) === Op.Phi
    const home = body.block(value)
    const from = isPhi ? body.operand(user, position + 1) : block
    if (opcode === Op.Invoke) {
      if (!this.isKnown || this.resultReaches(value, from, isPhi ? block : 0)) return true
      check.error`${check.name(value)} is used where its invoke may not have returned normally`
    } else if (home === from) {
      if (isPhi || this.passed[value] || !this.isKnown || !this.dominators.isReachable(block)) return true
      if (value === user) check.error`${check.name(value)} uses itself, which only a phi may do`
      else check.error`${check.name(value)} is used before it is defined, later in ${check.name(block)}`
    } else if (this.isKnown && !this.dominates(home, from)) {
      check.error`${check.name(value)} does not dominate this use: ${check.name(from)} can be reached without passing its definition in ${check.name(home)}`
    }
    return true
  }

  checkEnds(block: Value): void {
    const { body, check } = this
    const last = body.last(block)
    if (this.isKnown && !body.is(last, Trait.Terminator)) {
      check.moveTo(body, last || block)
      check.error`${check.name(block)} must end with a terminator, such as br or ret`
    }
    if (block !== body.entry) return
    for (let use = body.firstUse(block); use; use = body.nextUse(use)) {
      if (!body.is(body.user(use), Trait.Terminator)) continue
      check.moveTo(body, body.user(use))
      check.error`nothing may branch to ${check.name(block)}: it is the function's first block`
    }
    if (body.name(block) !== 0 && body.isAddressTaken(block)) {
      check.moveTo(body, block)
      check.error`blockaddress cannot name ${check.name(block)}: it is the function's first block`
    }
  }

  private get dominators(): Dominators {
    return (this.tree ??= new Dominators(this.body))
  }

  private onlyPredecessor(block: Value): Value {
    let only = this.onlyPredecessors.get(block)
    if (only === undefined) this.onlyPredecessors.set(block, (only = this.body.onlyPredecessor(block)))
    return only
  }

  private dominates(home: Value, block: Value): boolean {
    const { body } = this
    if (home === body.entry || body.opcode(block) !== Op.Block) return true
    for (let each = block, steps = 0; !this.tree && each && steps < SHORT_WALK; steps++) {
      each = this.onlyPredecessor(each)
      if (each === home) return true
    }
    return this.dominators.dominates(home, block)
  }

  /** An invoke's result exists only past the edge to its normal destination. A phi's use is on an edge too. */
  private resultReaches(invoke: Value, block: Value, phiBlock: Value): boolean {
    const { body } = this
    const home = body.block(invoke)
    const normal = body.operand(invoke, body.operandCount(invoke) - 3)
    if (block === home && phiBlock === normal) return true
    if (this.onlyPredecessor(normal) === home) return block === normal || this.dominates(normal, block)
    const { dominators } = this
    if (!dominators.isReachable(block)) return true
    const entries = body.predecessors(normal).filter((each) => each === home || !dominators.dominates(normal, each))
    return entries.length === 1 && dominators.dominates(normal, block)
  }
}

function hasKnownEdges(body: Body, block: Value): boolean {
  const last = body.last(block)
  return body.is(last, Trait.Terminator) && body.operands(last).every((each) => body.opcode(each) !== Op.Missing)
}

/** The operands of a terminator or a phi. */
export function checkFlowOperands(check: Checker, body: Body, operation: Operation): void {
  const { count, types, values } = operation
  switch (operation.opcode) {
    case Op.Br:
      if (count !== 1 && count !== 3) return check.error`br needs 1 or 3 operands, not ${count}`
      if (count === 3 && !isInteger(types[0], 1)) check.error`the condition of br must be i1, not ${types[0]}`
      return checkTargets(check, body, operation, count === 3 ? 1 : 0, 1)
    case Op.Ret: {
      const expected = body.global.signature?.type.returnType ?? body.module.types.unknown
      const found = count ? types[0] : body.module.types.void
      if (!same(found, expected)) check.error`${body.global} returns ${expected}, not ${found}`
      return
    }
    case Op.Switch:
      checkCases(check, operation)
      return checkTargets(check, body, operation, 1, 2)
    case Op.IndirectBr:
      if (types[0].kind !== 'pointer') check.error`indirectbr needs a pointer, not ${types[0]}`
      return checkTargets(check, body, operation, 1, 1)
    case Op.Phi:
      if (['token', 'void', 'function', 'metadata'].includes(operation.type.kind)) {
        check.error`a phi cannot have type ${operation.type}`
      }
      for (let position = 0; position < count; position += 2) {
        if (same(types[position], operation.type)) continue
        check.error`this phi needs ${operation.type}, and ${check.name(values[position])} is ${types[position]}`
      }
      return checkTargets(check, body, operation, 1, 2)
  }
}

function checkTargets(check: Checker, body: Body, { count, values }: Operation, first: number, step: number): void {
  for (let position = first; position < count; position += step) {
    if (body.opcode(values[position]) !== Op.Block) check.error`expected a block, not ${check.name(values[position])}`
  }
}

function checkCases(check: Checker, { count, types, values }: Operation): void {
  if (types[0].kind !== 'integer') return check.error`switch needs an integer, not ${types[0]}`
  const seen = new Set<Value>()
  for (let position = 2; position < count; position += 2) {
    const value = values[position]
    if (isLocal(value) || check.module.constants.kind(value) !== 'integer' || types[position] !== types[0]) {
      check.error`a case must be a constant of type ${types[0]}, not ${types[position]} ${check.name(value)}`
    } else if (seen.has(value)) check.error`this switch has more than one case for ${check.name(value)}`
    seen.add(value)
  }
}

/** Each phi needs an entry for each edge into its block, and one value for each predecessor. */
export function checkPhis(check: Checker, body: Body, block: Value): void {
  const predecessors = new Map<Value, { edges: number; phi: Value; entries: number; value: Value }>()
  for (const predecessor of body.predecessors(block)) {
    const known = predecessors.get(predecessor)
    if (known) known.edges++
    else predecessors.set(predecessor, { edges: 1, phi: 0, entries: 0, value: 0 })
  }
  for (let phi = body.first(block); body.opcode(phi) === Op.Phi; phi = body.next(phi)) {
    check.moveTo(body, phi)
    const before = check.count
    let readable = true
    for (let position = 0, count = body.operandCount(phi); position < count; position += 2) {
      const value = body.operand(phi, position)
      const from = body.operand(phi, position + 1)
      const edge = predecessors.get(from)
      if (body.opcode(from) !== Op.Block) readable = false
      else if (!edge) {
        check.error`this phi names ${check.name(from)}, which is not a predecessor of ${check.name(block)}`
      } else if (edge.phi !== phi) {
        edge.phi = phi
        edge.entries = 1
        edge.value = value
      } else if (edge.entries++ && differ(body, edge.value, value)) {
        check.error`this phi gives both ${check.name(edge.value)} and ${check.name(value)} for ${check.name(from)}`
      }
    }
    if (!readable || check.count > before) continue
    for (const [from, edge] of predecessors) {
      const entries = edge.phi === phi ? edge.entries : 0
      if (entries === edge.edges) continue
      if (entries === 0) check.error`this phi has no value for the predecessor ${check.name(from)}`
      else {
        check.error`this phi must name ${check.name(from)} ${counted(edge.edges, 'time')}, once for each edge, not ${entries}`
      }
      break
    }
  }
}

/** Constants that are not scalars have several spellings, so only their values could tell them apart. */
function differ(body: Body, a: Value, b: Value): boolean {
  const isPlain = (value: Value): boolean => !body.module.constants.constant(value)?.operands.length
  return a !== b && (isLocal(a) || isLocal(b) || (isPlain(a) && isPlain(b)))
}
