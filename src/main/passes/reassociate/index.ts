import { dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import type { Editor } from '../../ir/editor'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { FunctionPass } from '../pass'
import { pullOutFactors } from './factor'
import { ACTIONS, type Action, type Plan } from './plan'
import { prepare } from './prepare'
import { Ranks } from './ranks'
import { inOrder, rebuild } from './rebuild'
import { reduce } from './reduce'
import { flatten, isChainOf, isRoot, ranked, type Tree } from './tree'

/** Each sweep finds what the one before it exposed, such as one more level of common factors. */
const SWEEP_LIMIT = 32

export const reassociate: FunctionPass = {
  name: 'reassociate',
  unit: 'function',
  summary: 'Sorts each tree of add, mul, and, or or xor by rank, so that constants fold and operands cancel',
  rules: {
    'shift-to-multiply': 'X << C → X·2ᶜ, next to a multiply or an add',
    'subtract-to-add': 'X − Y → X + −Y, next to a one-use add or subtraction',
    'negation-to-multiply': '−(X·Y) → X·Y·−1',
    ...ACTIONS,
  },
  run(edit, analyses) {
    const blocks = analyses.get(dominators, edit.body).order
    for (let count = 0, changed = true; changed && count < SWEEP_LIMIT; count++) {
      const prepared = prepare(edit, blocks)
      changed = sweep(edit, blocks) || prepared
    }
  },
}

/** Gives whether anything was rewritten. */
function sweep(edit: Editor, blocks: readonly Value[]): boolean {
  const { body } = edit
  const ranks = new Ranks(body)
  let changed = false
  for (const block of blocks) {
    ranks.enterBlock()
    for (let inst = body.first(block); inst; inst = body.next(inst)) {
      ranks.add(inst)
      if (isRoot(body, inst) && rewriteTree(edit, ranks, inst)) changed = true
    }
  }
  return changed
}

function rewriteTree(edit: Editor, ranks: Ranks, root: Value): boolean {
  const { body } = edit
  const tree = flatten(body, root)
  const { terms, actions } = planFor(body, tree)
  const leaves = actions.length === 0 ? inOrder(terms as Value[], ranks) : null
  if (leaves && isChainOf(tree, leaves)) return false

  const done = (Object.keys(ACTIONS) as Action[]).filter((action) =>
    leaves ? action === 'sort' : actions.includes(action),
  )
  const reason = done.map((action) => ACTIONS[action]).join('; ')
  edit.rewrite({ rule: done[0], subject: root, reason, tree: edit.isRecorded ? ranked(tree, ranks) : undefined })
  let result = root
  // Swapping two operands rebuilds nothing, so the flags stay.
  if (leaves?.length === 2) edit.update(root, { operands: leaves })
  else result = rebuild(edit, ranks, root, { opcode: tree.opcode, terms })
  if (edit.isRecorded) edit.explain({ tree: ranked(result === root ? flatten(body, root) : lone(result), ranks) })
  return true
}

function planFor(body: Body, tree: Tree): Plan {
  const plan = reduce(body, tree)
  return (tree.opcode === Op.Add && plan.actions.length === 0 && pullOutFactors(body, plan.terms)) || plan
}

const lone = (value: Value): Tree => ({
  opcode: Op.None,
  nodes: [{ value, isLeaf: true, parent: null, negated: false }],
})
