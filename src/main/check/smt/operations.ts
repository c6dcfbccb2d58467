/** The operations that neither touch memory nor branch, for instructions and constant expressions alike. */
import type { GepStep } from '../../ir/gep'
import { Flag, Op, OPCODES, type Flags } from '../../ir/opcodes'
import type { Operation } from '../../ir/semantics/evaluate'
import { isDivision, isShift, signedMinimum } from '../../ir/semantics/integer'
import type { Type } from '../../ir/types'
import type { Encoding } from './encoding'
import { unmodelled, type Term, type Terms } from './terms'
import { Width, Objects, type Lane, type Lanes } from './world'

interface EncodedOperation extends Operation {
  /** Of the operands. */
  types: readonly Type[]
  steps: readonly GepStep[]
  indices: readonly number[]
}

// prettier-ignore
const OPERATORS: Partial<Record<Op, string>> = {
  [Op.Add]: 'bvadd', [Op.Sub]: 'bvsub', [Op.Mul]: 'bvmul', [Op.UDiv]: 'bvudiv', [Op.SDiv]: 'bvsdiv', [Op.URem]: 'bvurem',
  [Op.SRem]: 'bvsrem', [Op.Shl]: 'bvshl', [Op.LShr]: 'bvlshr', [Op.AShr]: 'bvashr', [Op.And]: 'bvand', [Op.Or]: 'bvor',
  [Op.Xor]: 'bvxor',
}

/** A scalar among vectors stands in every lane. */
export function laneWise(operands: readonly Lanes[], apply: (...lanes: Lane[]) => Lane): Lane[] {
  const length = Math.max(...operands.map((lanes) => lanes.length))
  return Array.from({ length }, (_, at) => apply(...operands.map((lanes) => lanes[lanes.length > 1 ? at : 0])))
}

export function operate(s: Encoding, operation: EncodedOperation, operands: readonly Lanes[]): Lanes {
  const { t, world } = s
  const { opcode, flags, type, types } = operation
  const [a, b, c] = operands
  const scalars = s.scalarsOf(type)
  const bits = scalars.length > 0 ? world.widthOf(scalars[0]) : 0
  if (flags & Flag.Fast) unmodelled('fast-math flags')
  if (OPERATORS[opcode]) return laneWise(operands, (x, y) => binary(s, opcode, flags, x, y))
  switch (opcode) {
    case Op.ICmp:
      return laneWise(operands, (x, y) => compare(s, operation, x, y))
    case Op.Trunc:
    case Op.ZExt:
    case Op.SExt:
      return a.map((lane) => resize(s, opcode, flags, lane, bits))
    case Op.FNeg:
      if (type.scalar.kind === 'ppc_fp128') break
      return a.map((lane) => ({ ...lane, value: t.apply('bvxor', lane.value, t.number(bits, signedMinimum(bits))) }))
    case Op.BitCast:
      return type.scalar.kind === 'pointer' ? a : s.recut(a, bits)
    case Op.PtrToInt:
      world.comparesAddresses = true
      for (const lane of a) s.memory.capture(lane)
      return a.map(({ value, poison }) => s.plain(t.resize(value, bits), poison))
    case Op.IntToPtr:
      return a.map(({ value, poison }) => ({
        value: t.resize(value, bits),
        poison,
        tag: t.number(Width.Tag, Objects.Wild),
      }))
    case Op.Select:
      return b.length === 0
        ? b
        : laneWise(operands, (x, y, z) => s.poisonIf(s.select(t.is(x.value, 1), y, z), x.poison))
    case Op.Freeze:
      return a.map((lane, at) => freeze(s, scalars[at], lane))
    case Op.GetElementPtr:
      return laneWise(operands, (base, ...indices) => advance(s, operation, base, indices))
    case Op.ExtractElement: {
      const found = a.reduce((others, lane, at) => s.select(isIndex(t, b[0], at), lane, others))
      return [s.poisonIf(found, isBeyond(t, b[0], a.length))]
    }
    case Op.InsertElement:
      return a.map((lane, at) => s.poisonIf(s.select(isIndex(t, c[0], at), b[0], lane), isBeyond(t, c[0], a.length)))
    case Op.ShuffleVector:
      return c.map(({ value, poison }) =>
        value.constant === null || poison !== t.false
          ? s.poisonIf(a[0], t.true)
          : s.use([...a, ...b][Number(value.constant)]),
      )
    case Op.ExtractValue: {
      const start = startOf(s, types[0], operation.indices)
      return a.slice(start, start + scalars.length)
    }
    case Op.InsertValue:
      return a.toSpliced(startOf(s, type, operation.indices), b.length, ...b)
  }
  return unmodelled(`the instruction ${OPCODES[opcode].name}`)
}

/** Whether `bvadd`, `bvsub` or `bvmul` wraps. */
export function overflows(t: Terms, op: string, a: Term, b: Term, isSigned: boolean): Term {
  if (op === 'bvmul' ? b.constant === 1n && b.bits > 1 : b.constant === 0n) return t.false
  const wide = (term: Term): Term => t.resize(term, op === 'bvmul' ? 2 * a.bits : a.bits + 1, isSigned)
  return t.differ(t.apply(op, wide(a), wide(b)), wide(t.apply(op, a, b)))
}

export function binary(s: Encoding, opcode: Op, flags: Flags, x: Lane, y: Lane): Lane {
  const { t } = s
  const op = OPERATORS[opcode] as string
  const [a, b] = [x.value, y.value]
  const value = t.apply(op, a, b)
  const poisons = [x.poison, y.poison]
  const losesBits = (back: string): Term => t.differ(t.apply(back, value, b), a)
  if (isDivision(opcode)) {
    const isSigned = opcode === Op.SDiv || opcode === Op.SRem
    const wraps = t.and(t.is(b, -1), t.or(x.poison, t.is(a, signedMinimum(a.bits))))
    s.fault(t.or(y.poison, t.is(b, 0), isSigned ? wraps : t.false))
    if (flags & Flag.Exact) poisons.push(t.not(t.is(t.apply(isSigned ? 'bvsrem' : 'bvurem', a, b), 0)))
  } else if (isShift(opcode)) {
    poisons.push(t.apply('bvule', t.number(a.bits, a.bits), b))
    if (flags & Flag.Exact) poisons.push(losesBits('bvshl'))
    if (flags & Flag.Nuw) poisons.push(losesBits('bvlshr'))
    if (flags & Flag.Nsw) poisons.push(losesBits('bvashr'))
  } else {
    if (flags & Flag.Nuw) poisons.push(overflows(t, op, a, b, false))
    if (flags & Flag.Nsw) poisons.push(overflows(t, op, a, b, true))
    if (flags & Flag.Disjoint) poisons.push(t.not(t.is(t.apply('bvand', a, b), 0)))
  }
  return s.plain(value, t.or(...poisons))
}

export function holds(t: Terms, predicate: string, a: Term, b: Term): Term {
  if (predicate === 'eq' || predicate === 'ne') return predicate === 'eq' ? t.equal(a, b) : t.differ(a, b)
  const op = `bv${predicate[0]}l${predicate[2]}`
  return predicate[1] === 'l' ? t.apply(op, a, b) : t.apply(op, b, a)
}

export const isNegative = (t: Terms, a: Term): Term => t.apply('bvslt', a, t.number(a.bits, 0))

function compare(s: Encoding, { predicate, flags, types }: EncodedOperation, x: Lane, y: Lane): Lane {
  const { t } = s
  if (types[0].scalar.kind === 'pointer') {
    s.world.comparesAddresses = true
    for (const lane of [x, y]) s.memory.capture(lane)
  }
  const differInSign = flags & Flag.SameSign ? t.differ(isNegative(t, x.value), isNegative(t, y.value)) : t.false
  return s.plain(t.bit(holds(t, predicate, x.value, y.value)), t.or(x.poison, y.poison, differInSign))
}

function resize(s: Encoding, opcode: Op, flags: Flags, { value, poison }: Lane, bits: number): Lane {
  const { t } = s
  const result = t.resize(value, bits, opcode === Op.SExt)
  const changes = (flag: Flag): Term =>
    flags & flag ? t.differ(t.resize(result, value.bits, flag === Flag.Nsw), value) : t.false
  return s.plain(
    result,
    t.or(poison, changes(Flag.Nuw), changes(Flag.Nsw), flags & Flag.NonNegative ? isNegative(t, value) : t.false),
  )
}

function freeze(s: Encoding, type: Type, lane: Lane): Lane {
  const { t } = s
  const use = s.use(lane, 'frozen')
  if (use.poison === t.false) return use
  const any = s.use(s.undef(s.world.widthOf(type)), 'frozen')
  return { ...s.select(use.poison, any, use), poison: t.false }
}

function advance(s: Encoding, { flags, steps }: EncodedOperation, base: Lane, indices: Lanes): Lane {
  const { t, world } = s
  const bits = world.pointerBits
  const object = world.objectOf(base.tag)
  const isOutside = (address: Term): Term =>
    t.apply('bvult', world.sizeOf(object), t.apply('bvsub', address, world.baseOf(object)))
  const poisons = [base.poison, ...indices.map(({ poison }) => poison)]
  const outside = [isOutside(base.value)]
  const moves: Term[] = []
  let address = base.value
  let total = t.number(bits, 0)
  steps.forEach(({ container, stride, offset, scalable }, at) => {
    if (scalable || (container === 'struct' ? offset : stride) === null)
      unmodelled('getelementptr over a type without a fixed size')
    const given = container === 'struct' ? t.number(bits, offset ?? 0) : indices[at].value
    const index = t.resize(given, bits, true)
    const scale = t.number(bits, container === 'struct' ? 1 : (stride ?? 0))
    const step = t.apply('bvmul', index, scale)
    const next = t.apply('bvadd', address, step)
    const isCut = (isSigned: boolean): Term =>
      given.bits > bits ? t.differ(t.resize(index, given.bits, isSigned), given) : t.false
    if (flags & (Flag.InBounds | Flag.Nusw)) {
      const wraps = t.ite(isNegative(t, step), t.apply('bvult', address, next), t.apply('bvult', next, address))
      poisons.push(isCut(true), overflows(t, 'bvmul', index, scale, true), overflows(t, 'bvadd', step, total, true))
      if (step.constant !== 0n) poisons.push(wraps)
    }
    if (flags & Flag.Nuw)
      poisons.push(
        isCut(false),
        overflows(t, 'bvmul', index, scale, false),
        overflows(t, 'bvadd', address, step, false),
      )
    total = t.apply('bvadd', step, total)
    moves.push(t.not(t.is(step, 0)))
    outside.push(isOutside((address = next)))
  })
  if (flags & Flag.InBounds) {
    s.escape(
      t.is(world.objectOf(s.use(base, 'fixed').tag), Objects.Wild),
      'inbounds on a pointer that was made from an integer',
    )
    poisons.push(t.and(t.or(...moves), t.or(...outside)))
  }
  return { value: address, poison: t.or(...poisons), tag: base.tag }
}

const isIndex = (t: Terms, { value }: Lane, at: number): Term => (at < 2 ** value.bits ? t.is(value, at) : t.false)

const isBeyond = (t: Terms, { value, poison }: Lane, count: number): Term =>
  t.or(poison, count < 2 ** value.bits ? t.apply('bvule', t.number(value.bits, count), value) : t.false)

/** The first lane of a member of an aggregate. */
function startOf(s: Encoding, aggregate: Type, indices: readonly number[]): number {
  let [type, start] = [aggregate, 0]
  for (const index of indices) {
    for (let at = 0; at < index; at++) start += s.scalarsOf(type.member(at) as Type).length
    type = type.member(index) as Type
  }
  return start
}
