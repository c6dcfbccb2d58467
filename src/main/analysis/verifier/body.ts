/** The one walk over a body: its blocks, their instructions, and each operand. */
import { counted } from '../../../shared/display/format'
import type { Body } from '../../ir/body'
import { Flag, Op, OPCODES, Trait } from '../../ir/opcodes'
import { isConstant, isLocal, type Value } from '../../ir/value'
import { checkInstructionAttachments } from './attachments'
import { checkCall } from './calls'
import { type Checker } from './checker'
import { checkConstant } from './constants'
import { DebugUses } from './debug-uses'
import { checkExceptions } from './exceptions'
import { checkPhis, checkFlowOperands, FlowCheck } from './flow'
import { isIntrinsic } from './intrinsics'
import { checkMemory, checkSwiftErrorUses } from './memory'
import { checkOperation, checkResult, Operation } from './operations'
import { isFloatLike, isUnknown } from './types'
import { checkLocalUseListOrders } from './use-lists'

export function checkBody(check: Checker, body: Body): void {
  check.body = body
  new BodyWalk(check, body).run()
  check.body = null
}

class BodyWalk {
  private readonly flow: FlowCheck
  private readonly debug: DebugUses
  private readonly operation: Operation
  /** The pads, and the instructions that lead to or from them. */
  private readonly exceptional: Value[] = []

  constructor(
    private readonly check: Checker,
    private readonly body: Body,
  ) {
    this.flow = new FlowCheck(check, body)
    this.debug = new DebugUses(check, body)
    this.operation = new Operation(body.module.types.void)
  }

  run(): void {
    const { body, check } = this

    for (let block = body.entry; block; block = body.next(block)) this.checkBlock(block)
    if (this.exceptional.length > 0 && this.flow.isKnown) checkExceptions(check, body, this.exceptional)
    body.global.signature?.paramAttributes.forEach((set, index) => {
      if (set.list.length > 0 && check.attributes(set).has('swifterror')) checkSwiftErrorUses(check, body, index + 1)
    })
    checkLocalUseListOrders(check, body)
  }

  private checkBlock(block: Value): void {
    const { body, check } = this
    let pastPhis = false
    for (let inst = body.first(block); inst; inst = body.next(inst)) {
      const opcode = body.opcode(inst)
      if (opcode === Op.Unreadable) continue
      const { traits } = OPCODES[opcode]
      check.moveTo(body, inst)
      if (opcode !== Op.Phi) pastPhis = true
      else if (pastPhis) check.error`a phi must come before all other instructions of ${check.name(block)}`
      if (traits & Trait.DebugRecord) {
        this.debug.checkRecord(inst)
        continue
      }
      if (this.readOperands(inst, opcode, block)) this.checkInstruction(inst, opcode, traits)
      if (body.attachments(inst)) checkInstructionAttachments(check, body, inst)
      this.debug.checkLocation(inst)
      this.flow.pass(inst)
    }
    this.flow.checkEnds(block)
    if (this.flow.isKnown && body.opcode(body.first(block)) === Op.Phi) checkPhis(check, body, block)
  }

  /** Fills `operation`, and checks each operand on its own. False if the rest of the instruction cannot be judged. */
  private readOperands(inst: Value, opcode: Op, block: Value): boolean {
    const { body, check, operation } = this
    const { values, types } = operation
    const count = body.operandCount(inst)
    let known = true
    for (let position = 0; position < count; position++) {
      const value = body.operand(inst, position)
      const type = body.type(value)
      values[position] = value
      types[position] = type
      if (isLocal(value)) known = this.flow.checkUse(inst, block, position, value) && known
      else if (isConstant(value)) this.checkConstantOperand(opcode, value, position === count - 1)
      else if (value === 0) {
        check.error`operand ${position + 1} of this ${OPCODES[opcode].name} is not set`
        known = false
      }
      if (isUnknown(type)) known = false
    }
    operation.opcode = opcode
    operation.count = count
    operation.type = body.type(inst)
    const { arity } = OPCODES[opcode]
    if (arity < 0 || arity === count) return known
    check.error`${operation.name} needs ${counted(arity, 'operand')}, not ${count}`
    return false
  }

  private checkConstantOperand(opcode: Op, value: Value, isLast: boolean): void {
    const { check } = this
    checkConstant(check, value)
    if (isLast && OPCODES[opcode].traits & Trait.Call) return
    const { kind, type } = check.module.constants.get(value)
    if (type.kind === 'x86_amx' && OPCODES[opcode].traits & Trait.Call) {
      check.error`an x86_amx argument cannot be a constant`
    }
    if (kind === 'asm') check.error`inline assembly can only be called`
    else if (kind === 'function') checkAddressTaken(check, opcode, value)
  }

  private checkInstruction(inst: Value, opcode: Op, traits: number): void {
    const { body, check, operation } = this
    const { type } = operation
    if (traits & Trait.Pure) {
      if (opcode === Op.GetElementPtr) operation.elementType = body.elementType(inst)
      else if (opcode === Op.ExtractValue || opcode === Op.InsertValue) operation.indices = body.indices(inst)
      checkOperation(check, operation)
    } else if (opcode >= Op.Alloca && opcode <= Op.AtomicRMW) return checkMemory(check, body, inst, operation)
    else if (traits & Trait.Call) checkCall(check, body, inst, operation)
    else if (opcode === Op.Freeze) checkResult(check, operation, operation.types[0])
    if (traits & Trait.Terminator || opcode === Op.Phi) checkFlowOperands(check, body, operation)
    if (traits & Trait.Pad || isUnwinding(opcode)) this.exceptional.push(inst)
    if (body.has(inst, Flag.Fast) && !(traits & Trait.Float) && !isFloatLike(type) && !isUnknown(type)) {
      check.error`fast-math flags need a floating-point result, and this ${operation.name} gives ${type}`
    }
  }
}

const isUnwinding = (opcode: Op): boolean =>
  opcode === Op.Invoke || opcode === Op.Resume || opcode === Op.CatchRet || opcode === Op.CleanupRet

function checkAddressTaken(check: Checker, opcode: Op, value: Value): void {
  const global = check.module.global(value)
  if (!global || !check.fact(isIntrinsic, global)) return
  // The bundle `clang.arc.attachedcall` names an intrinsic.
  if (OPCODES[opcode].traits & Trait.Call && check.module.nameOf(global).startsWith('llvm.objc.')) return
  check.error`the intrinsic ${global} can only be called; it has no address`
}
