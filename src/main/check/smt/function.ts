/** Encodes one side: its arguments, its blocks with the loops unrolled, and its result. */
import { Dominators } from '../../analysis/dominators'
import type { Signature } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { gepOfInstruction, gepSteps } from '../../ir/gep'
import { incomingValue } from '../../ir/incoming'
import { Flag, Op, Trait } from '../../ir/opcodes'
import { isConstant, type Value } from '../../ir/value'
import { meaningful, named } from '../attributes'
import { call } from './calls'
import { accessTag, attachedClauses, clausesOf, enforce } from './contract'
import { uninitializedRuns } from './header'
import { allocate, constantLanes } from './objects'
import { operate } from './operations'
import { Encoding } from './encoding'
import { unmodelled, type Term } from './terms'
import { Width, type Lanes, type World } from './world'

/** The runs that wait at the start of a block, with the values of its phis. */
interface Arrival {
  reach: Term
  values: Map<Value, Lanes>
}

const MOST_WORK = 2_000_000

/** With `tracksArguments`, a pointer knows on which argument it is based. */
export function encode(world: World, body: Body, isSource: boolean, tracksArguments: boolean): Encoding {
  const s = new Encoding(world, body, isSource)
  const signature = body.global.signature as Signature
  s.own = meaningful(s.module, signature.functionAttributes)
  s.parameters = signature.paramAttributes.map((set) => meaningful(s.module, set))
  const values = new Map(
    body
      .arguments()
      .map((argument) => [
        argument,
        enforce(s, clausesOf(s.parameters[argument - 1]), inputOf(s, argument, tracksArguments)),
      ]),
  )
  const args = [...values.values()]
  new Walk(s).from({ reach: s.reach, values })
  if (!isSource) s.escapes.set('initializes, where a byte may be written late or never', uninitializedRuns(s, args))
  return s
}

/** The name of a lane of an argument in a formula. */
export const laneName = (argument: Value, lane: number): string => `a${argument}_${lane}`

function inputOf(s: Encoding, argument: Value, tracksArguments: boolean): Lanes {
  const { t, world } = s
  if (tracksArguments && argument >= 2 ** Width.Via) unmodelled('this many arguments')
  return s.scalarsOf(s.body.type(argument)).map((scalar, at) => {
    const name = laneName(argument, at)
    const pick = s.pick(name)
    const value = t.input(name, world.widthOf(scalar), ...pick)
    const lane = s.plain(value, t.input(`${name}_poison`, 0))
    if (scalar.kind !== 'pointer') return lane
    const tag = world.anyTag(name, Width.Object - 2, t.number(Width.Via, tracksArguments ? argument : 0), ...pick)
    return { ...lane, tag: t.ite(t.is(value, 0), world.noTag, tag) }
  })
}

class Walk {
  private readonly body: Body
  private readonly order: Value[]
  private readonly ranks: Map<Value, number>
  private readonly waiting = new Map<Value, Arrival>()
  /** For each block, how often a back edge has led to it since it was last entered from above. */
  private readonly rounds = new Map<Value, number>()
  private readonly ordinals = new Map<string, number>()
  private values = new Map<Value, Lanes>()
  private work = 0

  constructor(private readonly s: Encoding) {
    this.body = s.body
    this.order = new Dominators(s.body).order
    this.ranks = new Map(this.order.map((block, rank) => [block, rank]))
  }

  /** Always takes the first waiting block in reverse post-order, so that paths merge where they can. */
  from(start: Arrival): void {
    const { s, body, waiting } = this
    waiting.set(body.entry, start)
    while (waiting.size > 0) {
      const block = this.order.find((each) => waiting.has(each)) as Value
      const arrival = waiting.get(block) as Arrival
      waiting.delete(block)
      if ((this.work += this.order.length + arrival.values.size) > MOST_WORK) unmodelled('code of this size')
      s.reach = arrival.reach
      this.values = arrival.values
      for (let inst = body.firstAfterPhis(block); inst; inst = body.next(inst)) {
        if (!body.is(inst, Trait.DebugRecord)) this.values.set(inst, this.instruction(inst))
      }
    }
  }

  private use(value: Value): Lanes {
    const { s } = this
    if (isConstant(value)) return constantLanes(s, value)
    return (this.values.get(value) ?? unmodelled('a metadata operand')).map((lane) => s.use(lane))
  }

  private instruction(inst: Value): Lanes {
    const { s, body } = this
    const { t } = s
    const [opcode, type, operands] = [body.opcode(inst), body.type(inst), body.operands(inst)]
    const operand = (position: number): Lanes => this.use(operands[position])
    if (opcode === Op.Call) return call(s, inst, operand)
    const clauses = attachedClauses(s, inst)
    if (clauses.length > 0 && opcode !== Op.Load) unmodelled(`!${clauses[0].name} in this place`)
    if (body.flags(inst) & (Flag.Atomic | Flag.Volatile)) unmodelled('atomic or volatile accesses')
    switch (opcode) {
      case Op.Load:
        return enforce(
          s,
          clauses,
          s.memory.load(type, operand(0)[0], body.alignment(inst) || s.layoutOf(type).align, accessTag(s, inst)),
        )
      case Op.Store: {
        const stored = body.type(operands[0])
        s.memory.store(
          stored,
          operand(1)[0],
          body.alignment(inst) || s.layoutOf(stored).align,
          accessTag(s, inst),
          operand(0),
        )
        return []
      }
      case Op.Alloca:
        return [allocate(s, inst, this.ordinals)]
      case Op.Unreachable:
        s.fault(t.true)
        return []
      case Op.Ret:
        this.leave(operands.length > 0 ? operand(0) : [])
        return []
      case Op.Br:
      case Op.Switch:
        this.branch(inst, operands)
        return []
    }
    if (body.is(inst, Trait.Terminator | Trait.Pad)) unmodelled('exceptions or indirect branches')
    const steps = opcode === Op.GetElementPtr ? gepSteps(s.module, gepOfInstruction(body, inst)) : []
    const indices = opcode === Op.ExtractValue || opcode === Op.InsertValue ? body.indices(inst) : []
    const operation = { ...body.describe(inst), types: operands.map((each) => body.type(each)), steps, indices }
    return operate(
      s,
      operation,
      operands.map((each) => this.use(each)),
    )
  }

  private leave(lanes: Lanes): void {
    const { s } = this
    const { t, world } = s
    const clauses = clausesOf(meaningful(s.module, (this.body.global.signature as Signature).returnAttributes))
    const result = enforce(s, clauses, lanes)
    if (s.own.some(({ name }) => name === 'noreturn')) s.fault(t.true)
    const returned = s.parameters.findIndex((list) => named(list, 'returned'))
    if (returned >= 0 && this.body.type(returned + 1) !== this.body.global.valueType.returnType)
      unmodelled('an argument that is returned as another type')
    for (const [at, old] of (returned < 0 || s.isSource ? [] : this.use(returned + 1)).entries()) {
      const lane = s.use(result[at])
      s.fault(
        t.or(
          t.differ(lane.poison, old.poison),
          t.and(t.not(old.poison), t.or(t.differ(lane.value, old.value), t.differ(lane.tag, old.tag))),
        ),
      )
    }
    for (const lane of result) {
      s.memory.capture(lane)
      if (clauses.some(({ name }) => name.startsWith('dereferenceable')))
        s.fault(world.isLocal(world.objectOf(lane.tag)))
    }
    s.result = result.map((lane, at) => (s.result.length > 0 ? s.select(s.reach, lane, s.result[at]) : lane))
    s.returns = t.or(s.returns, s.reach)
  }

  private branch(inst: Value, operands: readonly Value[]): void {
    const { s, body } = this
    const { t } = s
    const from = body.block(inst)
    if (operands.length === 1) return this.follow(from, operands[0], t.true)
    const { value } = s.defined(this.use(operands[0])[0])
    const conditions = new Map<Value, Term>()
    const add = (to: Value, condition: Term): unknown =>
      conditions.set(to, t.or(conditions.get(to) ?? t.false, condition))
    if (body.opcode(inst) === Op.Br) add(operands[1], t.is(value, 1))
    else
      for (let at = 2; at < operands.length; at += 2)
        add(operands[at + 1], t.equal(value, this.use(operands[at])[0].value))
    add(operands[body.opcode(inst) === Op.Br ? 2 : 1], t.not(t.or(...conditions.values())))
    for (const [to, condition] of conditions) this.follow(from, to, condition)
  }

  private follow(from: Value, to: Value, condition: Term): void {
    const { s, body, ranks } = this
    const reach = s.t.and(s.reach, condition)
    if (reach === s.t.false) return
    const round = (ranks.get(to) as number) <= (ranks.get(from) as number) ? (this.rounds.get(to) ?? 0) + 1 : 0
    if (round > s.world.obligation.bound) return void s.cuts.push(reach)
    this.rounds.set(to, round)
    const values = new Map(this.values)
    const outer = s.reach
    s.reach = reach
    for (const phi of body.phis(to)) {
      if (body.flags(phi) !== 0 || attachedClauses(s, phi).length > 0) unmodelled('a phi with flags')
      values.set(phi, this.use(incomingValue(body, phi, from)))
    }
    s.reach = outer
    const earlier = this.waiting.get(to)
    // A value that only one of the two ways defines does not dominate the block, and is not used from there.
    for (const [local, lanes] of earlier ? values : []) {
      const others = earlier?.values.get(local)
      if (!others) values.delete(local)
      else if (others !== lanes)
        values.set(
          local,
          lanes.map((lane, at) => s.select(reach, lane, others[at])),
        )
    }
    this.waiting.set(to, { reach: s.t.or(reach, earlier?.reach ?? s.t.false), values })
  }
}
