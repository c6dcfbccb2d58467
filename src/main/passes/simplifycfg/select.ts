import type { Body } from '../../ir/body'
import { moveDebugRecords } from '../../ir/debug-records'
import { constantMayTrap, isSpeculatable } from '../../ir/effects'
import { incomingPosition, incomingValue } from '../../ir/incoming'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { derivedName } from '../../ir/editor'
import { jumpTo } from './branches'
import type { Flow } from './flow'
import { hasLoopClaims, isAboutChoice, keepAttachments } from './hints'

/** The most instructions of one arm, and the most selects, that are cheaper than a branch. */
const ARM_LIMIT = 2
const SELECT_LIMIT = 3

/** Turns a branch whose two edges meet again at once, or after a few cheap instructions, into selects. */
export function branchToSelect(flow: Flow, block: Value): boolean {
  const { body, edit } = flow
  const branch = body.last(block)
  if (body.opcode(branch) !== Op.Br || body.operandCount(branch) !== 3) return false
  const yes = body.operand(branch, 1)
  const no = body.operand(branch, 2)
  const afterYes = exitOfArm(flow, yes)
  const afterNo = exitOfArm(flow, no)
  const join = afterYes && (afterYes === no || afterYes === afterNo) ? afterYes : afterNo === yes ? yes : 0
  if (!join || join === block || hasLoopClaims(body, block)) return false

  const sources = [yes, no].map((side) => (side === join ? block : side))
  const phis = body.phis(join).map((phi) => ({ phi, values: sources.map((from) => incomingValue(body, phi, from)) }))
  const differing = phis.filter(({ values }) => values[0] !== values[1])
  if (differing.length > SELECT_LIMIT) return false
  if (differing.some(({ values }) => values.some((value) => constantMayTrap(body.module, value)))) return false

  const condition = body.operand(branch, 0)
  const reason = 'its edges meet again, and what lies between is cheap and safe to run either way'
  edit.rewrite({ rule: 'branch-to-select', subject: branch, reason, bindings: { condition, join } })
  const arms = sources.filter((source) => source !== block)
  for (const arm of arms) hoist(flow, arm, branch)
  const attachments = keepAttachments(body, branch, isAboutChoice)
  for (const { phi, values } of phis) {
    const select = { opcode: Op.Select, type: body.type(phi), operands: [condition, ...values], attachments }
    const value = values[0] === values[1] ? values[0] : edit.insert(branch, select, derivedName(body, phi, '.sel'))
    for (const source of sources) edit.removePair(phi, incomingPosition(body, phi, source))
    edit.addIncoming(phi, value, block)
  }
  jumpTo(flow, block, join)
  for (const arm of arms) {
    edit.erase(body.last(arm))
    edit.erase(arm)
  }
  return true
}

/** Where a block jumps to, if it has one predecessor and could as well run there; else 0. */
function exitOfArm(flow: Flow, arm: Value): Value {
  const { body } = flow
  const exit = flow.jumpTarget(arm)
  if (!exit || !isCheap(body, arm) || !body.onlyPredecessor(arm)) return 0
  return body.isAddressTaken(arm) || hasLoopClaims(body, arm) ? 0 : exit
}

function isCheap(body: Body, arm: Value): boolean {
  let count = 0
  for (let inst = body.first(arm); inst !== body.last(arm); inst = body.next(inst)) {
    if (body.is(inst, Trait.DebugRecord)) continue
    if (++count > ARM_LIMIT || body.opcode(inst) === Op.FRem || !isSpeculatable(body, inst)) return false
  }
  return true
}

/** Moves an arm's instructions before the branch. They now run on both paths, so they take the branch's location. */
function hoist({ body, edit }: Flow, arm: Value, branch: Value): void {
  moveDebugRecords(edit, arm, branch)
  for (let inst; (inst = body.first(arm)) !== body.last(arm);) {
    edit.move(inst, branch)
    if (body.location(inst)) edit.update(inst, { location: body.location(branch) })
  }
}
