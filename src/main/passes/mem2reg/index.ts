import type { Analyses } from '../../analysis/analyses'
import { dominators } from '../../analysis/dominators'
import type { Editor } from '../../ir/editor'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { FunctionPass } from '../pass'
import { removeTrivialPhis, TRIVIAL_PHI_RULE } from '../phis'
import { simplifyInstruction } from '../simplify'
import { Promoter } from './promoter'
import { slotUses } from './slot-uses'

export const mem2reg: FunctionPass = {
  name: 'mem2reg',
  summary: 'Turns stack slots that are only loaded and stored into SSA values',
  unit: 'function',
  rules: {
    promote: 'Each load of a slot becomes the value last stored, with a phi where paths bring different values',
    ...TRIVIAL_PHI_RULE,
  },
  run,
  whyNot(body, inst) {
    const uses = body.opcode(inst) === Op.Alloca ? slotUses(body, inst) : null
    return typeof uses === 'string' ? [{ rule: 'promote', reason: uses }] : []
  },
}

function run(edit: Editor, analyses: Analyses): void {
  const { body } = edit
  const pending = new Set<Value>()
  for (let inst = body.first(body.entry); inst; inst = body.next(inst)) {
    if (body.opcode(inst) === Op.Alloca) pending.add(inst)
  }
  let promoter: Promoter | undefined
  for (const slot of pending) {
    pending.delete(slot)
    const uses = slotUses(body, slot)
    if (typeof uses === 'string') continue
    // A slot whose address was stored in this one may now be promotable too.
    for (const access of uses.accesses) {
      const operand = body.operand(access, 0)
      if (operand !== slot && body.opcode(operand) === Op.Alloca) pending.add(operand)
    }
    promoter ??= new Promoter(edit, analyses)
    promoter.promote(slot, uses)
  }
  if (!promoter) return
  const tree = analyses.get(dominators, body)
  removeTrivialPhis(edit, promoter.phis, (_, phi) => simplifyInstruction(body, phi, tree)?.value ?? 0)
}
