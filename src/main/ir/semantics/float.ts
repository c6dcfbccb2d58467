/**
 * The meaning of the operations on `float` and `double`, in the default environment. Doubles have more than twice a
 * float's precision, so computing in one and rounding again gives a float's correctly rounded result.
 */
import { doubleBits, doubleFromBits, narrowFromDouble, widenToDouble } from '../float'
import { Flag, Op, type Flags, type Predicate } from '../opcodes'
import type { Type } from '../types'
import { signed, unsigned } from './integer'
import { truth, type Scalar } from './scalar'

const PREFERRED_NAN = 0x7ff8000000000000n

export const isNativeFloat = (type: Type): boolean => type.kind === 'float' || type.kind === 'double'

export function isSubnormal(type: Type, bits: bigint): boolean {
  const magnitude = Math.abs(decode(type, bits))
  return magnitude > 0 && magnitude < (type.kind === 'float' ? 2 ** -126 : 2 ** -1022)
}

export function floatBinary(opcode: Op, flags: Flags, type: Type, a: bigint, b: bigint): Scalar {
  const x = decode(type, a)
  const y = decode(type, b)
  return isRuledOut(flags, x) || isRuledOut(flags, y) ? 'poison' : rounded(flags, type, arithmetic(opcode, x, y))
}

/** Flips the sign bit and nothing else, even of a NaN. */
export function floatNegate(flags: Flags, type: Type, a: bigint): Scalar {
  return isRuledOut(flags, decode(type, a)) ? 'poison' : a ^ (1n << BigInt(type.bits - 1))
}

export function floatCompare(predicate: Predicate, flags: Flags, type: Type, a: bigint, b: bigint): Scalar {
  const x = decode(type, a)
  const y = decode(type, b)
  return isRuledOut(flags, x) || isRuledOut(flags, y) ? 'poison' : truth(holdsFor(predicate, x, y))
}

export function holdsFor(predicate: Predicate, x: number, y: number): boolean {
  if (predicate === 'true' || predicate === 'false') return predicate === 'true'
  if (Number.isNaN(x) || Number.isNaN(y)) return predicate[0] === 'u'
  const relations = x === y ? ['eq', 'ge', 'le'] : x < y ? ['ne', 'lt', 'le'] : ['ne', 'gt', 'ge']
  return predicate === 'ord' || relations.includes(predicate.slice(1))
}

/** A conversion to, from or between floats. */
export function floatCast(opcode: Op, flags: Flags, from: Type, to: Type, a: bigint): Scalar {
  if (opcode === Op.SIToFP) return fromInteger(to, a)
  if (opcode === Op.UIToFP)
    return flags & Flag.NonNegative && a < 0n ? 'poison' : fromInteger(to, unsigned(from.bits, a))
  const x = decode(from, a)
  if (opcode === Op.FPTrunc || opcode === Op.FPExt) return rounded(flags, to, x)
  if (!Number.isFinite(x)) return 'poison'
  const whole = BigInt(Math.trunc(x))
  return (opcode === Op.FPToSI ? signed : unsigned)(to.bits, whole) === whole ? signed(to.bits, whole) : 'poison'
}

function arithmetic(opcode: Op, x: number, y: number): number {
  if (opcode === Op.FAdd) return x + y
  if (opcode === Op.FSub) return x - y
  if (opcode === Op.FMul) return x * y
  return opcode === Op.FDiv ? x / y : x % y
}

function fromInteger(type: Type, integer: bigint): Scalar {
  if (type.kind === 'double') return rounded(0, type, Number(integer))
  // To round only once, the bits that a double cannot hold collapse into one sticky bit.
  const magnitude = integer < 0n ? -integer : integer
  const excess = Math.max(0, magnitude.toString(2).length - 53)
  const kept = (magnitude >> BigInt(excess)) | (unsigned(excess, magnitude) === 0n ? 0n : 1n)
  return rounded(0, type, Number(integer < 0n ? -kept : kept) * 2 ** excess)
}

function isRuledOut(flags: Flags, x: number): boolean {
  return !Number.isFinite(x) && (flags & (Number.isNaN(x) ? Flag.NoNaNs : Flag.NoInfs)) !== 0
}

/** Every NaN comes out as the preferred quiet NaN, which any operation may give. */
function rounded(flags: Flags, type: Type, x: number): Scalar {
  const result = type.kind === 'float' ? Math.fround(x) : x
  if (isRuledOut(flags, result)) return 'poison'
  return narrowFromDouble(type, Number.isNaN(result) ? PREFERRED_NAN : doubleBits(result)) as bigint
}

const decode = (type: Type, bits: bigint): number => doubleFromBits(widenToDouble(type, bits) as bigint)
