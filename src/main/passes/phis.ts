import type { Body } from '../ir/body'
import type { Editor } from '../ir/editor'
import { incomingPosition } from '../ir/incoming'
import { Op } from '../ir/opcodes'
import type { Value } from '../ir/value'
import { eraseWithOperands } from './dead-code'

export const TRIVIAL_PHI_RULE = { 'trivial-phi': 'A phi that merges only one value is that value' }

/**
 * Replaces the phis for which `onlyValue` finds a value, and those for which it then does. Gives the blocks of their
 * users to `touch`.
 */
export function removeTrivialPhis(
  edit: Editor,
  phis: readonly Value[],
  onlyValue: (body: Body, phi: Value) => Value,
  touch?: (block: Value) => void,
): void {
  const { body } = edit
  const pending = phis.slice()
  for (const phi of pending) {
    const value = body.opcode(phi) === Op.Phi ? onlyValue(body, phi) : 0
    if (!value) continue
    for (let use = body.firstUse(phi); use; use = body.nextUse(use)) {
      const user = body.user(use)
      if (body.opcode(user) === Op.Phi) pending.push(user)
      touch?.(body.block(user))
    }
    edit.rewrite({ rule: 'trivial-phi', subject: phi, reason: 'it merges only one value', bindings: { value } })
    edit.replaceAllUses(phi, value)
    eraseWithOperands(edit, phi)
  }
}

/** Takes one edge out of the phis of its target. */
export function removeIncoming(edit: Editor, from: Value, target: Value): void {
  const { body } = edit
  for (let phi = body.first(target); body.opcode(phi) === Op.Phi; phi = body.next(phi)) {
    edit.removePair(phi, incomingPosition(body, phi, from))
  }
}
