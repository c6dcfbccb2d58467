/** The meaning of the integer operations, at any width. Operands and results are sign-extended from their width. */
import { Flag, Op, type Flags, type Predicate } from '../opcodes'
import { truth, type Evaluation, type Scalar } from './scalar'

export const signed = (bits: number, integer: bigint): bigint => BigInt.asIntN(bits, integer)
export const unsigned = (bits: number, integer: bigint): bigint => BigInt.asUintN(bits, integer)
export const signedMinimum = (bits: number): bigint => -1n << BigInt(bits - 1)

export const isDivision = (opcode: Op): boolean => opcode >= Op.UDiv && opcode <= Op.SRem
export const isShift = (opcode: Op): boolean => opcode >= Op.Shl && opcode <= Op.AShr

export function integerBinary(opcode: Op, flags: Flags, bits: number, a: Scalar, b: Scalar): Evaluation {
  if (isDivision(opcode)) return divide(opcode, flags, bits, a, b)
  if (a === 'poison' || b === 'poison') return 'poison'
  if (isShift(opcode)) return shift(opcode, flags, bits, a, unsigned(bits, b))
  switch (opcode) {
    case Op.Add:
      return wrap(flags, bits, a + b, unsigned(bits, a) + unsigned(bits, b))
    case Op.Sub:
      return wrap(flags, bits, a - b, unsigned(bits, a) - unsigned(bits, b))
    case Op.Mul:
      return wrap(flags, bits, a * b, unsigned(bits, a) * unsigned(bits, b))
    case Op.And:
      return a & b
    case Op.Or:
      return flags & Flag.Disjoint && (a & b) !== 0n ? 'poison' : a | b
    default:
      return a ^ b
  }
}

export function integerCompare(predicate: Predicate, flags: Flags, bits: number, a: bigint, b: bigint): Scalar {
  if (flags & Flag.SameSign && (a ^ b) < 0n) return 'poison'
  if (a === b) return truth(predicate === 'eq' || predicate.endsWith('ge') || predicate.endsWith('le'))
  if (predicate === 'eq' || predicate === 'ne') return truth(predicate === 'ne')
  const isLess = predicate[0] === 's' ? a < b : unsigned(bits, a) < unsigned(bits, b)
  return truth(isLess === (predicate[1] === 'l'))
}

/** `trunc`, `zext` or `sext`. */
export function integerCast(opcode: Op, flags: Flags, from: number, to: number, a: bigint): Scalar {
  if (opcode === Op.Trunc) return wrap(flags, to, a, unsigned(from, a))
  if (opcode === Op.SExt) return a
  return flags & Flag.NonNegative && a < 0n ? 'poison' : unsigned(from, a)
}

/** Takes the exact result under each reading of the operands. */
function wrap(flags: Flags, bits: number, asSigned: bigint, asUnsigned: bigint): Scalar {
  const result = signed(bits, asSigned)
  if (flags & Flag.Nsw && result !== asSigned) return 'poison'
  return flags & Flag.Nuw && unsigned(bits, asUnsigned) !== asUnsigned ? 'poison' : result
}

function shift(opcode: Op, flags: Flags, bits: number, a: bigint, amount: bigint): Scalar {
  if (amount >= bits) return 'poison'
  if (opcode === Op.Shl) return wrap(flags, bits, a << amount, unsigned(bits, a) << amount)
  if (flags & Flag.Exact && unsigned(Number(amount), a) !== 0n) return 'poison'
  return opcode === Op.AShr ? a >> amount : signed(bits, unsigned(bits, a) >> amount)
}

function divide(opcode: Op, flags: Flags, bits: number, a: Scalar, b: Scalar): Evaluation {
  const isSigned = opcode === Op.SDiv || opcode === Op.SRem
  if (b === 'poison' || b === 0n) return 'undefined behaviour'
  // A poison dividend may stand for the one value that overflows.
  if (isSigned && b === -1n && (a === 'poison' || a === signedMinimum(bits))) return 'undefined behaviour'
  if (a === 'poison') return 'poison'
  const dividend = isSigned ? a : unsigned(bits, a)
  const divisor = isSigned ? b : unsigned(bits, b)
  if (opcode === Op.URem || opcode === Op.SRem) return signed(bits, dividend % divisor)
  return flags & Flag.Exact && dividend % divisor !== 0n ? 'poison' : signed(bits, dividend / divisor)
}
