import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import type { Operation } from '../../ir/semantics/evaluate'
import type { Value } from '../../ir/value'

/** An operation with its operands. It need not exist as an instruction. */
export interface Expression extends Operation {
  operands: readonly Value[]
}

export function expressionOf(body: Body, inst: Value): Expression {
  return {
    opcode: body.opcode(inst),
    flags: body.flags(inst),
    predicate: body.predicate(inst),
    type: body.type(inst),
    operands: body.operands(inst),
  }
}

export function binaryExpression(body: Body, opcode: Op, a: Value, b: Value): Expression {
  return { opcode, flags: 0, predicate: '', type: body.type(a), operands: [a, b] }
}

/** An existing value or a constant that can stand for an expression, and why. */
export interface Simplification {
  value: Value
  rule: keyof typeof SIMPLIFICATIONS
  reason: string
  bindings?: Readonly<Record<string, Value>>
}

export const SIMPLIFICATIONS = {
  'fold-constants': 'An operation on constants becomes its result',
  poison: 'An operation that must give poison, or is undefined, becomes poison',
  undef: 'An undef operand takes the value that makes the result simplest',
  identity: 'An algebraic identity gives a constant or a value that already exists',
  phi: 'A phi that can only give one value becomes that value',
  freeze: 'A freeze of a value that is neither undef nor poison becomes that value',
  member: 'An element or field that is read back becomes the value that was put there',
}

/** The X of `0 − X`; 0 for any other value. */
export function negatedValue(body: Body, value: Value): Value {
  const isNegation = body.opcode(value) === Op.Sub && body.module.constants.integerOf(body.operand(value, 0)) === 0n
  return isNegation ? body.operand(value, 1) : 0
}
