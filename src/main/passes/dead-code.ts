import { salvageDebugUses } from '../ir/debug-records'
import type { Editor } from '../ir/editor'
import { isTriviallyDead } from '../ir/effects'
import { isLocal, type Value } from '../ir/value'

export const UNUSED_RULE = {
  unused: 'An instruction with no uses and no effects goes, and so do the operands that only it used',
}

/** Erases an instruction that is trivially dead, as a rewrite of its own. */
export function eraseUnused(edit: Editor, inst: Value): void {
  edit.rewrite({ rule: 'unused', subject: inst, reason: 'nothing uses it, and it has no effect' })
  eraseWithOperands(edit, inst)
}

/**
 * Erases an unused instruction, and every instruction that is dead without it, within the current rewrite. Through a
 * phi, that can reach instructions that come later; an erased one has `Op.None`, and its `next` still leads onward.
 */
export function eraseWithOperands(edit: Editor, inst: Value): void {
  const { body } = edit
  const pending = [inst]
  for (let each; (each = pending.pop());) {
    if (each !== inst && !isTriviallyDead(body, each)) continue
    for (let position = body.operandCount(each) - 1; position >= 0; position--) {
      const operand = body.operand(each, position)
      if (isLocal(operand)) pending.push(operand)
    }
    salvageDebugUses(edit, each)
    edit.erase(each)
  }
}

/** `eraseWithOperands`, if the value is an instruction that is trivially dead. */
export function eraseIfDead(edit: Editor, value: Value): void {
  if (isLocal(value) && isTriviallyDead(edit.body, value)) eraseWithOperands(edit, value)
}
