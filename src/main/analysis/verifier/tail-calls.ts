import type { AttributeSet, Signature } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import { skipDebugRecords } from '../../ir/debug-records'
import { intrinsicName } from '../../ir/intrinsics'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { words, type Checker } from './checker'

import { same } from './types'

/** The attributes that change how an argument is passed. */
const PASSING = words('sret byval inalloca inreg alignstack swiftself swiftasync swifterror preallocated byref')
const NOT_WITH_TAIL_CONVENTIONS = words('inalloca inreg swifterror preallocated byref')

export function checkMustTail(check: Checker, body: Body, call: Value): void {
  const caller = body.global.signature
  const callee = body.signature(call)
  if (!caller) return
  if (body.module.constants.kind(body.callee(call)) === 'asm') check.error`inline assembly cannot be a musttail call`
  checkReturnFollows(check, body, call)
  if (caller.convention !== callee.convention) {
    check.error`a musttail call needs the caller's convention, ${caller.convention || 'ccc'}, not ${callee.convention || 'ccc'}`
  }
  if (caller.type.varArg !== callee.type.varArg || !same(caller.type.returnType, callee.type.returnType)) {
    return check.error`a musttail call needs the caller's type ${caller.type}, not ${callee.type}`
  }
  if (callee.convention === 'tailcc' || callee.convention === 'swifttailcc') {
    return checkTailConvention(check, caller, callee)
  }
  if (!intrinsicName(body, call) && !same(caller.type, callee.type)) {
    return check.error`a musttail call needs the caller's type ${caller.type}, not ${callee.type}`
  }
  caller.paramAttributes.forEach((set, index) => {
    const expected = passing(check, set)
    const found = passing(check, callee.paramAttributes.at(index) ?? body.module.attributes.none)
    if (expected !== found) {
      check.error`a musttail call must pass argument ${index + 1} as the caller takes it: ${expected}, not ${found}`
    }
  })
}

function passing(check: Checker, set: AttributeSet): string {
  return PASSING.filter((name) => check.attributes(set).has(name)).join(' ') || 'plain'
}

function checkTailConvention(check: Checker, caller: Signature, callee: Signature): void {
  if (callee.type.varArg) check.error`a ${callee.convention} musttail call cannot take variable arguments`
  for (const set of [...caller.paramAttributes, ...callee.paramAttributes]) {
    const name = NOT_WITH_TAIL_CONVENTIONS.find((each) => check.attributes(set).has(each))
    if (name) check.error`neither side of a ${callee.convention} musttail call can use ${name}`
  }
}

/** The call must be followed by a `ret` of its result, with at most a bitcast between. */
export function checkReturnFollows(check: Checker, body: Body, call: Value): void {
  const after = (inst: Value): Value => skipDebugRecords(body, body.next(inst))
  const result = body.opcode(after(call)) === Op.BitCast && body.operand(after(call), 0) === call ? after(call) : call
  const exit = after(result)
  if (body.opcode(exit) === Op.Unreadable) return
  if (body.opcode(exit) !== Op.Ret) return check.error`this call must be followed at once by a ret`
  const returned = body.operandCount(exit) > 0 ? body.operand(exit, 0) : result
  const kind = body.module.constants.kind(returned)
  if (returned !== result && kind !== 'undef' && kind !== 'poison') {
    check.error`the ret after this call must return its result, not ${check.name(returned)}`
  }
}
