import { TokenKind } from '../../../shared/model/code'
import type { Body } from '../../ir/body'
import { Flag, hasTrait, Op, OPCODES, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { Char } from '../lexer'
import { printCall } from './call'
import { printFlags, printIndices } from './constant'
import { printAttachment, printAttachments } from './metadata'
import { between, continueLine, printTyped, printTypedOperands, printValue } from './operand'
import type { Printer } from './printer'
import { printAddressSpace, printType } from './type'

/** An instruction or debug record, with its indent and without its last newline. */
export function printInstruction(
  p: Printer,
  body: Body,
  inst: Value,
  memo?: { print(body: Body, inst: Value): void },
): void {
  const isRecord = body.isWrittenAsRecord(inst)
  p.spaces(isRecord ? 4 : 2)
  if (body.type(inst) !== p.module.types.void && body.opcode(inst) !== Op.Unreadable) {
    p.local(inst)
    p.text(' = ')
  }
  if (memo) memo.print(body, inst)
  else printOperation(p, body, inst)
  if (isRecord) return
  if (body.location(inst)) printAttachment(p, ', ', p.module.dbg, body.location(inst))
  printAttachments(p, ', ', body.attachments(inst))
}

export function printOperation(p: Printer, body: Body, inst: Value): void {
  const flags = body.flags(inst)
  const opcode = flags & Flag.Intrinsic ? Op.Call : body.opcode(inst)
  if (opcode === Op.Unreadable) return p.verbatim(TokenKind.Unreadable, body.unreadableText(inst))
  if (flags & Flag.TailKind) p.leading(flags & Flag.Tail ? 'tail' : flags & Flag.MustTail ? 'musttail' : 'notail')
  const info = OPCODES[opcode]
  p.token(TokenKind.Opcode, info.name)
  if (info.traits & Trait.DebugRecord) return printRecordOperands(p, body, inst)
  if (flags & info.flags) printFlags(p, flags & info.flags)
  p.trailing(body.predicate(inst))
  printOperands(p, body, inst, opcode)
}

function printRecordOperands(p: Printer, body: Body, record: Value): void {
  p.text('(')
  p.list([...body.operands(record), body.location(record)], (operand) => printValue(p, operand))
  p.text(')')
}

function printOperands(p: Printer, body: Body, inst: Value, opcode: Op): void {
  if (hasTrait(opcode, Trait.Call)) return printCall(p, body, inst)
  const count = body.operandCount(inst)
  if (opcode !== Op.Unreachable && opcode !== Op.Fence) p.byte(Char.Space)
  switch (opcode) {
    case Op.Load:
    case Op.GetElementPtr:
      printType(p, opcode === Op.Load ? body.type(inst) : body.elementType(inst))
      p.comma()
      printTypedOperands(p, body, inst, 0, count)
      return opcode === Op.Load ? printAccess(p, body, inst) : undefined
    case Op.Store:
    case Op.Fence:
    case Op.CmpXchg:
    case Op.AtomicRMW:
      printTypedOperands(p, body, inst, 0, count)
      return printAccess(p, body, inst)
    case Op.Br:
      return printTypedOperands(p, body, inst, 0, count)
    case Op.Alloca:
      return printAlloca(p, body, inst)
    case Op.Phi:
      return printPhi(p, body, inst)
    case Op.Switch:
      return printSwitch(p, body, inst)
    case Op.LandingPad:
      return printLandingPad(p, body, inst)
    case Op.IndirectBr:
      printTyped(p, body, body.operand(inst, 0))
      return printBracketed(p, body, inst, ', [', count)
    case Op.CatchRet:
    case Op.CleanupRet:
    case Op.CatchSwitch:
    case Op.CatchPad:
    case Op.CleanupPad:
      return printFunclet(p, body, inst, opcode)
    default:
      return printPlain(p, body, inst, opcode)
  }
}

function printPlain(p: Printer, body: Body, inst: Value, opcode: Op): void {
  if (hasTrait(opcode, Trait.Binary) || opcode === Op.ICmp || opcode === Op.FCmp) {
    printTyped(p, body, body.operand(inst, 0))
    p.comma()
    return printValue(p, body.operand(inst, 1))
  }
  printTypedOperands(p, body, inst, 0, body.operandCount(inst))
  if (hasTrait(opcode, Trait.Cast) || opcode === Op.VAArg) {
    if (opcode === Op.VAArg) p.comma()
    else between(p, 'to')
    printType(p, body.type(inst))
  } else if (opcode === Op.ExtractValue || opcode === Op.InsertValue) printIndices(p, body.indices(inst))
  else if (opcode === Op.Ret && body.operandCount(inst) === 0) printType(p, p.module.types.void)
}

function printAccess(p: Printer, body: Body, inst: Value): void {
  const atomicity = body.atomicity(inst)
  if (atomicity) {
    if (atomicity.scope) {
      p.trailing('syncscope')
      p.text('(')
      p.string(atomicity.scope)
      p.text(')')
    }
    p.trailing(atomicity.ordering)
    p.trailing(atomicity.failureOrdering ?? '')
  }
  printAlignment(p, ', ', body.alignment(inst))
}

export function printAlignment(p: Printer, separator: string, alignment: number): void {
  if (alignment === 0) return
  p.text(separator)
  p.leading('align')
  p.integer(alignment)
}

function printAlloca(p: Printer, body: Body, alloca: Value): void {
  printType(p, body.elementType(alloca))
  if (body.operandCount(alloca) > 0) {
    p.comma()
    printTyped(p, body, body.operand(alloca, 0))
  }
  printAlignment(p, ', ', body.alignment(alloca))
  const { addressSpace } = body.type(alloca)
  if (addressSpace !== 0) printAddressSpace(p, ', ', addressSpace)
}

function printPhi(p: Printer, body: Body, phi: Value): void {
  printType(p, body.type(phi))
  for (let position = 0; position < body.operandCount(phi); position += 2) {
    p.text(position > 0 ? ', [ ' : ' [ ')
    printValue(p, body.operand(phi, position))
    p.comma()
    printValue(p, body.operand(phi, position + 1))
    p.text(' ]')
  }
}

function printSwitch(p: Printer, body: Body, inst: Value): void {
  printTypedOperands(p, body, inst, 0, 2)
  p.text(' [')
  for (let position = 2; position < body.operandCount(inst); position += 2) {
    p.newline()
    p.text('    ')
    printTypedOperands(p, body, inst, position, position + 2)
  }
  p.newline()
  p.text('  ]')
}

function printLandingPad(p: Printer, body: Body, pad: Value): void {
  printType(p, body.type(pad))
  if (body.has(pad, Flag.Cleanup)) continueLine(p, 'cleanup')
  for (const clause of body.operands(pad)) {
    continueLine(p, body.type(clause).kind === 'array' ? 'filter' : 'catch')
    p.byte(Char.Space)
    printTyped(p, body, clause)
  }
}

/** The operands after the first, up to `end`. */
function printBracketed(p: Printer, body: Body, inst: Value, open: string, end: number): void {
  p.text(open)
  printTypedOperands(p, body, inst, 1, end)
  p.text(']')
}

function printFunclet(p: Printer, body: Body, inst: Value, opcode: Op): void {
  const count = body.operandCount(inst)
  const isPad = hasTrait(opcode, Trait.Pad)
  const hasTarget = isPad ? body.has(inst, Flag.Unwinds) : count > 1
  p.leading(isPad ? 'within' : 'from')
  printValue(p, body.operand(inst, 0))
  if (isPad) printBracketed(p, body, inst, ' [', hasTarget ? count - 1 : count)
  if (!hasTrait(opcode, Trait.Terminator)) return
  between(p, opcode === Op.CatchRet ? 'to' : 'unwind')
  if (hasTarget) printTyped(p, body, body.operand(inst, count - 1))
  else p.keyword('to caller')
}
