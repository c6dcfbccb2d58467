/** Floating point in any IEEE format, and in x87's, by exact arithmetic and one rounding to nearest, ties to even. */
import { Op } from '../opcodes'
import type { Type } from '../types'
import { unsigned } from './integer'

/** A finite number is ±`significand` · 2^`exponent`. */
export interface Real {
  kind: 'finite' | 'infinite' | 'nan'
  negative: boolean
  significand: bigint
  exponent: number
}

const PRECISIONS: Partial<Record<Type['kind'], number>> = {
  half: 11,
  bfloat: 8,
  float: 24,
  double: 53,
  x86_fp80: 64,
  fp128: 113,
}

/** More than the widest precision, with room for the bits that decide a rounding. */
const QUOTIENT_BITS = 120

const NOT_A_NUMBER: Real = { kind: 'nan', negative: false, significand: 0n, exponent: 0 }

export const isSoftFloat = (type: Type): boolean => type.kind in PRECISIONS
export const isZero = (x: Real): boolean => x.kind === 'finite' && x.significand === 0n
export const negate = (x: Real): Real => ({ ...x, negative: !x.negative })
export const bitLength = (magnitude: bigint): number => (magnitude === 0n ? 0 : magnitude.toString(2).length)

const infinite = (negative: boolean): Real => ({ ...NOT_A_NUMBER, kind: 'infinite', negative })

export function realOfInteger(integer: bigint, exponent = 0): Real {
  return { kind: 'finite', negative: integer < 0n, significand: integer < 0n ? -integer : integer, exponent }
}

/** `stored` is the number of bits below the exponent: x87 stores the leading one. */
function formatOf(type: Type): { precision: number; stored: number; top: number; lowest: number } {
  const precision = PRECISIONS[type.kind] as number
  const stored = type.kind === 'x86_fp80' ? precision : precision - 1
  const top = 2 ** (type.bits - 1 - stored) - 1
  return { precision, stored, top, lowest: 2 - (top >> 1) - precision }
}

/** Of a NaN, `significand` is the payload with its quiet bit. */
export function decodeReal(type: Type, bits: bigint): Real {
  const { precision, stored, top, lowest } = formatOf(type)
  const negative = bits >> BigInt(type.bits - 1) !== 0n
  const field = Number((bits >> BigInt(stored)) & BigInt(top))
  const fraction = unsigned(precision - 1, bits)
  if (field === top) return fraction === 0n ? infinite(negative) : { ...NOT_A_NUMBER, negative, significand: fraction }
  const significand = field === 0 ? unsigned(stored, bits) : fraction | (1n << BigInt(precision - 1))
  return { kind: 'finite', negative, significand, exponent: lowest + Math.max(field - 1, 0) }
}

/** Every NaN comes out as the preferred quiet NaN. */
export function encodeReal(type: Type, x: Real): bigint {
  const { precision, stored, top, lowest } = formatOf(type)
  const one = 1n << BigInt(precision - 1)
  const assemble = (field: number, significand: bigint): bigint =>
    (x.negative && x.kind !== 'nan' ? 1n << BigInt(type.bits - 1) : 0n) |
    (BigInt(field) << BigInt(stored)) |
    unsigned(stored, significand)
  if (x.kind !== 'finite') return assemble(top, x.kind === 'nan' ? one | (one >> 1n) : one)
  let exponent = Math.max(x.exponent + bitLength(x.significand) - precision, lowest)
  let significand = divideToEven(
    x.significand << BigInt(Math.max(x.exponent - exponent, 0)),
    1n << BigInt(Math.max(exponent - x.exponent, 0)),
  )
  if (significand === 2n * one) [significand, exponent] = [one, exponent + 1]
  const field = significand < one ? 0 : exponent - lowest + 1
  return field >= top ? assemble(top, one) : assemble(field, significand)
}

/** The quotient of two magnitudes, rounded to the nearest integer. */
export function divideToEven(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor
  const twice = (dividend % divisor) * 2n
  return twice > divisor || (twice === divisor && quotient % 2n === 1n) ? quotient + 1n : quotient
}

/** Of a finite number, towards zero. */
export function truncateReal({ negative, significand, exponent }: Real): bigint {
  const magnitude = significand << BigInt(exponent)
  return negative ? -magnitude : magnitude
}

/** The sign of x − y; NaN if they are unordered. */
export function compareReals(x: Real, y: Real): number {
  if (x.kind === 'infinite' && y.kind === 'infinite' && x.negative === y.negative) return 0
  const difference = realBinary(Op.FSub, x, y)
  if (difference.kind === 'nan') return NaN
  return isZero(difference) ? 0 : difference.negative ? -1 : 1
}

/** Exact, but that a quotient ends in a sticky bit. */
export function realBinary(opcode: Op, x: Real, y: Real): Real {
  if (x.kind === 'nan' || y.kind === 'nan') return NOT_A_NUMBER
  if (opcode === Op.FAdd || opcode === Op.FSub) return add(x, opcode === Op.FAdd ? y : negate(y))
  const negative = x.negative !== y.negative
  if (opcode === Op.FMul) {
    if (x.kind === 'infinite' || y.kind === 'infinite')
      return isZero(x) || isZero(y) ? NOT_A_NUMBER : infinite(negative)
    return { ...realOfInteger(x.significand * y.significand, x.exponent + y.exponent), negative }
  }
  if (opcode === Op.FRem) {
    if (x.kind === 'infinite' || isZero(y)) return NOT_A_NUMBER
    if (y.kind === 'infinite') return x
    const [a, b, exponent] = aligned(x, y)
    return { ...realOfInteger(a % b, exponent), negative: x.negative }
  }
  if (x.kind === 'infinite') return y.kind === 'infinite' ? NOT_A_NUMBER : infinite(negative)
  if (y.kind === 'infinite') return { ...realOfInteger(0n), negative }
  if (isZero(y)) return isZero(x) ? NOT_A_NUMBER : infinite(negative)
  const extra = QUOTIENT_BITS + bitLength(y.significand)
  const dividend = x.significand << BigInt(extra)
  const quotient = (dividend / y.significand) | (dividend % y.significand === 0n ? 0n : 1n)
  return { ...realOfInteger(quotient, x.exponent - y.exponent - extra), negative }
}

function add(x: Real, y: Real): Real {
  if (x.kind === 'infinite') return y.kind === 'infinite' && x.negative !== y.negative ? NOT_A_NUMBER : x
  if (y.kind === 'infinite') return y
  const [a, b, exponent] = aligned(x, y)
  return a + b === 0n ? { ...realOfInteger(0n), negative: x.negative && y.negative } : realOfInteger(a + b, exponent)
}

/** Both as integers, times two to one exponent. */
function aligned(x: Real, y: Real): [bigint, bigint, number] {
  const exponent = Math.min(x.exponent, y.exponent)
  const scaled = (real: Real): bigint => truncateReal({ ...real, exponent: real.exponent - exponent })
  return [scaled(x), scaled(y), exponent]
}
