/** Every access of the general step and of the library comes through here. */
import { Op } from '../../ir/opcodes'
import type { Pointer, Poison } from '../datum'
import type { Machine } from '../machine'
import { isHeap, Life, type Allocation } from '../memory/allocation'
import { whyDead } from '../memory/memory'
import { Kind } from '../memory/pages'
import { undefinedBehaviour } from '../outcome'
import type { Site } from '../site'
import { breachOf } from './breach'
import { admit, mayConflict } from './conflicts'
import { keepInvariants } from './invariants'
import { findLoan, moment } from './loan'
import { Row } from './log'
import { Right } from './terms'
import { mistypedStore } from './type-tags'

/** Stops the run unless the read is allowed. Gives the poison that it reads in place of the bytes, if it does. */
export function reading(m: Machine, pointer: Pointer, size: number, align = 1): Poison | null {
  const { owner, address } = pointer
  const isFreed = isHeap(owner.region) && owner.life !== Life.Live
  if (isFreed && maySpeculate(m) && address >= owner.start && Number(address) + size <= owner.end)
    return m.poison(`it reads ${whyDead(owner)}`)
  const object = m.memory.check(pointer, size, align, 'reads')
  if (object.life !== Life.Live) return m.poison(`it reads ${whyDead(object)}`)
  const { site, log } = m
  const start = Number(pointer.address)
  if (site?.tag && site.opcode === Op.Load && m.memory.pages.kinds[start] < Kind.Fresh) {
    const entry = mistypedStore(log, site.tag, object, start, start + size)
    if (entry) {
      const types = `as ${site.tag.name} where it was written as ${entry.tag?.name}`
      undefinedBehaviour(
        `it reads ${object.name} ${types}, which !tbaa rules out`,
        null,
        moment(entry.site, entry.step, 'written here'),
      )
    }
  }
  return judge(m, pointer, object, size, Right.Read)
}

/** Stops the run unless the write is allowed, and else makes it. */
export function writing(m: Machine, pointer: Pointer, size: number, align: number, write: () => void): void {
  const object = m.memory.check(pointer, size, align, 'writes')
  const start = Number(pointer.address)
  judge(m, pointer, object, size, Right.Write)
  if (object.invariants) keepInvariants(m, object, start, start + size, write)
  else write()
}

export function checkFree(m: Machine, { provenance }: Pointer, block: Allocation): void {
  const loan = findLoan(provenance, ({ terms, tenure }) => terms.isNoFree && !tenure.isOver)
  if (loan) {
    const message = `it frees ${block.name} through ${loan.terms.subject}, which nofree rules out`
    undefinedBehaviour(message, null, loan.tenure.beginning)
  }
  if (!m.frame || block.serial >= m.frame.freeFloor) return
  let { frame } = m
  while (frame.link.mayFree && frame.caller) frame = frame.caller
  undefinedBehaviour(`it frees ${block.name}, and ${frame.routine.name} is marked nofree`)
}

function judge(m: Machine, pointer: Pointer, object: Allocation, size: number, right: Right): Poison | null {
  const { frame, site, steps: step, log } = m
  if (!frame || !site || size === 0) return null
  m.onAccess?.(pointer, size, right)
  const { provenance } = pointer
  const start = Number(pointer.address)
  const end = start + size
  const isWrite = right === Right.Write
  let breach = breachOf(log, { frame, site, provenance, object, start, end, right })
  if (isWrite || mayConflict(frame, site, object))
    breach ??= admit(log, isWrite ? Row.Write : Row.Read, frame, site, step, provenance, start, end)
  if (!breach || (/^(writeonly|memory)$/.test(breach.flag) && isOnlyWrittenBack(site))) return null
  // The load that this write conflicts with may have been hoisted, and then nobody uses its value.
  if (isWrite && maySpeculate(m, breach.earlier?.site ?? null)) return null
  const message = `it ${isWrite ? 'writes' : 'reads'} ${object.name}${breach.reason}`
  return breach.flag || maySpeculate(m)
    ? m.poison(message, breach.flag)
    : undefinedBehaviour(message, null, breach.earlier)
}

const maySpeculate = (m: Machine, site = m.site): boolean =>
  m.options.speculates && site?.opcode === Op.Load && !site.isOrdered

/** Nobody can observe such a load, which LICM makes where it moves a store out of a loop. */
function isOnlyWrittenBack({ routine: { body }, inst, opcode }: Site): boolean {
  if (opcode !== Op.Load) return false
  const copies = new Set([inst])
  for (const copy of copies) {
    for (const user of body.users(copy)) {
      const kind = body.opcode(user)
      if (kind === Op.Phi || (kind === Op.Select && body.operand(user, 0) !== copy)) copies.add(user)
      else if (kind !== Op.Store || body.operand(user, 1) !== body.operand(inst, 0)) return false
    }
  }
  return true
}
