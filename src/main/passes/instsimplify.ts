import { dominators } from '../analysis/dominators'
import { Op } from '../ir/opcodes'
import type { Value } from '../ir/value'
import { eraseWithOperands } from './dead-code'
import type { FunctionPass } from './pass'
import { simplifyInstruction } from './simplify'
import { SIMPLIFICATIONS } from './simplify/expression'

export const instsimplify: FunctionPass = {
  name: 'instsimplify',
  unit: 'function',
  summary: 'Folds constants and applies identities, without making new instructions',
  rules: SIMPLIFICATIONS,
  run(edit, analyses) {
    const { body } = edit
    const tree = analyses.get(dominators, body)
    const visited = new Uint8Array(body.idLimit)
    const again = new Set<Value>()

    const revisit = (inst: Value): void => {
      again.add(inst)
      // An identity looks two operations deep, though never through a phi.
      if (body.opcode(inst) !== Op.Phi) for (const user of body.users(inst)) if (visited[user]) again.add(user)
    }

    const visit = (inst: Value): void => {
      visited[inst] = 1
      const found = simplifyInstruction(body, inst, tree)
      if (!found) return
      edit.rewrite({ rule: found.rule, subject: inst, reason: found.reason, bindings: found.bindings })
      for (const user of body.users(inst)) if (visited[user]) revisit(user)
      edit.replaceAllUses(inst, found.value)
      eraseWithOperands(edit, inst)
    }

    for (const block of tree.order) {
      for (let inst = body.first(block); inst; inst = body.next(inst)) visit(inst)
    }
    for (const inst of again) {
      again.delete(inst)
      visit(inst)
    }
  },
}
