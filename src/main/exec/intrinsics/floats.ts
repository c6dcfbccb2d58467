import { Op } from '../../ir/opcodes'
import { signed, unsigned } from '../../ir/semantics/integer'
import { truth } from '../../ir/semantics/scalar'
import { bitLength, compareReals, divideToEven, isZero, negate, realBinary } from '../../ir/semantics/soft-float'
import { realOfInteger, truncateReal, type Real } from '../../ir/semantics/soft-float'
import type { Type } from '../../ir/types'
import { arithmetic } from '../arithmetic'
import { laneWise } from '../context'
import { bitsOfReal, classOf, fromNumber, realOf, toNumber } from '../floats'
import type { Builtin, Builtins } from '../library/call'
import { unsupported } from '../outcome'
import { saturate } from './integers'
import { applyToLanes, eachLane } from './lanes'

/** Rounds the magnitude `whole + rest / unit`. */
type Rounding = (whole: bigint, rest: bigint, unit: bigint, isNegative: boolean) => bigint

const toEven: Rounding = (whole, rest, unit) => divideToEven(whole * unit + rest, unit)
const ROUNDINGS: Record<string, Rounding> = {
  trunc: (whole) => whole,
  floor: (whole, rest, _, isNegative) => (isNegative && rest > 0n ? whole + 1n : whole),
  ceil: (whole, rest, _, isNegative) => (!isNegative && rest > 0n ? whole + 1n : whole),
  round: (whole, rest, unit) => (2n * rest >= unit ? whole + 1n : whole),
  roundeven: toEven,
  rint: toEven,
  nearbyint: toEven,
}

// prettier-ignore
const FROM_MATH = [
  'sqrt', 'cbrt', 'exp', 'expm1', 'log', 'log2', 'log10', 'log1p', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2',
  'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh', 'hypot',
] as const

function roundReal(real: Real, rounding: Rounding): Real {
  if (real.kind !== 'finite' || real.exponent >= 0) return real
  const unit = 1n << BigInt(-real.exponent)
  const significand = rounding(real.significand / unit, real.significand % unit, unit, real.negative)
  return { ...real, significand, exponent: 0 }
}

/** As `atomicrmw` and the reductions name them. */
export const FLOAT_EXTREMA: Record<string, string> = {
  fmax: 'maxnum',
  fmin: 'minnum',
  fmaximum: 'maximum',
  fminimum: 'minimum',
}

/** `minnum`, `maximum`, `minimumnum` and so on. −0 is less than 0. */
export function extremum(name: string, type: Type, a: bigint, b: bigint): bigint {
  const [x, y] = [realOf(type, a), realOf(type, b)]
  const isNaN = [x.kind === 'nan', y.kind === 'nan']
  if (name.endsWith('num') ? isNaN[0] && isNaN[1] : isNaN[0] || isNaN[1]) return fromNumber(type, NaN)
  if (isNaN[0] || isNaN[1]) return isNaN[0] ? b : a
  const order = compareReals(x, y) || Number(y.negative) - Number(x.negative)
  return order < 0 === name.startsWith('min') ? a : b
}

const exactly = (compute: (...reals: Real[]) => Real): Builtin =>
  eachLane((type, operands) => bitsOfReal(type, compute(...operands.map((bits) => realOf(type, bits)))))

const approximately = (compute: (...numbers: number[]) => number): Builtin =>
  eachLane((type, operands, call) => {
    if (type.bits > 64) unsupported(`@${call.link.name} on ${type.kind}`)
    const numbers = operands.map((bits, at) => (call.type(at).scalar.isFloat ? toNumber(type, bits) : Number(bits)))
    return fromNumber(type, compute(...numbers))
  })

/** Unlike JavaScript's, C's gives 1 for a base of 1, and for −1 to an infinite power. */
const power = (x: number, y: number): number => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y)

const toInteger = (rounding: Rounding): Builtin =>
  eachLane((type, [a], { link }) => {
    const real = roundReal(realOf(type, a), rounding)
    // Out of range, any value will do.
    return real.kind === 'finite' ? signed(link.returnType.scalar.bits, truncateReal(real)) : 0n
  })

const saturating = (read: typeof signed): Builtin =>
  eachLane((type, [a], { link }) => {
    const real = realOf(type, a)
    const { bits } = link.returnType.scalar
    const finite = real.kind === 'infinite' ? { ...real, significand: 1n, exponent: bits } : real
    return real.kind === 'nan' ? 0n : saturate(bits, read, truncateReal(finite))
  })

const signBit = (type: Type): bigint => 1n << BigInt(type.bits - 1)
const binade = (real: Real): number =>
  real.kind === 'finite' && !isZero(real) ? real.exponent + bitLength(real.significand) : 0
const scale = (real: Real, by: number): Real => ({
  ...real,
  exponent: real.exponent + Math.min(Math.max(by, -40_000), 40_000),
})

const table = (names: readonly string[], make: (name: string) => Builtin): Builtins =>
  Object.fromEntries(names.map((name) => [name, make(name)]))

const EXTREMA = ['minnum', 'maxnum', 'minimum', 'maximum', 'minimumnum', 'maximumnum']

export const FLOAT_INTRINSICS: Builtins = {
  ...table(Object.keys(ROUNDINGS), (name) => exactly((x) => roundReal(x, ROUNDINGS[name]))),
  ...table(FROM_MATH, (name) => approximately(Math[name as (typeof FROM_MATH)[number]])),
  ...table(EXTREMA, (name) => eachLane((type, [a, b]) => extremum(name, type, a, b))),
  ...table(['lround', 'llround'], () => toInteger(ROUNDINGS.round)),
  ...table(['lrint', 'llrint'], () => toInteger(toEven)),
  pow: approximately(power),
  powi: approximately(power),
  exp2: approximately((x) => 2 ** x),
  exp10: approximately((x) => 10 ** x),
  fabs: eachLane((type, [a]) => a & ~signBit(type)),
  copysign: eachLane((type, [a, b]) => (a & ~signBit(type)) | (b & signBit(type))),
  canonicalize: exactly((x) => x),
  fma: exactly((x, y, z) => realBinary(Op.FAdd, realBinary(Op.FMul, x, y), z)),
  // Either way is right; this is what x86-64 does by default.
  fmuladd: ({ m, args, link: { returnType: type } }) =>
    laneWise(args, ([x, y, z]) => {
      const product = arithmetic(m, { opcode: Op.FMul, flags: 0, predicate: '', type }, type.scalar, [x, y])
      return arithmetic(m, { opcode: Op.FAdd, flags: 0, predicate: '', type }, type.scalar, [product, z])
    }),
  ldexp: eachLane((type, [a, by]) => bitsOfReal(type, scale(realOf(type, a), Number(by)))),
  frexp: (call) => [
    applyToLanes(call, (type, [a]) => bitsOfReal(type, scale(realOf(type, a), -binade(realOf(type, a)))), [
      call.args[0],
    ]),
    applyToLanes(call, (type, [a]) => BigInt(binade(realOf(type, a))), [call.args[0]]),
  ],
  modf: (call) => [
    applyToLanes(call, (type, [a]) => bitsOfReal(type, fractionOf(realOf(type, a))), [call.args[0]]),
    applyToLanes(call, (type, [a]) => bitsOfReal(type, roundReal(realOf(type, a), ROUNDINGS.trunc)), [call.args[0]]),
  ],
  'is.fpclass': eachLane((type, [a, mask]) => truth((classOf(type, a) & Number(mask)) !== 0)),
  'fptosi.sat': saturating(signed),
  'fptoui.sat': saturating(unsigned),
}

function fractionOf(real: Real): Real {
  const rest =
    real.kind === 'infinite' ? realOfInteger(0n) : realBinary(Op.FAdd, real, negate(roundReal(real, ROUNDINGS.trunc)))
  return { ...rest, negative: real.negative }
}
