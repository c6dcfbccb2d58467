/** Atomic operations, on one thread. */
import { Op } from '../ir/opcodes'
import { signed, unsigned } from '../ir/semantics/integer'
import { truth } from '../ir/semantics/scalar'
import { arithmetic } from './arithmetic'
import { laneWise } from './context'
import { integerOf, Poison, Undef, type Datum, type Known, type Lane, type Pointer } from './datum'
import { extremum, FLOAT_EXTREMA } from './intrinsics/floats'
import type { Machine } from './machine'
import { load, store } from './memory/access'
import { unsupported } from './outcome'
import type { Site } from './site'

/** Each takes the old value and the operand, as unsigned numbers. */
const UNSIGNED: Record<string, (old: bigint, operand: bigint) => bigint> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  and: (a, b) => a & b,
  nand: (a, b) => ~(a & b),
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  umax: (a, b) => (a > b ? a : b),
  umin: (a, b) => (a < b ? a : b),
  uinc_wrap: (a, b) => (a >= b ? 0n : a + 1n),
  udec_wrap: (a, b) => (a === 0n || a > b ? b : a - 1n),
  usub_cond: (a, b) => (a >= b ? a - b : a),
  usub_sat: (a, b) => (a >= b ? a - b : 0n),
}

export function readModifyWrite(
  m: Machine,
  { predicate, type }: Site,
  pointer: Pointer,
  operand: Datum,
  align: number,
): Datum {
  const old = load(m, type, pointer, align)
  const { scalar } = type
  const combine = (lanes: Lane[]): Lane => {
    if (predicate === 'xchg') return lanes[1]
    if (predicate === 'fadd' || predicate === 'fsub') {
      return arithmetic(
        m,
        { opcode: predicate === 'fadd' ? Op.FAdd : Op.FSub, flags: 0, predicate: '', type },
        scalar,
        lanes,
      )
    }
    return m.strictly(lanes, (a, b) => {
      if (scalar.isFloat) return extremum(FLOAT_EXTREMA[predicate], scalar, a, b)
      if (predicate === 'max' || predicate === 'min') return a > b === (predicate === 'max') ? a : b
      return signed(scalar.bits, UNSIGNED[predicate](unsigned(scalar.bits, a), unsigned(scalar.bits, b)))
    })
  }
  store(m, type, pointer, laneWise([old, operand], combine), align)
  return old
}

/** A weak exchange never fails without cause. */
export function compareExchange(
  m: Machine,
  { types }: Site,
  pointer: Pointer,
  [, expected, wanted]: readonly Datum[],
  align: number,
): Datum {
  m.memory.check(pointer, m.layoutOf(types[1]).storeSize, align, 'writes')
  const old = load(m, types[1], pointer, align)
  const same = m.strictly<Known>([old, expected] as Lane[], (a, b) => truth(integerOf(a) === integerOf(b)))
  if (same instanceof Poison) unsupported('cmpxchg that compares poison')
  const succeeds = (same instanceof Undef ? same.value : same) as bigint
  if (succeeds) store(m, types[1], pointer, wanted, align)
  return [old, succeeds]
}
