import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { eraseIfDead } from '../dead-code'
import type { Flow } from './flow'

/** Erases blocks that no other block leads to. One whose address is taken stays, with nothing in it but `unreachable`. */
export function eraseUnreachable(flow: Flow, blocks: readonly Value[]): void {
  const { body, edit } = flow
  const { constants, types } = body.module
  const isDone = (block: Value): boolean =>
    body.isAddressTaken(block) && body.opcode(body.first(block)) === Op.Unreachable
  const doomed = blocks.filter((block) => !isDone(block))
  if (doomed.length === 0) return
  edit.rewrite({ rule: 'unreachable-block', subject: doomed[0], reason: 'no path leads there from the entry' })
  for (const block of doomed) for (const successor of body.successors(block)) flow.dropEdge(block, successor)
  const operands: Value[] = []
  for (const block of doomed) {
    for (let inst; (inst = body.last(block));) {
      for (const operand of body.operands(inst)) operands.push(operand)
      if (body.hasUses(inst)) edit.replaceAllUses(inst, constants.poison(body.type(inst)))
      edit.erase(inst)
    }
  }
  for (const block of doomed) {
    if (body.isAddressTaken(block)) edit.insert(block, { opcode: Op.Unreachable, type: types.void, operands: [] })
    else edit.erase(block)
  }
  for (const operand of operands) eraseIfDead(edit, operand)
}
