/** The changes to the caller's own blocks. */
import type { Body } from '../../ir/body'
import type { Editor } from '../../ir/editor'
import { Op } from '../../ir/opcodes'
import type { Use } from '../../ir/rows'
import type { Value } from '../../ir/value'
import { isStaticAlloca } from './callee'

/**
 * Moves a call and all after it to a new block, which it gives. The old block is left without a terminator. Once a block
 * has been split, it only leads to the start of a copy, so no phi names it and `isFirstSplit` saves the search.
 */
export function splitAt(edit: Editor, call: Value, name: string, isFirstSplit: boolean): Value {
  const { body } = edit
  const head = body.block(call)
  const moving: Value[] = []
  const top = body.first(body.entry)
  for (let inst = call, next; inst; inst = next) {
    next = body.next(inst)
    if (isStaticAlloca(body, inst)) edit.move(inst, top)
    else moving.push(inst)
  }
  const tail = edit.insertBlock(body.next(head), name)
  for (const inst of moving) edit.move(inst, tail)
  if (isFirstSplit) for (const use of phiUses(body, head)) edit.setUse(use, tail)
  return tail
}

/** Makes the `throwers` unwind to `pad` in place of the block `from`, with the same values for its phis. */
export function moveUnwindEdge(edit: Editor, pad: Value, from: Value, throwers: readonly Value[]): void {
  const { body } = edit
  const entries = phiUses(body, from).map((use) => ({ phi: body.user(use), position: body.position(use) - 1 }))
  for (const { phi, position } of entries) {
    if (body.block(phi) !== pad) continue
    for (const thrower of throwers) edit.addIncoming(phi, body.operand(phi, position), thrower)
    edit.removePair(phi, position)
    if (body.operandCount(phi) === 0) edit.replace(phi, edit.module.constants.poison(body.type(phi)))
  }
}

function phiUses(body: Body, block: Value): Use[] {
  return body.uses(block).filter((use) => body.opcode(body.user(use)) === Op.Phi)
}
