/** Runs one instruction, whatever it is and whatever its operands are. */
import { isLifetimeStart } from '../ir/intrinsics'
import { Op } from '../ir/opcodes'
import { unsigned } from '../ir/semantics/integer'
import { compareExchange, readModifyWrite } from './atomics'
import { take } from './branch'
import { call, leave } from './calls'
import type { Datum, Pointer } from './datum'
import { resume } from './library/exceptions'
import type { Machine } from './machine'
import { load, store } from './memory/access'
import { Life, NOWHERE, type Allocation } from './memory/allocation'
import { pointerTo } from './memory/memory'
import { operate } from './operations'
import { undefinedBehaviour, unsupported, wellDefined } from './outcome'
import { addInvariant, checkGroup } from './promises/invariants'
import { lendLanes, Tenure } from './promises/loan'
import type { LoanTerms } from './promises/terms'
import type { Site } from './site'
import { nextArgument } from './varargs'

export function step(m: Machine): void {
  const site = m.site as Site
  if (site.failure) throw site.failure
  const { types, edges } = site
  const operands = m.operandsOf(site)
  const [first] = operands
  switch (site.opcode) {
    case Op.Ret:
      return leave(m, first ?? null)
    case Op.Br:
      return take(m, edges[edges.length > 1 && wellDefined(first, 'the branch condition') === 0n ? 1 : 0])
    case Op.Switch:
      return take(m, edges[Math.max(operands.indexOf(wellDefined(first, 'the switch condition'), 1), 0)])
    case Op.IndirectBr:
      return jump(m, site, wellDefined(first, 'the branch address') as Pointer)
    case Op.Call:
    case Op.Invoke:
      return call(m, site, operands)
    case Op.Resume:
      return resume(m, first)
    case Op.Unreachable:
      return undefinedBehaviour('it reaches unreachable')
    case Op.Store:
      if (site.isInGroup) checkGroup(m, site, first)
      store(
        m,
        types[0],
        addressOf(m, site, operands, 1),
        site.kept ? keep(m, site, site.kept, first) : first,
        alignmentOf(m, site),
      )
      break
    // Unwinding has given a landing pad its value, and one thread needs no fence.
    case Op.LandingPad:
    case Op.Fence:
      break
    default:
      m.setResult(site, valueOf(m, site, operands))
  }
  m.site = site.next
}

function valueOf(m: Machine, site: Site, operands: readonly Datum[]): Datum {
  switch (site.opcode) {
    case Op.Load: {
      const pointer = addressOf(m, site, operands, 0)
      const datum = load(m, site.type, pointer, alignmentOf(m, site))
      if (site.invariance) addInvariant(m, pointer, m.layoutOf(site.type).storeSize, site.invariance)
      if (site.isInGroup) checkGroup(m, site, datum)
      return site.contract?.enforce(m, datum, 'the loaded value') ?? datum
    }
    case Op.Alloca: {
      const [written = 1n] = operands
      if (typeof written !== 'bigint') unsupported('an alloca whose count is poison or undef')
      const count = unsigned(site.types.at(0)?.bits ?? 1, written)
      const type = site.routine.body.elementType(site.inst)
      return pointerTo(
        makeSlot(m, site, m.layoutOf(type).size * Number(count), alignmentOf(m, site), startsDormant(site)),
      )
    }
    case Op.CmpXchg:
      return compareExchange(m, site, addressOf(m, site, operands, 0), operands, alignmentOf(m, site))
    case Op.AtomicRMW:
      return readModifyWrite(m, site, addressOf(m, site, operands, 0), operands[1], alignmentOf(m, site))
    case Op.VAArg:
      return nextArgument(m, wellDefined(operands[0], 'the va_list') as Pointer, site.type)
    default:
      return operands.length > 0 ? operate(m, site, operands) : unsupported('funclet exception handling')
  }
}

export function makeSlot(m: Machine, site: Site, size: number, align: number, isDormant: boolean): Allocation {
  const slot = m.memory.push(size, align, site)
  slot.type = site.routine.body.elementType(site.inst)
  if (isDormant) m.memory.setLife(slot, Life.Dormant)
  return slot
}

/** Whether an `alloca` waits for a lifetime marker. */
export function startsDormant({ routine: { body }, inst }: Site): boolean {
  return body.users(inst).some((user) => isLifetimeStart(body, user))
}

/** Of an `alloca` or a memory access: as written, or else that of its type. */
export function alignmentOf(m: Machine, { routine: { body }, inst, opcode, type, types }: Site): number {
  const written = body.alignment(inst)
  if (written) return written
  if (opcode === Op.Alloca) return m.layoutOf(body.elementType(inst)).preferredAlign
  if (opcode === Op.Load || opcode === Op.Store) return m.layoutOf(opcode === Op.Load ? type : types[0]).align
  return m.layoutOf(types[1]).storeSize
}

function addressOf(m: Machine, site: Site, operands: readonly Datum[], position: number): Pointer {
  const pointer = wellDefined(operands[position], 'the address') as Pointer
  const object = m.memory.objectOf(pointer)
  if (object === NOWHERE && (site.routine.isNullValid || site.types[position].addressSpace !== 0)) {
    unsupported(`memory at address 0x${pointer.address.toString(16)}, which only the target can provide`)
  }
  return pointer
}

/** `!captures` is as a call that keeps the pointer, and has returned. */
function keep(m: Machine, site: Site, terms: LoanTerms, datum: Datum): Datum {
  const tenure = new Tenure(site, m.steps + 1)
  tenure.isOver = true
  return lendLanes(datum, terms, tenure)
}

function jump(m: Machine, { routine: { global, body }, edges }: Site, { address }: Pointer): void {
  const edge = edges.find(({ to }) => m.globals.blockAddress(global, body.name(to)).address === address)
  take(m, edge ?? undefinedBehaviour('it jumps to an address that is not among its labels'))
}
