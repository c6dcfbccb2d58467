/** Allocas, loads, stores and atomics. */
import type { Body } from '../../ir/body'
import { layoutOf } from '../../ir/data-layout'
import { Flag, Op, Trait, type Ordering } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import type { Checker } from './checker'
import type { Operation } from './operations'
import { checkSized, hasFact, holdsFloats, isUnknown, same, TypeFact } from './types'

const FORBIDDEN_ORDERINGS: Partial<Record<Op, readonly Ordering[]>> = {
  [Op.Load]: ['release', 'acq_rel'],
  [Op.Store]: ['acquire', 'acq_rel'],
  [Op.Fence]: ['unordered', 'monotonic'],
  [Op.CmpXchg]: ['unordered'],
  [Op.AtomicRMW]: ['unordered'],
}

export function checkMemory(check: Checker, body: Body, inst: Value, operation: Operation): void {
  const { opcode, types } = operation
  if (opcode === Op.Alloca) return checkAlloca(check, body, inst, operation)
  if (opcode === Op.Fence) return checkOrdering(check, body, inst, operation)
  const address = types[opcode === Op.Store ? 1 : 0]
  const accessed = opcode === Op.Load ? operation.type : types[opcode === Op.Store ? 0 : 1]
  if (address.kind !== 'pointer') check.error`${operation.name} needs a pointer as its address, not ${address}`
  if (hasFact(check, accessed, TypeFact.Unsized)) return checkSized(check, accessed, `the value of a ${operation.name}`)
  if (opcode <= Op.Store && !body.has(inst, Flag.Atomic)) return
  checkOrdering(check, body, inst, operation)
  if (opcode <= Op.Store && body.alignment(inst) === 0) check.error`an atomic ${operation.name} needs an explicit align`
  if (opcode === Op.CmpXchg && !same(accessed, types[2])) {
    check.error`cmpxchg needs a new value of the compared type ${accessed}, not ${types[2]}`
  }
  if (!isUnknown(accessed)) checkAtomicType(check, body, inst, operation, accessed)
}

function checkAlloca(check: Checker, body: Body, inst: Value, { count, types, values }: Operation): void {
  const type = body.elementType(inst)
  checkSized(check, type, 'what an alloca holds')
  if (type.kind === 'x86_amx') check.error`an alloca cannot hold x86_amx`
  if (hasFact(check, type, TypeFact.NotLocal)) check.error`the target type in ${type} cannot be on the stack`
  if (count > 0 && types[0].kind !== 'integer') check.error`the count of an alloca must be an integer, not ${types[0]}`
  if (!body.has(inst, Flag.SwiftError)) return
  if (type.kind !== 'pointer') check.error`a swifterror alloca must hold a pointer, not ${type}`
  if (count > 0 && check.module.constants.integerOf(values[0]) !== 1n) {
    check.error`a swifterror alloca must hold one value`
  }
  checkSwiftErrorUses(check, body, inst)
}

function checkOrdering(check: Checker, body: Body, inst: Value, operation: Operation): void {
  const atomicity = body.atomicity(inst)
  if (!atomicity) return check.error`an atomic ${operation.name} needs an ordering`
  const { ordering, failureOrdering } = atomicity
  if (FORBIDDEN_ORDERINGS[operation.opcode]?.includes(ordering)) check.error`${operation.name} cannot be ${ordering}`
  if (failureOrdering && ['unordered', 'release', 'acq_rel'].includes(failureOrdering)) {
    check.error`the failure ordering of cmpxchg must be monotonic, acquire or seq_cst, not ${failureOrdering}`
  }
}

function checkAtomicType(check: Checker, body: Body, inst: Value, operation: Operation, type: Type): void {
  const predicate = body.predicate(inst)
  const what = predicate ? `atomicrmw ${predicate}` : `an atomic ${operation.name}`
  const need = atomicNeed(operation.opcode, predicate, type)
  if (need) return check.error`${what} needs ${need}, not ${type}`
  if (type.scalable) return check.error`${what} needs a fixed size, which ${type} does not have`
  const { scalar } = type
  const bits = (scalar.bits || layoutOf(check.module).pointer(scalar.addressSpace).bits) * (type.count || 1)
  if (bits < 8 || !Number.isInteger(Math.log2(bits))) {
    check.error`${what} needs a size that is a power of two, of 8 bits or more, and ${type} has ${bits}`
  }
}

function atomicNeed(opcode: Op, predicate: string, type: Type): string | null {
  const { kind, isFloat } = opcode <= Op.Store ? type.scalar : type
  if (opcode === Op.CmpXchg) return kind === 'integer' || kind === 'pointer' ? null : 'an integer or a pointer'
  if (predicate.startsWith('f')) return holdsFloats(type) ? null : 'a floating-point value'
  if (predicate && predicate !== 'xchg') return kind === 'integer' ? null : 'an integer'
  return kind === 'integer' || kind === 'pointer' || isFloat ? null : 'an integer, a pointer or a floating-point value'
}

export function checkSwiftErrorUses(check: Checker, body: Body, value: Value): void {
  const { offset } = check
  for (const use of body.uses(value)) {
    const user = body.user(use)
    const opcode = body.opcode(user)
    if (opcode === Op.Load || (opcode === Op.Store && body.position(use) === 1)) continue
    const set = body.is(user, Trait.Call) && body.signature(user).paramAttributes.at(body.position(use))
    if (set && check.attributes(set).has('swifterror')) continue
    check.moveTo(body, user)
    check.error`${check.name(value)} is swifterror, so it can only be loaded from, stored to, or passed as swifterror`
  }
  check.offset = offset
}

/** Casts can form a cycle in unreachable code. */
const MAX_CASTS = 16

/** The pointer beneath any casts and inbounds offsets. */
export function stripCasts(body: Body, pointer: Value): Value {
  for (let steps = 0; steps < MAX_CASTS; steps++) {
    const opcode = body.opcode(pointer)
    if (
      opcode !== Op.BitCast &&
      opcode !== Op.AddrSpaceCast &&
      !(opcode === Op.GetElementPtr && body.has(pointer, Flag.InBounds))
    ) {
      break
    }
    pointer = body.operand(pointer, 0)
  }
  return pointer
}
