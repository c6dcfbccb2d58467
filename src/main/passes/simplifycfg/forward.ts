/** Edges that can go past a block that does nothing. */
import type { Body } from '../../ir/body'
import { moveDebugRecords, skipDebugRecords } from '../../ir/debug-records'
import { incomingValue } from '../../ir/incoming'
import { Op } from '../../ir/opcodes'
import type { Use } from '../../ir/rows'
import type { Value } from '../../ir/value'
import { isChoice, targetFinder } from './branches'
import type { Flow } from './flow'
import { hasLoopClaims } from './hints'

/** Erases a block that has only phis and a jump, by sending its predecessors to its target. */
export function forwardEmptyBlock(flow: Flow, block: Value): void {
  const { body, edit } = flow
  const target = flow.jumpTarget(block)
  if (!target || target === block || !canBypass(body, block) || !feedsOnlyPhis(body, block, target)) return
  const edges = edgesTo(body, block)
  if (!edges.every((edge) => canRedirect(flow, edge, block, target))) return
  const reason = 'it does nothing but jump on'
  edit.rewrite({ rule: 'empty-block', subject: block, reason, bindings: { target } })
  for (const edge of edges) redirect(flow, edge, block, target)
  flow.dropEdge(block, target)
  edit.erase(body.last(block))
  moveDebugRecords(edit, block, body.firstAfterPhis(target))
  for (const phi of body.phis(block)) edit.erase(phi)
  edit.erase(block)
}

/** Where a block only branches on a phi, sends each edge that brings a constant straight to where that leads. */
export function threadConstants(flow: Flow, block: Value): void {
  const { body, edit } = flow
  const phi = body.first(block)
  const choice = body.last(block)
  if (body.opcode(phi) !== Op.Phi || !isChoice(body, choice) || body.operand(choice, 0) !== phi) return
  if (!body.hasOneUse(phi) || body.opcode(body.next(phi)) === Op.Phi || !canBypass(body, block)) return
  const edges = edgesTo(body, block)
  // Going past a loop's header would give the loop a second entry.
  if (edges.some((edge) => flow.isBackEdge(sourceOf(body, edge), block))) return
  const targetOf = targetFinder(body, choice)
  for (const edge of edges) {
    const from = sourceOf(body, edge)
    const value = incomingValue(body, phi, from)
    const target = body.module.constants.kind(value) === 'integer' ? targetOf(value) : 0
    if (!target || !canRedirect(flow, edge, block, target)) continue
    const reason = 'on this edge, the phi that it branches on is a constant'
    edit.rewrite({ rule: 'thread-edge', subject: choice, reason, bindings: { from, value, target } })
    redirect(flow, edge, block, target)
    flow.dropEdge(from, block)
  }
}

function canBypass(body: Body, block: Value): boolean {
  if (skipDebugRecords(body, body.firstAfterPhis(block)) !== body.last(block)) return false
  return block !== body.entry && !body.isAddressTaken(block) && !hasLoopClaims(body, block)
}

/** Whether the phis of a block are used only by those of its target, on the edge between the two. */
function feedsOnlyPhis(body: Body, block: Value, target: Value): boolean {
  for (const phi of body.phis(block)) {
    for (let use = body.firstUse(phi); use; use = body.nextUse(use)) {
      const user = body.user(use)
      if (body.opcode(user) !== Op.Phi || body.block(user) !== target) return false
      if (body.operand(user, body.position(use) + 1) !== block) return false
    }
  }
  return true
}

/** The operands of terminators that name a block. */
const edgesTo = (body: Body, block: Value): Use[] =>
  body.uses(block).filter((use) => body.opcode(body.user(use)) !== Op.Phi)

const sourceOf = (body: Body, edge: Use): Value => body.block(body.user(edge))

/** What a phi of the target gets on the way from `from` through `block`. */
function valueThrough(body: Body, phi: Value, from: Value, block: Value): Value {
  const value = incomingValue(body, phi, block)
  return body.opcode(value) === Op.Phi && body.block(value) === block ? incomingValue(body, value, from) : value
}

function canRedirect(flow: Flow, edge: Use, block: Value, target: Value): boolean {
  const { body } = flow
  const from = sourceOf(body, edge)
  const opcode = body.opcode(body.user(edge))
  if (opcode !== Op.Br && opcode !== Op.Switch && opcode !== Op.Invoke) return false
  // The claims about an inner loop would come to apply to an outer one.
  if (flow.isBackEdge(block, target) && hasLoopClaims(body, from)) return false
  // Two edges from one block must bring the same values.
  for (let phi = body.first(target); body.opcode(phi) === Op.Phi; phi = body.next(phi)) {
    const direct = incomingValue(body, phi, from)
    if (!direct) break
    if (direct !== valueThrough(body, phi, from, block)) return false
  }
  return true
}

function redirect(flow: Flow, edge: Use, block: Value, target: Value): void {
  const { body, edit } = flow
  const from = sourceOf(body, edge)
  for (let phi = body.first(target); body.opcode(phi) === Op.Phi; phi = body.next(phi)) {
    edit.addIncoming(phi, valueThrough(body, phi, from, block), from)
  }
  edit.setUse(edge, target)
  flow.touch(from)
  flow.touch(target)
}
