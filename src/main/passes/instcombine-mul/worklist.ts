import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'

/** Whether any rule could match: it is a multiply, or a sum or difference of two. */
export function isCandidate(body: Body, inst: Value): boolean {
  const opcode = body.opcode(inst)
  if (opcode !== Op.Add && opcode !== Op.Sub) return opcode === Op.Mul
  return body.opcode(body.operand(inst, 0)) === Op.Mul && body.opcode(body.operand(inst, 1)) === Op.Mul
}

/**
 * The candidates in order, except in a chain such as ((x·3 + 1)·3 + 1)·3. There the last multiply goes first, and
 * absorbs the others as it moves up. Were it last, each would pass all the adds before it, in quadratic time.
 */
export function worklist(body: Body, blocks: readonly Value[]): Set<Value> {
  const first: Value[] = []
  const waiting: Value[] = []
  for (const block of blocks) {
    for (let inst = body.first(block); inst; inst = body.next(inst)) {
      if (isCandidate(body, inst)) (isInChain(body, inst) ? waiting : first).push(inst)
    }
  }
  return new Set(first.concat(waiting.reverse()))
}

function isInChain(body: Body, inst: Value): boolean {
  for (let value = inst; body.hasOneUse(value);) {
    const user = body.user(body.firstUse(value))
    if (body.opcode(user) === Op.Mul) return value !== inst
    if (!passesMultiplyTo(body, user, value)) break
    value = user
  }
  return false
}

/** Whether `value` is the one variable input of an add, select or phi. Such links never join, or form a cycle. */
function passesMultiplyTo(body: Body, user: Value, value: Value): boolean {
  const opcode = body.opcode(user)
  if (opcode !== Op.Add && opcode !== Op.Select && opcode !== Op.Phi) return false
  if (opcode === Op.Select && body.operand(user, 0) === value) return false
  const step = opcode === Op.Phi ? 2 : 1
  for (let position = opcode === Op.Select ? 1 : 0; position < body.operandCount(user); position += step) {
    const operand = body.operand(user, position)
    if (operand !== value && isLocal(operand)) return false
  }
  return true
}
