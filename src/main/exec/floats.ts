/** The float operations that the constant folder leaves alone, and floats as JavaScript numbers. */
import { doubleBits, doubleFromBits } from '../ir/float'
import { Flag, Op, type Flags } from '../ir/opcodes'
import type { Operation } from '../ir/semantics/evaluate'
import { holdsFor } from '../ir/semantics/float'
import { signed, unsigned } from '../ir/semantics/integer'
import { truth, type Scalar } from '../ir/semantics/scalar'
import { compareReals, decodeReal, encodeReal, isSoftFloat, isZero, realBinary } from '../ir/semantics/soft-float'
import { realOfInteger, truncateReal, type Real } from '../ir/semantics/soft-float'
import { Type } from '../ir/types'
import type { Context } from './context'
import { mapLanes, type Datum } from './datum'
import { unsupported } from './outcome'

const DOUBLE = Object.assign(new Type(-1, 'double'), { bits: 64 })

export function realOf(type: Type, bits: bigint): Real {
  return isSoftFloat(type) ? decodeReal(type, bits) : unsupported(`arithmetic on ${type.kind}`)
}

export function bitsOfReal(type: Type, real: Real): bigint {
  return isSoftFloat(type) ? encodeReal(type, real) : unsupported(`arithmetic on ${type.kind}`)
}

/** Rounded, if the type is wider than a double. */
export function toNumber(type: Type, bits: bigint): number {
  return doubleFromBits(type.kind === 'double' ? bits : encodeReal(DOUBLE, realOf(type, bits)))
}

export function fromNumber(type: Type, number: number): bigint {
  if (type.kind === 'double' && !Number.isNaN(number)) return doubleBits(number)
  return bitsOfReal(type, decodeReal(DOUBLE, doubleBits(number)))
}

/** The bit of `llvm.is.fpclass` that the value has. */
export function classOf(type: Type, bits: bigint): number {
  const real = realOf(type, bits)
  if (real.kind === 'nan') {
    const quiet = decodeReal(type, encodeReal(type, real)).significand
    return real.significand & quiet ? 2 : 1
  }
  const smallestNormal =
    type.kind === 'x86_fp80' ? 1n << 64n : unsigned(type.bits, infinityOf(type) & -infinityOf(type))
  const isSubnormal = unsigned(type.bits - 1, bits) < smallestNormal
  const rank = real.kind === 'infinite' ? 3 : isZero(real) ? 0 : isSubnormal ? 1 : 2
  return real.negative ? 32 >> rank : 64 << rank
}

const infinityOf = (type: Type): bigint => fromNumber(type, Infinity)

/** The fast-math flag that makes this value poison, or nothing. */
function excludingFlag(flags: Flags, type: Type, bits: bigint): 'nnan' | 'ninf' | '' {
  if (!(flags & (Flag.NoNaNs | Flag.NoInfs)) || !type.isFloat) return ''
  const { kind } = realOf(type, bits)
  return kind === 'nan' && flags & Flag.NoNaNs ? 'nnan' : kind === 'infinite' && flags & Flag.NoInfs ? 'ninf' : ''
}

/** For `phi`, `select` and `call`. */
export function applyFastMath(cx: Context, flags: Flags, type: Type, datum: Datum): Datum {
  if (!(flags & (Flag.NoNaNs | Flag.NoInfs))) return datum
  let scalar = type
  while (scalar.subtypes.length > 0 && scalar.kind !== 'pointer') scalar = scalar.element
  return mapLanes(datum, (lane) => {
    const flag = typeof lane === 'bigint' && excludingFlag(flags, scalar, lane)
    return flag
      ? cx.poison(`${flag} rules out ${flag === 'nnan' ? 'a NaN' : 'an infinity'}, and it met one`, flag)
      : lane
  })
}

/** As `evaluate`, where a type is a float other than `float` and `double`. */
export function evaluateSoftly({ opcode, flags, predicate, type }: Operation, from: Type, operands: bigint[]): Scalar {
  const [a, b] = operands
  const to = type.scalar
  if (operands.some((operand) => excludingFlag(flags, from, operand))) return 'poison'
  const rounded = (real: Real): Scalar => {
    const bits = bitsOfReal(to, real)
    return excludingFlag(flags, to, bits) ? 'poison' : bits
  }
  if (opcode === Op.SIToFP) return rounded(realOfInteger(a))
  if (opcode === Op.UIToFP) {
    return flags & Flag.NonNegative && a < 0n ? 'poison' : rounded(realOfInteger(unsigned(from.bits, a)))
  }
  const x = realOf(from, a)
  if (opcode === Op.FNeg) return a ^ (1n << BigInt(from.bits - 1))
  if (opcode === Op.FPTrunc || opcode === Op.FPExt) return rounded(x)
  if (opcode === Op.FCmp) return truth(holdsFor(predicate, compareReals(x, realOf(from, b)), 0))
  if (opcode !== Op.FPToSI && opcode !== Op.FPToUI) return rounded(realBinary(opcode, x, realOf(from, b)))
  if (x.kind !== 'finite') return 'poison'
  const whole = truncateReal(x)
  return (opcode === Op.FPToSI ? signed : unsigned)(to.bits, whole) === whole ? signed(to.bits, whole) : 'poison'
}
