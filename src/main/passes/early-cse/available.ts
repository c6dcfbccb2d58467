import type { Signature } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { Op, swappedPredicate, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'

const enum Entry {
  Instruction,
  Generation,
  Bucket,
  /** The entry that was first in the bucket before this one. */
  Older,
  Size,
}

/**
 * The instructions whose results are at hand, as a hash table whose entries are taken back newest first. One that reads
 * memory is at hand only in its own generation of memory; any other is entered under generation 0. A store stands for
 * the load that would read it back.
 */
export class Available {
  /** Where the next entry goes. The first is not used, so that 0 ends a chain. */
  top: number = Entry.Size
  private readonly entries: Int32Array
  private readonly buckets: Int32Array
  private readonly shift: number

  constructor(private readonly body: Body) {
    this.shift = Math.clz32(body.idLimit)
    this.buckets = new Int32Array(1 << (32 - this.shift))
    this.entries = new Int32Array(body.idLimit * Entry.Size)
  }

  /** An instruction at hand that gives the same result, or 0. */
  find(inst: Value, generation: number): Value {
    const { entries } = this
    for (let entry = this.buckets[this.bucket(inst, generation)]; entry; entry = entries[entry + Entry.Older]) {
      const other = entries[entry + Entry.Instruction]
      if (entries[entry + Entry.Generation] === generation && areEquivalent(this.body, inst, other)) return other
    }
    return 0
  }

  add(inst: Value, generation: number): void {
    const { entries, top } = this
    const bucket = this.bucket(inst, generation)
    entries[top + Entry.Instruction] = inst
    entries[top + Entry.Generation] = generation
    entries[top + Entry.Bucket] = bucket
    entries[top + Entry.Older] = this.buckets[bucket]
    this.buckets[bucket] = top
    this.top += Entry.Size
  }

  /** Takes back the entries made since `top` had this value. */
  returnTo(top: number): void {
    const { entries } = this
    for (let entry = this.top - Entry.Size; entry >= top; entry -= Entry.Size) {
      this.buckets[entries[entry + Entry.Bucket]] = entries[entry + Entry.Older]
    }
    this.top = top
  }

  private bucket(inst: Value, generation: number): number {
    const { body } = this
    const opcode = body.opcode(inst)
    if (isAccess(opcode)) return mix(mix(generation, 1), pointerOf(body, inst)) >>> this.shift
    let hash = mix(generation, opcode === Op.Phi ? body.block(inst) : opcode)
    if (canSwap(body, inst)) hash = mix(hash, mix(1, body.operand(inst, 0)) + mix(1, body.operand(inst, 1)))
    else for (let at = body.operandCount(inst) - 1; at >= 0; at--) hash = mix(hash, body.operand(inst, at))
    if (opcode === Op.ExtractValue || opcode === Op.InsertValue) hash = body.indices(inst).reduce(mix, hash)
    return hash >>> this.shift
  }
}

function mix(hash: number, part: number): number {
  const product = Math.imul(hash ^ part, 0x9e3779b1)
  return Math.imul(product ^ (product >>> 15), 0x85ebca6b)
}

const isAccess = (opcode: Op): boolean => opcode === Op.Load || opcode === Op.Store
const isComparison = (opcode: Op): boolean => opcode === Op.ICmp || opcode === Op.FCmp
const canSwap = (body: Body, inst: Value): boolean =>
  body.is(inst, Trait.Commutative) || isComparison(body.opcode(inst))

const pointerOf = (body: Body, access: Value): Value => body.operand(access, body.operandCount(access) - 1)

/** What a store writes; any other instruction stands for itself. */
export const resultOf = (body: Body, inst: Value): Value =>
  body.opcode(inst) === Op.Store ? body.operand(inst, 0) : inst

/** Apart from flags and metadata. `b` may have been erased since it was entered. */
export function areEquivalent(body: Body, a: Value, b: Value): boolean {
  const opcode = body.opcode(a)
  if (isAccess(opcode)) {
    if (!isAccess(body.opcode(b)) || pointerOf(body, a) !== pointerOf(body, b)) return false
    return body.type(resultOf(body, a)) === body.type(resultOf(body, b))
  }
  if (body.opcode(b) !== opcode || body.type(a) !== body.type(b)) return false
  if (canSwap(body, a) && body.operand(a, 0) === body.operand(b, 1) && body.operand(a, 1) === body.operand(b, 0)) {
    if (swappedPredicate(body.predicate(a)) === body.predicate(b)) return true
  }
  if (body.operandCount(a) !== body.operandCount(b)) return false
  for (let at = body.operandCount(a) - 1; at >= 0; at--) if (body.operand(a, at) !== body.operand(b, at)) return false
  switch (opcode) {
    case Op.GetElementPtr:
      return body.elementType(a) === body.elementType(b)
    case Op.ExtractValue:
    case Op.InsertValue:
      return sameItems(body.indices(a), body.indices(b))
    case Op.Call:
      return sameSignature(body.signature(a), body.signature(b))
    case Op.Phi:
      return body.block(a) === body.block(b)
    default:
      return body.predicate(a) === body.predicate(b)
  }
}

function sameSignature(a: Signature, b: Signature): boolean {
  const parts = (signature: Signature): unknown[] => [
    signature.type,
    signature.convention,
    signature.functionAttributes,
    signature.returnAttributes,
    ...signature.paramAttributes,
  ]
  return sameItems(parts(a), parts(b))
}

const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index])
