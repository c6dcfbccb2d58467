import { appendTo } from '../../../shared/group-by'
import type { Analyses, Analysis } from '../../analysis/analyses'
import { slotPointers, stackFrame, type StackSlot } from '../../analysis/stack-slots'
import type { Body } from '../../ir/body'
import { alignTo, layoutOf } from '../../ir/data-layout'
import { intrinsicName, isLifetimeMarker, markedPointer } from '../../ir/intrinsics'
import { Flag, Op, OPCODES, Trait } from '../../ir/opcodes'
import type { Use } from '../../ir/rows'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'

export interface Member {
  alloca: Value
  /** Where its slice starts, in elements. */
  start: number
  /** Its lifetime markers, also those reached through GEPs and casts. */
  markers: readonly Value[]
}

/** The arrays of one element type and one address space. */
export interface Group {
  element: Type
  elementSize: number
  addressSpace: number
  /** In elements. */
  length: number
  align: number
  members: Member[]
}

export interface MergePlan {
  groups: Group[]
  /** By stack array that stays: why. */
  reasons: Map<Value, string>
}

export const mergePlan: Analysis<MergePlan> = { compute, flowOnly: false }

function compute(body: Body, analyses: Analyses): MergePlan {
  const reasons = new Map<Value, string>()
  const candidates = new Map<string, StackSlot[]>()
  for (let alloca = body.first(body.entry); alloca; alloca = body.next(alloca)) {
    if (!isStackArray(body, alloca)) continue
    const slot = analyses.get(stackFrame, body).slots.get(alloca)
    const reason = slot ? obstacle(body, alloca) : 'its size is not a known constant'
    if (reason) reasons.set(alloca, reason)
    else if (slot)
      appendTo(candidates, `${body.elementType(alloca).element.id} ${body.type(alloca).addressSpace}`, slot)
  }

  const groups: Group[] = []
  let markers: Map<Value, Value[]> | undefined
  for (const slots of candidates.values()) {
    const group = slots.length > 1 ? arrange(body, slots, (markers ??= markersBySlot(body, analyses))) : ALONE
    if (typeof group !== 'string') groups.push(group)
    else for (const { alloca } of slots) reasons.set(alloca, group)
  }
  return { groups, reasons }
}

const ALONE = 'no other stack array of its element type can be merged'

export function isStackArray(body: Body, inst: Value): boolean {
  return body.opcode(inst) === Op.Alloca && body.elementType(inst).kind === 'array'
}

function obstacle(body: Body, alloca: Value): string | null {
  if (body.has(alloca, Flag.InAlloca)) return 'it is marked inalloca'
  if (body.has(alloca, Flag.SwiftError)) return 'it is marked swifterror'
  for (let use = body.firstUse(alloca); use; use = body.nextUse(use)) {
    const reason = obstacleOfUse(body, use)
    if (reason) return reason
  }
  return null
}

/** These take an `alloca` itself, or answer by the size of the whole object. */
const NEEDS_OWN_SLOT = /^llvm\.(gcroot|localescape|stackprotector|objectsize|coro\.|x86\.seh\.)/

function obstacleOfUse(body: Body, use: Use): string | null {
  const user = body.user(use)
  const opcode = body.opcode(user)
  if (opcode === Op.GetElementPtr || opcode === Op.BitCast || opcode === Op.Load) return null
  if (opcode === Op.Store) return body.position(use) === 0 ? 'its address is stored' : null
  if (!body.is(user, Trait.Call)) return `its address is used by ${OPCODES[opcode].name}`
  if (body.position(use) >= body.signature(user).paramAttributes.length) return 'a call uses it, and not as an argument'
  const name = intrinsicName(body, user)
  return NEEDS_OWN_SLOT.test(name) ? `${name} needs a stack slot of its own` : null
}

/** Under 0 are the markers whose pointer may come from any slot, as that of a phi may. */
function markersBySlot(body: Body, analyses: Analyses): Map<Value, Value[]> {
  const pointers = analyses.get(slotPointers, body)
  const markers = new Map<Value, Value[]>()
  for (const inst of body.instructions()) {
    const pointer = isLifetimeMarker(body, inst) ? markedPointer(body, inst) : 0
    if (body.isInstruction(pointer)) appendTo(markers, pointers.get(pointer)?.alloca ?? 0, inst)
  }
  return markers
}

/** Lays the slots end to end, or gives the reason why they cannot be. */
function arrange(body: Body, slots: readonly StackSlot[], markers: ReadonlyMap<Value, Value[]>): Group | string {
  if (markers.has(0)) return 'a lifetime marker on a pointer of unknown origin could end the whole merged array'
  const layout = layoutOf(body.module)
  const { element } = body.elementType(slots[0].alloca)
  const { addressSpace } = body.type(slots[0].alloca)
  const elementSize = layout.of(element)?.size ?? 0
  const group: Group = { element, elementSize, addressSpace, length: 0, align: 1, members: [] }
  for (const { alloca, count, align } of slots) {
    let step = 1
    while ((step * elementSize) % align !== 0) step *= 2
    const start = alignTo(group.length, step)
    group.members.push({ alloca, start, markers: markers.get(alloca) ?? [] })
    group.length = start + body.elementType(alloca).count * count
    group.align = Math.max(group.align, align)
  }
  const limit = 2 ** Math.min(layout.pointer(addressSpace).indexBits - 1, 53)
  return group.length * Math.max(elementSize, 1) < limit ? group : 'the merged array would be too large to index'
}
