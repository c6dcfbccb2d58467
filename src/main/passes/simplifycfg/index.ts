import type { Analyses } from '../../analysis/analyses'
import { dominators, Dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import type { Editor } from '../../ir/editor'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { FunctionPass } from '../pass'
import { removeTrivialPhis, TRIVIAL_PHI_RULE } from '../phis'
import { foldChoice } from './branches'
import { Flow } from './flow'
import { forwardEmptyBlock, threadConstants } from './forward'
import { absorbSuccessor } from './merge'
import { branchToSelect } from './select'
import { eraseUnreachable } from './unreachable'

export const simplifyCfg: FunctionPass = {
  name: 'simplifycfg',
  summary: 'Removes the blocks and branches that make no difference',
  unit: 'function',
  rules: {
    'unreachable-block': 'Blocks that no path from the entry reaches go',
    'constant-branch': 'A branch or switch on a constant becomes a jump',
    'same-target': 'A branch or switch whose edges all lead to one block becomes a jump',
    'default-case': 'The cases of a switch that lead where its default does go',
    'merge-blocks': 'A block joins its only predecessor, if that has no other successor',
    'empty-block': 'A block that only jumps on goes, and its predecessors lead to its target',
    'thread-edge': 'An edge that decides the branch of an otherwise empty block goes straight to where that leads',
    'branch-to-select': 'A small diamond or triangle becomes straight code with selects',
    ...TRIVIAL_PHI_RULE,
  },
  run,
}

/** Each search for unreachable loops costs a walk of the whole function, so there are only so many. */
const SEARCH_LIMIT = 16

function run(edit: Editor, analyses: Analyses): void {
  const { body } = edit
  let tree = analyses.get(dominators, body)
  for (let searches = 1; ; searches++) {
    const flow = new Flow(edit, tree.order)
    const unreachable = body.blocks().filter((block) => !tree.isReachable(block))
    eraseUnreachable(flow, unreachable)
    if (searches === SEARCH_LIMIT || settle(flow, tree.order)) return
    tree = new Dominators(body)
  }
}

/** Applies the rules until none does anything. Gives false if it left blocks that may be unreachable. */
function settle(flow: Flow, order: readonly Value[]): boolean {
  const { body } = flow
  let isSettled = true
  for (let blocks = order; blocks.length > 0; blocks = flow.takeTouched()) {
    // Blocks grow front to back, and empty ones go back to front, so that nothing is moved twice.
    const live: Value[] = []
    for (const block of blocks) {
      if (body.opcode(block) !== Op.Block) continue
      if (flow.isEnteredForwards(block)) {
        simplifyBlock(flow, block)
        live.push(block)
      } else if (body.predecessors(block).length === 0) eraseUnreachable(flow, [block])
      else isSettled = false
    }
    for (const block of live.reverse()) if (body.opcode(block) === Op.Block) forwardEmptyBlock(flow, block)
  }
  return isSettled
}

function simplifyBlock(flow: Flow, block: Value): void {
  const { body, edit } = flow
  if (body.opcode(body.first(block)) === Op.Phi) removeTrivialPhis(edit, body.phis(block), onlyValue, flow.touch)
  let changed = false
  while (foldChoice(flow, block) || absorbSuccessor(flow, block) || branchToSelect(flow, block)) changed = true
  threadConstants(flow, block)
  // The predecessor may now absorb this block, or see an arm in it.
  if (changed) flow.touch(block)
  const predecessor = body.onlyPredecessor(block)
  if (predecessor && (changed || flow.jumpTarget(predecessor)) && !body.isAddressTaken(block)) flow.touch(predecessor)
}

/** The one value that a phi merges besides itself, or 0. Undef counts as a value: to skip it would take dominators. */
function onlyValue(body: Body, phi: Value): Value {
  let only = 0
  for (let position = body.operandCount(phi) - 2; position >= 0; position -= 2) {
    const value = body.operand(phi, position)
    if (value === phi || value === only) continue
    if (only) return 0
    only = value
  }
  return only || body.module.constants.poison(body.type(phi))
}
