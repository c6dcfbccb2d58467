import type { Body } from '../../ir/body'
import { intrinsicName } from '../../ir/intrinsics'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { Flow } from './flow'

/** Appends to a block the one that it jumps to, if nothing else leads there. */
export function absorbSuccessor(flow: Flow, block: Value): boolean {
  const { body, edit } = flow
  const successor = flow.jumpTarget(block)
  if (
    !successor ||
    flow.isBackEdge(block, successor) ||
    !body.onlyPredecessor(successor) ||
    body.isAddressTaken(successor)
  )
    return false
  if (hasLoopHeart(body, successor)) return false
  const reason = 'its only predecessor has no other successor'
  edit.rewrite({ rule: 'merge-blocks', subject: successor, reason, bindings: { into: block } })
  for (let phi; body.opcode((phi = body.first(successor))) === Op.Phi;) edit.replace(phi, body.operand(phi, 0))
  edit.erase(body.last(block))
  for (let inst; (inst = body.first(successor));) edit.move(inst, block)
  edit.replace(successor, block)
  return true
}

/** No convergent operation may come before this intrinsic in its block. */
function hasLoopHeart(body: Body, block: Value): boolean {
  for (let inst = body.first(block); inst; inst = body.next(inst)) {
    if (body.type(inst).kind === 'token' && intrinsicName(body, inst) === 'llvm.experimental.convergence.loop')
      return true
  }
  return false
}
