/** Branches and switches that have less of a choice than they seem to. */
import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { eraseIfDead } from '../dead-code'
import type { Flow } from './flow'
import { isAboutChoice, keepAttachments, withoutCaseWeights } from './hints'

export function isChoice(body: Body, inst: Value): boolean {
  return body.opcode(inst) === Op.Switch || (body.opcode(inst) === Op.Br && body.operandCount(inst) === 3)
}

/** Where a branch or a switch goes for each integer constant. */
export function targetFinder(body: Body, choice: Value): (constant: Value) => Value {
  const { constants } = body.module
  if (body.opcode(choice) === Op.Br) return (constant) => body.operand(choice, constants.integerOf(constant) ? 1 : 2)
  const cases = new Map<Value, Value>()
  for (let at = 2; at < body.operandCount(choice); at += 2)
    cases.set(body.operand(choice, at), body.operand(choice, at + 1))
  return (constant) => cases.get(constant) ?? body.operand(choice, 1)
}

export function foldChoice(flow: Flow, block: Value): boolean {
  const { body, edit } = flow
  const choice = body.last(block)
  if (!isChoice(body, choice)) return false
  const condition = body.operand(choice, 0)
  if (body.module.constants.kind(condition) === 'integer') {
    const target = targetFinder(body, choice)(condition)
    const reason = 'the condition is a constant'
    edit.rewrite({ rule: 'constant-branch', subject: choice, reason, bindings: { condition, target } })
    return makeJump(flow, block, target)
  }
  const target = body.operand(choice, 1)
  if (body.opcode(choice) === Op.Br && body.operand(choice, 2) !== target) return false
  const successors = body.successors(block)
  if (successors.every((successor) => successor === target)) {
    edit.rewrite({
      rule: 'same-target',
      subject: choice,
      reason: 'every edge leads to one block',
      bindings: { target },
    })
    return makeJump(flow, block, target)
  }
  if (successors.includes(target, 1)) dropDefaultCases(flow, block, successors)
  return false
}

/** Turns a block's branch into a jump, and drops every edge but one to `target`. */
function makeJump(flow: Flow, block: Value, target: Value): true {
  const { body } = flow
  const successors = body.successors(block)
  const kept = successors.indexOf(target)
  successors.forEach((successor, index) => index === kept || flow.dropEdge(block, successor))
  jumpTo(flow, block, target)
  return true
}

/** Makes a block's branch a jump. The phis are the caller's to put right. */
export function jumpTo(flow: Flow, block: Value, target: Value): void {
  const { body, edit } = flow
  const choice = body.last(block)
  const condition = body.operand(choice, 0)
  // What was said of a loop goes with its back edge.
  const keeps = (kind: string): boolean =>
    kind === 'llvm.loop' ? flow.isBackEdge(block, target) : !isAboutChoice(kind)
  edit.update(choice, { opcode: Op.Br, operands: [target], attachments: keepAttachments(body, choice, keeps) })
  eraseIfDead(edit, condition)
  flow.touch(block)
  flow.touch(target)
}

function dropDefaultCases(flow: Flow, block: Value, [fallback, ...targets]: readonly Value[]): void {
  const { body, edit } = flow
  const choice = body.last(block)
  edit.rewrite({ rule: 'default-case', subject: choice, reason: 'some cases lead where the default does' })
  const stays = targets.map((target) => target !== fallback)
  for (const target of targets) if (target === fallback) flow.dropEdge(block, fallback)
  const operands = body.operands(choice).filter((_, position) => position < 2 || stays[(position >> 1) - 1])
  edit.update(choice, { operands, attachments: withoutCaseWeights(body, choice, stays) })
}
