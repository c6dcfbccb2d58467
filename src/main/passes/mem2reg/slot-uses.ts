import { elementCount } from '../../analysis/stack-slots'
import type { Body } from '../../ir/body'
import { isLifetimeMarker } from '../../ir/intrinsics'
import { Flag, Op, OPCODES } from '../../ir/opcodes'
import type { Value } from '../../ir/value'

export interface SlotUses {
  /** The loads and stores. */
  accesses: Value[]
  /** The lifetime markers, and the casts that lead only to those; each comes before its operand. */
  markers: Value[]
}

/** The uses of an `alloca` that can be promoted, or else the reason why it cannot. */
export function slotUses(body: Body, slot: Value): SlotUses | string {
  if (body.block(slot) !== body.entry) return 'it is not in the entry block'
  if (elementCount(body, slot) !== 1) return 'it has a number of elements other than one'
  const type = body.elementType(slot)
  if (type.kind === 'x86_amx') return 'an unset tile would be a constant, which no intrinsic may be passed'
  const uses: SlotUses = { accesses: [], markers: [] }
  for (let use = body.firstUse(slot); use; use = body.nextUse(use)) {
    const user = body.user(use)
    const opcode = body.opcode(user)
    if (opcode === Op.Load || opcode === Op.Store) {
      const value = opcode === Op.Load ? user : body.operand(user, 0)
      if (value === slot) return 'its address is stored'
      if (body.has(user, Flag.Volatile)) return 'an access to it is volatile'
      if (body.type(value) !== type) return 'it is accessed as another type'
      uses.accesses.push(user)
    } else if (isLifetimeMarker(body, user)) uses.markers.push(user)
    else if (onlyLeadsToMarkers(body, user)) for (const each of [...body.users(user), user]) uses.markers.push(each)
    else return `its address is used by ${OPCODES[opcode].name}`
  }
  return uses
}

function onlyLeadsToMarkers(body: Body, inst: Value): boolean {
  const opcode = body.opcode(inst)
  if (opcode !== Op.BitCast && opcode !== Op.AddrSpaceCast && opcode !== Op.GetElementPtr) return false
  for (let use = body.firstUse(inst); use; use = body.nextUse(use)) {
    if (!isLifetimeMarker(body, body.user(use))) return false
  }
  return true
}
