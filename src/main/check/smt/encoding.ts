/** One side's run in the making. Blocks are encoded one after another, each under the condition that it is reached. */
import type { Attribute } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { layoutOf, type DataLayout, type TypeLayout } from '../../ir/data-layout'
import type { Module } from '../../ir/module'
import type { Type } from '../../ir/types'
import { SymbolicMemory } from './memory'
import { PICK_BITS, unmodelled, type Term, type Terms } from './terms'
import { Width, type Lane, type Lanes, type World } from './world'

/** A call of a function whose body is not looked into. */
export interface CallRecord {
  reach: Term
  /** How many came before it. */
  count: Term
  /** What both calls must have alike: the type, and how the values are passed. */
  shape: string
  /** What it promises of the callee. The target may promise less than the source. */
  promises: ReadonlySet<string>
  /** The callee, and the arguments. */
  values: Lanes
  /** How many writes and accesses came before it. */
  writes: number
  touches: number
  /** Whether it is the lifetime marker of a slot that callees reach. It sees no memory. */
  isMarker: boolean
}

export class Encoding {
  readonly t: Terms
  readonly module: Module
  readonly layout: DataLayout
  readonly memory = new SymbolicMemory(this)
  readonly calls: CallRecord[] = []
  /** Each holds on the runs that have undefined behaviour, that leave the model, or that go past the bound. */
  readonly faults: Term[] = []
  readonly escapes = new Map<string, Term>()
  readonly cuts: Term[] = []
  /** The lanes of arguments that it needs well defined, whatever path it takes. */
  readonly needed = new Set<string>()
  reach: Term
  callCount: Term
  returns: Term
  result: Lanes = []
  /** Of the function, and of each of its parameters. */
  own: readonly Attribute[] = []
  parameters: readonly (readonly Attribute[])[] = []

  constructor(
    readonly world: World,
    readonly body: Body,
    readonly isSource: boolean,
  ) {
    this.t = world.t
    this.module = body.module
    this.layout = layoutOf(body.module)
    this.reach = this.t.true
    this.returns = this.t.false
    this.callCount = this.t.number(Width.Count, 0)
  }

  layoutOf(type: Type): TypeLayout {
    const layout = this.layout.of(type)
    return layout && !layout.scalable ? layout : unmodelled('a type without a fixed size')
  }

  scalarsOf(type: Type): Type[] {
    return this.world.scalarsOf(this.module, type)
  }

  noteCall(call: Pick<CallRecord, 'shape' | 'promises' | 'values' | 'isMarker'>): void {
    const { t, reach, callCount: count, memory } = this
    this.calls.push({ ...call, reach, count, writes: memory.writes.length, touches: memory.touches.length })
    if (!call.isMarker) memory.havoc()
    this.callCount = t.ite(reach, t.plus(count, 1), count)
  }

  /** Undefined behaviour. */
  fault(condition: Term): void {
    this.faults.push(this.t.and(this.reach, condition))
  }

  /** What may be undefined behaviour: the target is blamed for it, and the source is not excused by it. */
  doubt(condition: Term): void {
    if (!this.isSource) this.fault(condition)
  }

  /** Ends the runs on which the condition holds, and leaves them unproved. */
  escape(condition: Term, what: string): void {
    const { t } = this
    this.escapes.set(what, t.or(this.escapes.get(what) ?? t.false, t.and(this.reach, condition)))
    this.reach = t.and(this.reach, t.not(condition))
  }

  plain(value: Term, poison = this.t.false): Lane {
    return { value, poison, tag: this.world.noTag }
  }

  undef(bits: number): Lane {
    return this.plain(
      this.t.choose(bits, { isSource: this.isSource, family: '', state: 'loose', origin: `${bits}`, purpose: 0 }),
    )
  }

  /** Selects one of the values of an input that may be undef; nothing where it cannot be. */
  pick(family: string, ...place: Term[]): Term[] {
    const { world, isSource } = this
    if (world.settled.has(family)) return []
    world.hasOpenInputs = true
    const origin = `${family} ${place.map(({ shape }) => shape).join()}`
    return world.hasUndefInputs
      ? [this.t.choose(PICK_BITS, { isSource, family, state: 'loose', origin, purpose: 0 })]
      : []
  }

  /** One use of a value: each undef in it chooses anew. */
  use(lane: Lane, state: 'loose' | 'fixed' | 'frozen' = 'loose', purpose = 0): Lane {
    const [value, poison, tag] = this.t.renew([lane.value, lane.poison, lane.tag], state, purpose)
    return { value, poison, tag }
  }

  /** Holds if two uses of it can differ. */
  varies(lane: Lane, use: Lane): Term {
    const other = this.use(lane, 'fixed')
    return this.t.or(this.t.differ(use.value, other.value), this.t.differ(use.tag, other.tag))
  }

  /** For a use that is undefined behaviour unless the value is well defined. */
  defined(lane: Lane, when = this.t.true): Lane {
    if (this.t.and(this.reach, when) === this.t.true && /^a\d+_\d+$/.test(lane.value.op)) this.needed.add(lane.value.op)
    const use = this.use(lane, 'fixed')
    this.fault(this.t.and(when, this.t.or(use.poison, this.varies(lane, use))))
    return { ...use, poison: this.t.false }
  }

  select(condition: Term, a: Lane, b: Lane): Lane {
    const { t } = this
    if (a === b) return a
    return {
      value: t.ite(condition, a.value, b.value),
      poison: t.ite(condition, a.poison, b.poison),
      tag: t.ite(condition, a.tag, b.tag),
    }
  }

  poisonIf(lane: Lane, ...conditions: Term[]): Lane {
    return { ...lane, poison: this.t.or(lane.poison, ...conditions) }
  }

  /** The same bits, cut into lanes of another width. */
  recut(lanes: Lanes, bits: number): Lane[] {
    const { t } = this
    const ordered = this.layout.bigEndian ? lanes.toReversed() : lanes
    const from = lanes[0].value.bits
    const whole = t.concat(ordered.map(({ value }) => value))
    const cut = Array.from({ length: whole.bits / bits }, (_, at) => {
      const sources = ordered.slice(Math.floor((at * bits) / from), Math.ceil(((at + 1) * bits) / from))
      return this.plain(t.extract(whole, at * bits, bits), t.or(...sources.map(({ poison }) => poison)))
    })
    return this.layout.bigEndian ? cut.reverse() : cut
  }
}
