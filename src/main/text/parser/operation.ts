/** What instructions and constant expressions share: their flags, predicates and result types. */
import { Flag, FLOAT_PREDICATES, INTEGER_PREDICATES, Op, OPCODES, type Flags, type Predicate } from '../../ir/opcodes'
import { gepTarget, indexedType } from '../../ir/result-type'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { typeText } from '../printer/type'
import type { Reader } from './reader'

export interface Typing {
  type(value: Value): Type
}

export function parseFlags(r: Reader, opcode: Op): Flags {
  const allowed = OPCODES[opcode].flags
  let flags = 0
  for (let flag; allowed !== 0 && (flag = r.word.flags & allowed) !== 0; r.next()) {
    if (flags !== 0 && !mayFollow(opcode, flags, flag)) break
    flags |= flag
  }
  return flags
}

/** Most flags come once, and in the order of their bits: `atomic volatile`, but also `nsw nuw`. */
function mayFollow(opcode: Op, flags: Flags, flag: Flags): boolean {
  if (opcode === Op.GetElementPtr || flag & Flag.Fast) return true
  return flag & Flag.Wrap ? (flags & flag) === 0 : flag > flags
}

export function parseComparison(r: Reader, opcode: Op): Predicate {
  return r.expectOneOf<Predicate>(opcode === Op.ICmp ? INTEGER_PREDICATES : FLOAT_PREDICATES)
}

/** The result of a GEP whose operands are on the stack from `base`. */
export function gepType(r: Reader, typing: Typing, source: Type, base: number, offset: number): Type {
  const { types, constants } = r.module
  const pointer = typing.type(r.stack[base])
  if (pointer.scalar.kind !== 'pointer') {
    r.fail(`the base of a getelementptr must be a pointer, but it is ${typeText(r.module, pointer)}`, offset)
  }
  let shape = pointer
  for (let at = base + 1; at < r.top && shape.kind !== 'vector'; at++) shape = typing.type(r.stack[at])
  if (pointer.scalar.subtypes.length === 0) return types.shapedLike(shape, pointer.scalar)

  const target = gepTarget(types, constants, source, Array.from(r.stack.subarray(base + 2, Math.max(r.top, base + 2))))
  if (!target) r.fail(`these indices do not select anything within ${typeText(r.module, source)}`, offset)
  return target.kind === 'unknown'
    ? target
    : types.shapedLike(shape, types.pointerTo(target, pointer.scalar.addressSpace))
}

/** The result of a fixed-arity operation other than a cast, whose operands are on the stack from `base`. */
export function resultType(r: Reader, typing: Typing, opcode: Op, base: number, offset: number): Type {
  const { types } = r.module
  const first = typing.type(r.stack[base])
  switch (opcode) {
    case Op.ICmp:
    case Op.FCmp:
      return types.shapedLike(first, types.i1)
    case Op.Select:
      return typing.type(r.stack[base + 1])
    case Op.ExtractElement:
      return vectorOperand(r, opcode, first, offset).element
    case Op.ShuffleVector: {
      const mask = vectorOperand(r, opcode, typing.type(r.stack[base + 2]), offset)
      return types.shapedLike(mask, vectorOperand(r, opcode, first, offset).element)
    }
    default:
      return first
  }
}

function vectorOperand(r: Reader, opcode: Op, type: Type, offset: number): Type {
  if (type.kind !== 'vector')
    r.fail(`${OPCODES[opcode].name} needs a vector, but has ${typeText(r.module, type)}`, offset)
  return type
}

/** The indices of `extractvalue` or `insertvalue`, and the type that they select. */
export function parseIndices(r: Reader, aggregate: Type): { indices: number[]; selected: Type } {
  const { start } = r
  const indices: number[] = []
  let selected: Type | undefined = aggregate
  while (r.eatOperandComma()) {
    const index = r.unsigned()
    const isOutside: boolean = selected.kind === 'vector' || (selected.kind === 'array' && index >= selected.count)
    selected = isOutside ? undefined : indexedType(r.module.types, selected, [index])
    if (!selected) r.fail(`these indices do not select anything within ${typeText(r.module, aggregate)}`, start)
    indices.push(index)
  }
  if (indices.length === 0) r.expected('an index')
  return { indices, selected }
}
