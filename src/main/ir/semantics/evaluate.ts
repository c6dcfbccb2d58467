import { hasTrait, Op, Trait, type Flags, type Predicate } from '../opcodes'
import type { Type } from '../types'
import { floatBinary, floatCast, floatCompare, floatNegate, isNativeFloat } from './float'
import { integerBinary, integerCast, integerCompare, signed, unsigned } from './integer'
import type { Evaluation, Scalar } from './scalar'

/** What an instruction or a constant expression does to its operands. */
export interface Operation {
  opcode: Op
  flags: Flags
  predicate: Predicate
  /** Of the result. */
  type: Type
}

const isNumber = (type: Type): boolean => type.kind === 'integer' || isNativeFloat(type)

/**
 * One lane of an arithmetic operation, a comparison, a cast or a `select`; `from` is the type of the first operand.
 * Null for any other operation, and for pointers and floats other than `float` and `double`.
 */
export function evaluate(operation: Operation, from: Type, operands: readonly Scalar[]): Evaluation | null {
  const { opcode, flags, predicate } = operation
  const [a, b] = operands
  const source = from.scalar
  const target = operation.type.scalar
  if (!isNumber(source) || !isNumber(target)) return null
  if (opcode === Op.Select) return a === 'poison' ? a : operands[a === 0n ? 2 : 1]
  if (opcode >= Op.Add && opcode <= Op.Xor) return integerBinary(opcode, flags, target.bits, a, b)
  if (opcode < Op.FAdd || opcode > Op.FCmp) return null
  // A bitcast that regroups bits has no lanes to go by.
  if (opcode === Op.BitCast && source.bits !== target.bits) return null
  if (a === 'poison' || b === 'poison') return 'poison'
  if (hasTrait(opcode, Trait.Binary)) return floatBinary(opcode, flags, target, a, b)
  switch (opcode) {
    case Op.FNeg:
      return floatNegate(flags, target, a)
    case Op.ICmp:
      return integerCompare(predicate, flags, source.bits, a, b)
    case Op.FCmp:
      return floatCompare(predicate, flags, source, a, b)
    case Op.BitCast:
      return target.isFloat ? unsigned(target.bits, a) : signed(target.bits, a)
    default:
      if (source.isFloat || target.isFloat) return floatCast(opcode, flags, source, target, a)
      return integerCast(opcode, flags, source.bits, target.bits, a)
  }
}
