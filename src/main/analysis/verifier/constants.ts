import type { Constant } from '../../ir/constants'
import type { Global } from '../../ir/global'
import { indexOf, type Value } from '../../ir/value'
import type { Checker } from './checker'
import { checkOperation, Operation } from './operations'
import { isInteger, isUnknown, same } from './types'

const TARGETS_WITH_ZERO = /^(spirv\.(?!(Signed)?Image$)|aarch64\.svcount$|riscv\.vector\.tuple$)/

/** Checks a constant and its parts, unless it was found valid before. The parser limits how deep they nest. */
export function checkConstant(check: Checker, value: Value): void {
  if (check.validConstants.get(indexOf(value))) return
  const before = check.count
  const constant = check.module.constants.constant(value)
  if (constant) {
    for (const operand of constant.operands) checkConstant(check, operand)
    if (check.count === before) checkOwnRules(check, constant)
  }
  if (check.count === before) check.validConstants.set(indexOf(value), 1)
}

function checkOwnRules(check: Checker, constant: Constant): void {
  const { kind, type, operands } = constant
  if (kind === 'expression') checkExpression(check, constant)
  else if (kind === 'aggregate' && type.name !== 0 && !type.missing) checkFields(check, constant)
  else if (kind === 'ptrauth') checkSignedPointer(check, constant)
  else if (kind === 'dso_local_equivalent') {
    const target = check.module.global(operands[0])
    if (target && target.kind !== 'missing' && !target.unreadable && target.valueType.kind !== 'function') {
      check.error`dso_local_equivalent needs a function, and ${target} is not one`
    }
  } else if (kind === 'zeroinitializer' && type.kind === 'target') {
    if (!TARGETS_WITH_ZERO.test(check.module.atoms.nameText(type.name))) check.error`${type} has no zero value`
  }
}

function checkExpression(check: Checker, constant: Constant): void {
  const operation = new Operation(constant.type)
  operation.opcode = constant.opcode
  operation.elementType = constant.elementType ?? constant.type
  operation.indices = constant.indices
  for (const operand of constant.operands) {
    operation.values.push(operand)
    operation.count = operation.types.push(check.module.typeOf(operand))
  }
  if (!operation.types.some(isUnknown)) checkOperation(check, operation)
}

/** The parser cannot check a constant that comes before the definition of its struct. */
function checkFields(check: Checker, { type, operands }: Constant): void {
  const fits = (operand: Value, index: number): boolean => same(check.module.typeOf(operand), type.subtypes[index])
  if (operands.length !== type.subtypes.length || !operands.every(fits)) {
    check.error`this constant does not have the fields of ${type}`
  }
}

function checkSignedPointer(check: Checker, { operands }: Constant): void {
  const roles = ['pointer', 'key', 'discriminator', 'address discriminator', 'deactivation symbol']
  operands.forEach((operand, position) => {
    const type = check.module.typeOf(operand)
    const bits = [0, 32, 64][position]
    const valid = bits
      ? isInteger(type, bits) && check.module.constants.kind(operand) === 'integer'
      : type.kind === 'pointer'
    if (!valid) {
      check.error`the ${roles[position]} of ptrauth must be ${bits ? `an i${bits} number` : 'a pointer'}, not ${type} ${check.name(operand)}`
    }
  })
}

/** The global beneath any casts and offsets. */
export function baseGlobal({ module }: Checker, value: Value): Global | null {
  let constant = module.constants.constant(value)
  for (; constant?.kind === 'expression'; constant = module.constants.constant(value)) value = constant.operands[0]
  return module.global(value)
}
