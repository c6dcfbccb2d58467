/** Cuts of branches and blocks. */
import { Dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { removeIncoming } from '../../passes/phis'
import { Flow } from '../../passes/simplifycfg/flow'
import { forwardEmptyBlock } from '../../passes/simplifycfg/forward'
import { absorbSuccessor } from '../../passes/simplifycfg/merge'
import { eraseUnreachable } from '../../passes/simplifycfg/unreachable'
import type { Cut, Draft } from './draft'

export const isJump = (body: Body, inst: Value): boolean => body.opcode(inst) === Op.Br && body.operandCount(inst) === 1

/** Ends a block with a jump to one of its successors or, with 0, with a return. */
export function endWith(draft: Draft, body: Body, last: Value, target: Value): void {
  const edit = draft.edit(body)
  const { types, constants } = body.module
  const block = body.block(last)
  const successors = body.successors(block)
  for (const [at, successor] of successors.entries()) {
    if (at !== successors.indexOf(target)) removeIncoming(edit, block, successor)
  }
  if (body.opcode(last) === Op.Invoke) {
    const operands = body.operands(last).filter((operand) => body.opcode(operand) !== Op.Block)
    edit.update(last, { opcode: Op.Call, operands })
  } else edit.replace(last, body.hasUses(last) ? constants.zero(body.type(last)) : 0)
  const { returnType } = body.global.valueType
  const result = returnType.kind === 'void' ? [] : [constants.zero(returnType)]
  edit.insert(block, { opcode: target ? Op.Br : Op.Ret, type: types.void, operands: target ? [target] : result })
  draft.afterwards(body, () => dropUnreachable(draft, body))
}

function dropUnreachable(draft: Draft, body: Body): void {
  const tree = new Dominators(body)
  const unreachable = body.blocks().filter((block) => !tree.isReachable(block))
  eraseUnreachable(new Flow(draft.edit(body), tree.order), unreachable)
}

/** Makes a jump of each branch for which `choose` picks a successor. */
const branches = (choose: (successors: Value[], ran: (block: Value) => boolean) => Value | undefined): Cut => ({
  name: 'branches',
  edits: (draft) =>
    draft.forInstructions((body, inst) => {
      if (!body.is(inst, Trait.Terminator) || body.operandCount(inst) < 2) return false
      const target = choose([...new Set(body.successors(body.block(inst)))], (block) => draft.observed.ran(body, block))
      return target !== undefined && (() => endWith(draft, body, inst, target))
    }),
})

export const branchesTaken = branches((successors, ran) => {
  const taken = successors.filter(ran)
  return taken.length === 1 ? taken[0] : undefined
})
export const firstBranches = branches((successors) => successors.at(0))
export const lastBranches = branches((successors) => successors.at(-1))

export const earlyReturns: Cut = {
  name: 'blocks',
  edits: (draft) =>
    draft.forInstructions((body, inst) => {
      const target = isJump(body, inst) ? body.operand(inst, 0) : 0
      // A jump to a bare return is as short.
      return target !== 0 && body.opcode(body.first(target)) !== Op.Ret && (() => endWith(draft, body, inst, 0))
    }),
}

export const switchCases: Cut = {
  name: 'branches',
  edits: (draft) =>
    draft.forInstructions((body, inst) => {
      const count = body.opcode(inst) === Op.Switch ? body.operandCount(inst) / 2 - 1 : 0
      return Array.from({ length: count }, (_, at) => () => {
        removeIncoming(draft.edit(body), body.block(inst), body.operand(inst, 2 * at + 3))
        draft.edit(body).removePair(inst, 2 * at + 2)
        draft.afterwards(body, () => dropUnreachable(draft, body))
      })
    }),
}

/** Applies one of `simplifycfg`'s rules to each block that only jumps on. */
const jumps = (rule: (flow: Flow, block: Value) => unknown): Cut => ({
  name: 'blocks',
  edits: (draft) =>
    draft.module.definitions().flatMap(({ body }) => {
      const { order } = new Dominators(body)
      const flow = new Flow(draft.edit(body), order)
      return order
        .filter((block) => flow.jumpTarget(block))
        .map((block) => () => {
          if (body.opcode(block) === Op.Block) rule(flow, block)
        })
    }),
})

export const chainedBlocks = jumps(absorbSuccessor)
export const emptyBlocks = jumps(forwardEmptyBlock)

export const unreachableBlocks: Cut = {
  name: 'blocks',
  edits: (draft) => draft.module.definitions().map((global) => () => dropUnreachable(draft, global.body)),
}
