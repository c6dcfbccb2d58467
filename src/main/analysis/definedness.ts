/** Whether a value can be undef or poison, in any lane. "It can" is the answer wherever that is not known. */
import type { AttributeSet } from '../ir/attributes'
import type { Body } from '../ir/body'
import { Op, Trait } from '../ir/opcodes'
import { isShift, unsigned } from '../ir/semantics/integer'
import { isLocal, type Value } from '../ir/value'

/** The most values that one question looks at. */
const BUDGET = 64

export const canBeUndef = (body: Body, value: Value): boolean => canBe('undef', body, value)
export const canBePoison = (body: Body, value: Value): boolean => canBe('poison', body, value)

/** For a shift: whether its amount is a constant below its width. */
export function shiftsInRange(body: Body, amount: Value): boolean {
  const integer = body.module.constants.integerOf(amount)
  const { bits } = body.type(amount).scalar
  return integer !== null && unsigned(bits, integer) < bits
}

function canBe(what: 'undef' | 'poison', body: Body, root: Value): boolean {
  // A set's loop also visits what is added on the way, each value once, so a cycle of phis ends.
  const seen = new Set([root])
  for (const value of seen) {
    const sources = isLocal(value) ? sourcesOfLocal(what, body, value) : sourcesOfConstant(what, body, value)
    if (!sources) return true
    for (const source of sources) if (seen.add(source).size > BUDGET) return true
  }
  return false
}

/** The values through which alone it could be so; null if it can be so by itself. */
function sourcesOfConstant(what: 'undef' | 'poison', body: Body, value: Value): readonly Value[] | null {
  const constant = body.module.constants.constant(value)
  return constant?.kind === what || constant?.kind === 'expression' ? null : (constant?.operands ?? [])
}

function sourcesOfLocal(what: 'undef' | 'poison', body: Body, local: Value): readonly Value[] | null {
  const opcode = body.opcode(local)
  if (opcode === Op.Freeze || opcode === Op.Alloca || opcode === Op.Block || isMarkedNoundef(body, local)) return []
  const followsOperands = opcode >= Op.Add && opcode <= Op.Select
  if (!followsOperands || body.operandCount(local) > BUDGET) return null
  return what === 'poison' && makesPoison(body, local) ? null : body.operands(local)
}

function makesPoison(body: Body, inst: Value): boolean {
  const opcode = body.opcode(inst)
  if (body.flags(inst) !== 0 || opcode === Op.FPToSI || opcode === Op.FPToUI || opcode === Op.AddrSpaceCast) return true
  return isShift(opcode) && !shiftsInRange(body, body.operand(inst, 1))
}

function isMarkedNoundef(body: Body, local: Value): boolean {
  const { module } = body
  const marks = (set: AttributeSet | undefined): boolean => set !== undefined && module.attributes.has(set, 'noundef')
  if (body.opcode(local) === Op.Argument) return marks(body.global.signature?.paramAttributes[local - 1])
  if (body.is(local, Trait.Call)) return marks(body.signature(local).returnAttributes)
  const attachments = body.opcode(local) === Op.Load ? body.attachments(local) : 0
  return attachments !== 0 && module.metadata.attachment(attachments, module.atoms.intern('noundef')) !== 0
}
