import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { Expression, Simplification } from './expression'

export function simplifyGep(body: Body, gep: Value): Simplification | null {
  const base = body.operand(gep, 0)
  if (body.type(base) !== body.type(gep)) return null
  for (let position = body.operandCount(gep) - 1; position > 0; position--) {
    if (body.module.constants.integerOf(body.operand(gep, position)) !== 0n) return null
  }
  return { value: base, rule: 'identity', reason: 'every index is 0' }
}

export function simplifyNullTest(body: Body, { predicate, type, operands }: Expression): Simplification | null {
  if (predicate !== 'eq' && predicate !== 'ne') return null
  const { constants } = body.module
  const [a, b] = operands
  const tested = constants.kind(b) === 'null' ? a : constants.kind(a) === 'null' ? b : 0
  if (!isNeverNull(body, tested)) return null
  const value = constants.integer(type, predicate === 'ne' ? 1 : 0)
  return { value, rule: 'identity', reason: 'the address of a stack slot, variable or function is never null' }
}

function isNeverNull(body: Body, pointer: Value): boolean {
  const { module } = body
  const global = module.global(pointer)
  // An attachment may be `!absolute_symbol`, which can put a declaration at address 0.
  const isObject = global
    ? (global.kind === 'variable' || global.kind === 'function') &&
      global.linkage !== 'extern_weak' &&
      !(global.isDeclaration && global.attachments)
    : body.opcode(pointer) === Op.Alloca
  if (!isObject || body.type(pointer).addressSpace !== 0) return false
  const { signature } = body.global
  return signature !== null && !module.attributes.has(signature.functionAttributes, 'null_pointer_is_valid')
}
