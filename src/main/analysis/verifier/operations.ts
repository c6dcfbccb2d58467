/** The rules that instructions share with constant expressions. */
import { counted } from '../../../shared/display/format'
import { hasTrait, Op, OPCODES, Trait } from '../../ir/opcodes'
import { indexedType } from '../../ir/result-type'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { checkCast } from './casts'
import { type Checker } from './checker'
import {
  checkSized,
  holdsFloats,
  holdsIntegers,
  holdsPointers,
  isInteger,
  isUnknown,
  hasFact,
  same,
  sameShape,
  TypeFact,
} from './types'

/** An instruction or a constant expression. One object is filled anew for each instruction. */
export class Operation {
  opcode = Op.None
  /** The arrays can be longer. */
  count = 0
  readonly values: Value[] = []
  readonly types: Type[] = []
  /** The source type of a GEP. */
  elementType: Type
  indices: readonly number[] = []

  constructor(public type: Type) {
    this.elementType = type
  }

  get name(): string {
    return OPCODES[this.opcode].name
  }
}

/** For an operation that is `Trait.Pure`. */
export function checkOperation(check: Checker, operation: Operation): void {
  const { opcode, types } = operation
  if (opcode === Op.GetElementPtr) return checkGep(check, operation)
  if (hasTrait(opcode, Trait.Cast)) return checkCast(check, opcode, types[0], operation.type)
  switch (opcode) {
    case Op.ICmp:
    case Op.FCmp:
      return checkComparison(check, operation)
    case Op.Select:
      return checkSelect(check, operation)
    case Op.ExtractElement:
    case Op.InsertElement:
      return checkElement(check, operation)
    case Op.ShuffleVector:
      return checkShuffle(check, operation)
    case Op.ExtractValue:
    case Op.InsertValue:
      return checkMember(check, operation)
    default:
      return checkArithmetic(check, operation)
  }
}

export function checkResult(check: Checker, operation: Operation, expected: Type): void {
  if (!same(operation.type, expected)) check.error`this ${operation.name} gives ${expected}, not ${operation.type}`
}

function checkAlike(check: Checker, operation: Operation, a: Type, b: Type): void {
  if (!same(a, b)) check.error`${operation.name} needs operands of one type, not ${a} and ${b}`
}

function checkArithmetic(check: Checker, operation: Operation): void {
  const type = operation.types[0]
  const floats = hasTrait(operation.opcode, Trait.Float)
  if (floats ? !holdsFloats(type) : !holdsIntegers(type)) {
    check.error`${operation.name} needs ${floats ? 'floating-point' : 'integer'} operands, not ${type}`
  }
  checkAlike(check, operation, type, operation.types[operation.count - 1])
  checkResult(check, operation, type)
}

function checkComparison(check: Checker, operation: Operation): void {
  const type = operation.types[0]
  if (operation.opcode === Op.FCmp) {
    if (!holdsFloats(type)) check.error`fcmp needs floating-point operands, not ${type}`
  } else if (!holdsIntegers(type) && !holdsPointers(type)) {
    check.error`icmp needs integer or pointer operands, not ${type}`
  }
  checkAlike(check, operation, type, operation.types[1])
  checkResult(check, operation, check.module.types.shapedLike(type, check.module.types.i1))
}

function checkSelect(check: Checker, operation: Operation): void {
  const [condition, type, other] = operation.types
  if (!isInteger(condition.scalar, 1)) check.error`select needs a condition of i1 or a vector of i1, not ${condition}`
  else if (condition.kind === 'vector' && !sameShape(condition, type)) {
    check.error`a select on ${condition} needs vectors of that length, not ${type}`
  }
  if (type.kind === 'token') check.error`select cannot choose between tokens`
  checkAlike(check, operation, type, other)
  checkResult(check, operation, type)
}

function checkElement(check: Checker, operation: Operation): void {
  const [vector, element] = operation.types
  const index = operation.types[operation.count - 1]
  if (vector.kind !== 'vector') return check.error`${operation.name} needs a vector, not ${vector}`
  if (index.kind !== 'integer') check.error`${operation.name} needs an integer index, not ${index}`
  if (operation.opcode === Op.ExtractElement) return checkResult(check, operation, vector.element)
  if (!same(element, vector.element)) check.error`an element of ${vector} must be ${vector.element}, not ${element}`
  checkResult(check, operation, vector)
}

function checkShuffle(check: Checker, operation: Operation): void {
  const { constants, types } = check.module
  const [vector, other, maskType] = operation.types
  if (vector.kind !== 'vector') return check.error`shufflevector needs vectors, not ${vector}`
  checkAlike(check, operation, vector, other)
  if (maskType.kind !== 'vector' || !isInteger(maskType.element, 32) || maskType.scalable !== vector.scalable) {
    return check.error`the mask must be a ${vector.scalable ? 'scalable' : 'fixed'} vector of i32, not ${maskType}`
  }
  checkResult(check, operation, types.shapedLike(maskType, vector.element))
  const mask = constants.constant(operation.values[2])
  if (!mask || mask.kind === 'expression') {
    return check.error`the mask must be a constant vector, not ${check.name(operation.values[2])}`
  }
  const limit = vector.scalable ? 1 : vector.count * 2
  for (const element of mask.operands) {
    const kind = constants.kind(element)
    const index = constants.integerOf(element) ?? -1n
    if (kind !== 'undef' && kind !== 'poison' && (index < 0n || index >= limit)) {
      return check.error`a mask element must be poison or from 0 to ${limit - 1}, not ${check.name(element)}`
    }
  }
}

function checkMember(check: Checker, operation: Operation): void {
  const [aggregate, inserted] = operation.types
  const member = indexedType(check.module.types, aggregate, operation.indices)
  if (!member) return check.error`the indices ${operation.indices.join(', ')} select nothing within ${aggregate}`
  if (operation.opcode === Op.ExtractValue) return checkResult(check, operation, member)
  if (!same(inserted, member)) check.error`that member of ${aggregate} is ${member}, not ${inserted}`
  checkResult(check, operation, aggregate)
}

function checkGep(check: Checker, operation: Operation): void {
  const { count, types, values, elementType } = operation
  let shape = types[0]
  if (!holdsPointers(shape)) return check.error`getelementptr needs a pointer or a vector of pointers, not ${shape}`
  if (count > 1 || elementType.kind === 'void') checkSized(check, elementType, 'the source type of getelementptr')
  if (elementType.kind === 'struct' && hasFact(check, elementType, TypeFact.Scalable)) {
    return check.error`getelementptr cannot index ${elementType}, a struct of scalable vectors`
  }
  let current = elementType
  for (let position = 1; position < count; position++) {
    const type = types[position]
    if (!holdsIntegers(type)) return check.error`an index of getelementptr must be an integer, not ${type}`
    if (type.kind === 'vector') {
      if (shape.kind !== 'vector') shape = type
      else if (!sameShape(shape, type)) return check.error`the index ${type} must have as many elements as ${shape}`
    }
    if (position === 1 || isUnknown(current)) continue
    const isStruct = current.kind === 'struct'
    const index = isStruct ? check.module.constants.integerOf(values[position]) : 0n
    if (isStruct && (index === null || type.scalar.bits !== 32)) {
      return check.error`an index into ${current} must be an i32 constant, not ${type} ${check.name(values[position])}`
    }
    const member = current.member(Number(index))
    if (!member && !isStruct) return check.error`getelementptr has too many indices: ${current} has no members`
    if (!member) {
      return check.error`index ${index ?? 0} is outside ${current}, which has ${counted(current.subtypes.length, 'field')}`
    }
    current = member
  }
  checkResult(check, operation, check.module.types.shapedLike(shape, types[0].scalar))
}
