/** Scalars and vectors as strings of bits, each of which may be poison or undef: for `bitcast` and for memory. */
import { unsigned } from '../ir/semantics/integer'
import type { Type } from '../ir/types'
import type { Context } from './context'
import { integerOf, isList, Poison, Undef, type Datum, type Lane, type Trail } from './datum'

export interface Bits {
  value: bigint
  poison: bigint
  undef: bigint
  /** Of the poison, if there is any, and else of the undef. */
  trail: Trail | null
}

export function toBits(cx: Context, type: Type, datum: Datum): Bits {
  const width = cx.width(type.scalar)
  const lanes = (isList(datum) ? datum : [datum]) as Lane[]
  const bits: Bits = { value: 0n, poison: 0n, undef: 0n, trail: null }
  lanes.forEach((lane, index) => {
    const placed = (integer: bigint): bigint => unsigned(width, integer) << shiftOf(cx, index, lanes.length, width)
    if (lane instanceof Poison) {
      bits.poison |= placed(-1n)
      bits.trail = lane.trail
    } else if (lane instanceof Undef) {
      bits.value |= placed(integerOf(lane.value))
      bits.undef |= placed(integerOf(lane.value) ^ integerOf(lane.other))
      bits.trail ??= lane.trail
    } else bits.value |= placed(integerOf(lane))
  })
  return bits
}

export function fromBits(cx: Context, type: Type, { value, poison, undef, trail }: Bits): Datum {
  const { scalar } = type
  const width = cx.width(scalar)
  const lane = (shift: bigint): Lane => {
    const chosen = cx.fromBits(scalar, value >> shift)
    if (!trail) return chosen
    if (unsigned(width, poison >> shift) !== 0n) return new Poison(trail)
    if (unsigned(width, undef >> shift) === 0n) return chosen
    return new Undef(chosen, cx.fromBits(scalar, (value ^ undef) >> shift), trail)
  }
  if (type.kind !== 'vector') return lane(0n)
  return Array.from({ length: type.count }, (_, index) => lane(shiftOf(cx, index, type.count, width)))
}

function shiftOf(cx: Context, index: number, count: number, width: number): bigint {
  return BigInt((cx.layout.bigEndian ? count - 1 - index : index) * width)
}
