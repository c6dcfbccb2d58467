import type { Body } from '../ir/body'
import { alignTo, layoutOf } from '../ir/data-layout'
import { constantOffset, gepOfInstruction } from '../ir/gep'
import { Op } from '../ir/opcodes'
import type { Value } from '../ir/value'
import type { Analysis } from './analyses'

/** Sizes and offsets are in bytes. */
export interface StackSlot {
  alloca: Value
  /** How many values of its type it holds. */
  count: number
  offset: number
  size: number
  align: number
}

export interface StackFrame {
  size: number
  /** By `alloca`, in order. */
  slots: ReadonlyMap<Value, StackSlot>
}

/** The fixed-size allocas of the entry block, each at the next offset that keeps its alignment. */
export const stackFrame: Analysis<StackFrame> = {
  flowOnly: false,
  compute(body) {
    const { module } = body
    const slots = new Map<Value, StackSlot>()
    let end = 0
    for (let alloca = body.first(body.entry); alloca; alloca = body.next(alloca)) {
      if (body.opcode(alloca) !== Op.Alloca) continue
      const layout = layoutOf(module).of(body.elementType(alloca))
      const count = elementCount(body, alloca)
      if (!layout || layout.scalable || count === null) continue
      const align = body.alignment(alloca) || layout.preferredAlign
      const slot = { alloca, count, offset: alignTo(end, align), size: layout.size * count, align }
      if (!Number.isSafeInteger(slot.offset + slot.size)) continue
      slots.set(alloca, slot)
      end = slot.offset + slot.size
    }
    return { size: end, slots }
  },
}

/** How many values of its type an `alloca` holds; null where that is not a constant. */
export function elementCount(body: Body, alloca: Value): number | null {
  if (body.operandCount(alloca) === 0) return 1
  const operand = body.operand(alloca, 0)
  const count = body.module.constants.integerOf(operand)
  return count === null ? null : Number(BigInt.asUintN(body.type(operand).bits, count))
}

export interface SlotPointer {
  alloca: Value
  /** In bytes; null where it is not a constant. */
  offset: bigint | null
}

/** For every `alloca`, and every pointer made from one by GEPs and casts: which slot it refers to, and where. */
export const slotPointers: Analysis<ReadonlyMap<Value, SlotPointer>> = {
  flowOnly: false,
  compute(body) {
    const pointers = new Map<Value, SlotPointer>()
    for (let alloca = 1; alloca < body.idLimit; alloca++) {
      if (body.opcode(alloca) === Op.Alloca) pointers.set(alloca, { alloca, offset: 0n })
    }
    for (const [pointer, known] of pointers) {
      for (let use = body.firstUse(pointer); use; use = body.nextUse(use)) {
        const user = body.user(use)
        const opcode = body.opcode(user)
        if (opcode === Op.BitCast || opcode === Op.AddrSpaceCast) pointers.set(user, known)
        if (opcode !== Op.GetElementPtr || body.position(use) !== 0) continue
        const step = known.offset === null ? null : constantOffset(body.module, gepOfInstruction(body, user))
        pointers.set(user, { alloca: known.alloca, offset: step === null ? null : step + (known.offset ?? 0n) })
      }
    }
    return pointers
  },
}
