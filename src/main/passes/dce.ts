import type { Analyses } from '../analysis/analyses'
import { dominators } from '../analysis/dominators'
import type { Body } from '../ir/body'
import type { Editor } from '../ir/editor'
import { isTriviallyDead } from '../ir/effects'
import { isLifetimeMarker } from '../ir/intrinsics'
import { Op } from '../ir/opcodes'
import type { Value } from '../ir/value'
import { eraseUnused, eraseWithOperands, UNUSED_RULE } from './dead-code'
import type { FunctionPass } from './pass'

export const dce: FunctionPass = {
  name: 'dce',
  summary: 'Erases instructions that have no uses and no effects',
  unit: 'function',
  rules: {
    ...UNUSED_RULE,
    'unused-slot': 'A stack slot that only lifetime markers use goes, with those markers',
  },
  run,
}

function run(edit: Editor, analyses: Analyses): void {
  const { body } = edit
  const slots: Value[] = []
  // Most functions have nothing dead, and then need no dominator tree.
  const isReachable = (inst: Value): boolean =>
    body.block(inst) === body.entry || analyses.get(dominators, body).isReachable(body.block(inst))
  for (let block = body.entry; block; block = body.next(block)) {
    for (let inst = body.first(block); inst; inst = body.next(inst)) {
      if (isTriviallyDead(body, inst) && isReachable(inst)) eraseUnused(edit, inst)
      else if (body.opcode(inst) === Op.Alloca) slots.push(inst)
    }
  }
  for (const slot of slots) {
    const markers = onlyMarkers(body, slot)
    if (!markers?.length || !isReachable(slot)) continue
    edit.rewrite({ rule: 'unused-slot', subject: slot, reason: 'only lifetime markers use it' })
    for (const marker of markers) eraseWithOperands(edit, marker)
  }
}

/** A slot's lifetime markers, also those behind a bitcast; null if it has any other use. */
function onlyMarkers(body: Body, slot: Value): Value[] | null {
  const markers: Value[] = []
  const pointers = [slot]
  for (const pointer of pointers) {
    for (let use = body.firstUse(pointer); use; use = body.nextUse(use)) {
      const user = body.user(use)
      if (isLifetimeMarker(body, user)) markers.push(user)
      else if (body.opcode(user) === Op.BitCast) pointers.push(user)
      else return null
    }
  }
  return markers
}
