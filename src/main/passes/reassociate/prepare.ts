/** Turns shifts, subtractions and negations into the multiplies and adds that trees are made of. */
import { shiftsInRange } from '../../analysis/definedness'
import type { Body } from '../../ir/body'
import { derivedName, type Editor } from '../../ir/editor'
import { Flag, Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { negatedValue } from '../simplify/expression'
import { hasTreeType, isOneUse, soleUser } from './tree'

/** Each instruction keeps its value, so it is changed in place. Gives whether any was. */
export function prepare(edit: Editor, blocks: readonly Value[]): boolean {
  const { body } = edit
  let changed = false
  for (const block of blocks) {
    for (let inst = body.first(block); inst; inst = body.next(inst)) {
      if (!convert(edit, inst)) continue
      changed = true
      // An operand that was passed over, or just made, may have a tree to join now.
      const operands = body.operands(inst)
      for (let operand; (operand = operands.pop());) {
        if (convert(edit, operand)) operands.push(...body.operands(operand))
      }
    }
  }
  return changed
}

function convert(edit: Editor, inst: Value): boolean {
  const opcode = edit.body.opcode(inst)
  if ((opcode !== Op.Shl && opcode !== Op.Sub) || !hasTreeType(edit.body, inst)) return false
  if (opcode === Op.Shl) return shiftToMultiply(edit, inst)
  return negatedValue(edit.body, inst) ? negationToMultiply(edit, inst) : subtractToAdd(edit, inst)
}

function shiftToMultiply(edit: Editor, inst: Value): boolean {
  const { body } = edit
  const { constants } = edit.module
  const [X, C] = body.operands(inst)
  const user = body.opcode(soleUser(body, inst))
  if (!(isOneUse(body, X, Op.Mul) || user === Op.Mul || user === Op.Add) || !shiftsInRange(body, C)) return false
  const type = body.type(inst)
  const amount = constants.integerOf(C) as bigint
  // −1 << (width − 1) does not overflow, but −1·INT_MIN does.
  const flags = body.flags(inst) & ~(amount === BigInt(type.bits - 1) ? Flag.Nsw : 0)
  const reason = 'as a multiply, the shift joins the tree next to it'
  edit.rewrite({ rule: 'shift-to-multiply', subject: inst, reason, bindings: { X, C } })
  edit.update(inst, { opcode: Op.Mul, operands: [X, constants.integer(type, 1n << amount)], flags })
  return true
}

const isOneUseSum = (body: Body, value: Value): boolean =>
  isOneUse(body, value, Op.Add) || isOneUse(body, value, Op.Sub)

function subtractToAdd(edit: Editor, inst: Value): boolean {
  const { body } = edit
  const { constants } = edit.module
  const [X, Y] = body.operands(inst)
  if (!isOneUseSum(body, X) && !isOneUseSum(body, Y) && !isOneUseSum(body, soleUser(body, inst))) return false
  const reason = 'as an add, the subtraction joins the one-use add or subtraction next to it'
  edit.rewrite({ rule: 'subtract-to-add', subject: inst, reason, bindings: { X, Y } })
  const type = body.type(inst)
  const integer = constants.integerOf(Y)
  const negation =
    integer === null
      ? edit.insert(inst, { opcode: Op.Sub, type, operands: [constants.zero(type), Y] }, derivedName(body, Y, '.neg'))
      : constants.integer(type, -integer)
  edit.update(inst, { opcode: Op.Add, operands: [X, negation], flags: 0 })
  return true
}

function negationToMultiply(edit: Editor, inst: Value): boolean {
  const { body } = edit
  const X = negatedValue(body, inst)
  if (!isOneUse(body, X, Op.Mul) || body.opcode(soleUser(body, inst)) === Op.Mul) return false
  const reason = 'as a multiply by −1, the negation joins the product'
  edit.rewrite({ rule: 'negation-to-multiply', subject: inst, reason, bindings: { X } })
  edit.update(inst, { opcode: Op.Mul, operands: [X, edit.module.constants.integer(body.type(inst), -1)], flags: 0 })
  return true
}
