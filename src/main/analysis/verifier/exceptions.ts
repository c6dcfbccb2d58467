/** Landing pads, and the funclet pads of Windows and WebAssembly. */
import type { Body } from '../../ir/body'
import { skipDebugRecords } from '../../ir/debug-records'
import { intrinsicName } from '../../ir/intrinsics'
import { Flag, Op, OPCODES, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isLocal, type Value } from '../../ir/value'
import { bundleOperands } from './bundles'
import type { Checker } from './checker'

import { same } from './types'

/** Stands for "no pad": the function's own level, or unwinding to its caller. */
const OUTSIDE = 0

/** `instructions` are the body's pads, invokes, resumes, catchrets and cleanuprets. */
export function checkExceptions(check: Checker, body: Body, instructions: readonly Value[]): void {
  const before = check.count
  let exceptionType: Type | null = null
  for (const inst of instructions) {
    check.moveTo(body, inst)
    const opcode = body.opcode(inst)
    if (body.is(inst, Trait.Pad)) checkPad(check, body, inst)
    checkOperands(check, body, inst)
    if (opcode !== Op.LandingPad && opcode !== Op.Resume) continue
    const type = body.type(opcode === Op.Resume ? body.operand(inst, 0) : inst)
    exceptionType ??= type
    if (!same(type, exceptionType)) check.error`this function's exceptions have type ${exceptionType}, not ${type}`
  }
  const first = instructions.find((inst) => body.is(inst, Trait.Pad) || body.opcode(inst) === Op.Resume)
  if (first && !body.global.personality) {
    check.moveTo(body, first)
    check.error`${nameOf(body, first)} needs a personality on ${body.global}`
  }
  if (check.count === before && !body.module.damaged) checkFuncletExits(check, body, instructions)
}

const nameOf = (body: Body, inst: Value): string => OPCODES[body.opcode(inst)].name

/** The first real instruction after the phis. */
function leader(body: Body, block: Value): Value {
  return body.opcode(block) === Op.Block ? skipDebugRecords(body, body.firstAfterPhis(block)) : 0
}

/** The position of the operand that says where an instruction unwinds to, or −1. */
function unwindPosition(body: Body, inst: Value): number {
  const count = body.operandCount(inst)
  const opcode = body.opcode(inst)
  if (opcode === Op.Invoke) return count - 2
  return (opcode === Op.CleanupRet && count === 2) || (opcode === Op.CatchSwitch && body.has(inst, Flag.Unwinds))
    ? count - 1
    : -1
}

function checkPad(check: Checker, body: Body, pad: Value): void {
  const block = body.block(pad)
  const name = nameOf(body, pad)
  if (leader(body, block) !== pad && body.opcode(leader(body, block)) !== Op.Unreadable) {
    return check.error`${name} must come first in its block, after any phis`
  }
  if (block === body.entry) check.error`${name} cannot be in the function's first block`
  for (let use = body.firstUse(block); use; use = body.nextUse(use)) {
    const user = body.user(use)
    if (!body.is(user, Trait.Terminator)) continue
    const unwinds = body.position(use) === unwindPosition(body, user)
    if (body.opcode(pad) === Op.CatchPad) {
      if (unwinds || user !== body.operand(pad, 0)) {
        check.error`a catchpad can only be entered as a handler of its own catchswitch, not from ${check.name(body.block(user))}`
      }
    } else if (!unwinds || (body.opcode(pad) === Op.LandingPad && body.opcode(user) !== Op.Invoke)) {
      check.error`a ${name} can only be entered by unwinding, not by the ${nameOf(body, user)} in ${check.name(body.block(user))}`
    }
  }
}

function checkOperands(check: Checker, body: Body, inst: Value): void {
  const opcode = body.opcode(inst)
  const unwind = unwindPosition(body, inst)
  const target = unwind < 0 ? 0 : leader(body, body.operand(inst, unwind))
  if (unwind >= 0 && !body.is(target, Trait.Pad) && body.opcode(target) !== Op.Unreadable) {
    check.error`${nameOf(body, inst)} unwinds to ${check.name(body.operand(inst, unwind))}, which must start with an exception pad`
  }
  if (opcode === Op.Invoke || opcode === Op.Resume) return
  if (opcode === Op.LandingPad) return checkClauses(check, body, inst)
  const parent = body.operand(inst, 0)
  const expected = PARENTS[opcode] ?? []
  const mayBeNone = expected.length > 1
  const found = body.opcode(parent)
  if (
    !expected.includes(found) &&
    found !== Op.Unreadable &&
    !(mayBeNone && body.module.constants.kind(parent) === 'none')
  ) {
    const names = expected.map((each) => `a ${OPCODES[each].name}`).concat(mayBeNone ? 'none' : [])
    check.error`${nameOf(body, inst)} needs ${names.join(' or ')}, not ${check.name(parent)}`
  }
  if (opcode !== Op.CatchSwitch) return
  const handlers = body.operands(inst).slice(1, unwind < 0 ? undefined : unwind)
  if (handlers.length === 0) check.error`catchswitch needs at least one handler`
  for (const handler of handlers) {
    const start = body.opcode(leader(body, handler))
    if (start !== Op.CatchPad && start !== Op.Unreadable) {
      check.error`the handler ${check.name(handler)} must start with a catchpad`
    }
  }
}

/** What the first operand can be. */
const PARENTS: Partial<Record<Op, readonly Op[]>> = {
  [Op.CatchPad]: [Op.CatchSwitch],
  [Op.CatchRet]: [Op.CatchPad],
  [Op.CleanupRet]: [Op.CleanupPad],
  [Op.CleanupPad]: [Op.CatchPad, Op.CleanupPad],
  [Op.CatchSwitch]: [Op.CatchPad, Op.CleanupPad],
}

function checkClauses(check: Checker, body: Body, pad: Value): void {
  if (body.operandCount(pad) === 0 && !body.has(pad, Flag.Cleanup)) check.error`landingpad needs cleanup or a clause`
  for (const clause of body.operands(pad)) {
    const type = body.type(clause)
    if (type.kind !== 'pointer' && type.kind !== 'array') {
      check.error`a clause must be a pointer to catch or an array to filter, not ${type}`
    }
  }
}

/** Every unwind edge leaves some pads and enters one. All the edges that leave a pad must agree on where they go. */
function checkFuncletExits(check: Checker, body: Body, instructions: readonly Value[]): void {
  const parentOf = (pad: Value): Value => (pad && isLocal(body.operand(pad, 0)) ? body.operand(pad, 0) : OUTSIDE)
  const exits = new Map<Value, Value>()
  const place = (pad: Value): string => (pad ? check.name(body.block(pad)) : 'the caller')
  for (const inst of instructions) {
    const from = padLeftBy(body, inst)
    const unwind = unwindPosition(body, inst)
    const target = unwind < 0 ? OUTSIDE : leader(body, body.operand(inst, unwind))
    if (from === null || body.opcode(target) === Op.LandingPad) continue
    check.moveTo(body, inst)
    if (body.opcode(inst) === Op.CleanupRet && target && parentOf(target) === from) {
      check.error`cleanupret must leave ${check.name(from)}, and ${place(target)} is inside it`
    }
    // A catchswitch that unwinds to the caller may mean that it does not unwind, so it binds only itself.
    const stop = unwind < 0 && from === inst ? parentOf(inst) : parentOf(target)
    for (let pad = from; pad !== stop; pad = parentOf(pad)) {
      const known = exits.get(pad)
      if (pad === OUTSIDE) check.error`an unwind edge can enter only one pad, and ${place(target)} is nested in another`
      else if (pad === target) check.error`${check.name(pad)} cannot handle an exception that is raised inside it`
      else if (known === undefined) {
        exits.set(pad, target)
        continue
      } else if (known !== target) {
        check.error`all unwind edges out of ${check.name(pad)} must go to one place, not to ${place(known)} and ${place(target)}`
      }
      break
    }
  }
  const pads = instructions.filter((inst) => body.is(inst, Trait.Pad) && body.opcode(inst) !== Op.LandingPad)
  for (const pad of onCycles(pads, parentOf)) {
    check.moveTo(body, pad)
    check.error`${check.name(pad)} is nested in itself`
  }
  for (const pad of onCycles(pads, (each) => exits.get(each) ?? OUTSIDE)) {
    check.moveTo(body, pad)
    check.error`${check.name(pad)} unwinds to pads that unwind back to it`
  }
}

/** The innermost pad that the instruction's unwind edge starts in; null if it has no such edge. */
function padLeftBy(body: Body, inst: Value): Value | null {
  const opcode = body.opcode(inst)
  if (opcode === Op.CatchSwitch) return inst
  if (opcode === Op.CleanupRet) return body.operand(inst, 0)
  if (opcode !== Op.Invoke) return null
  if (intrinsicName(body, inst)) return null
  const pad = bundleOperands(body, inst, 'funclet')?.[0] ?? OUTSIDE
  return body.is(pad, Trait.Pad) ? pad : OUTSIDE
}

/** One member of each cycle that following `next` leads into. */
function onCycles(starts: readonly Value[], next: (value: Value) => Value): Value[] {
  const reachedFrom = new Map<Value, Value>()
  return starts.flatMap((start) => {
    if (reachedFrom.has(start)) return []
    let each = start
    for (; each && !reachedFrom.has(each); each = next(each)) reachedFrom.set(each, start)
    return reachedFrom.get(each) === start ? [each] : []
  })
}
