import { derivedName, type Editor } from '../../ir/editor'
import { Op, OPCODES } from '../../ir/opcodes'
import { isConstant, type Value } from '../../ir/value'
import { eraseIfDead, eraseWithOperands } from '../dead-code'
import type { Term } from './plan'
import type { Ranks } from './ranks'

/** By rank, lowest first, except that a constant is never the left operand of a variable. */
export function inOrder(values: readonly Value[], ranks: Ranks): Value[] {
  const sorted = values.toSorted(ranks.compare)
  if (sorted.length > 1 && isConstant(sorted[0]) && !isConstant(sorted[1]))
    [sorted[0], sorted[1]] = [sorted[1], sorted[0]]
  return sorted
}

/**
 * Makes the root compute `term`, and gives the value that now stands for it. The root keeps its value, so it is changed
 * in place. The other nodes are new, so that no debug record comes to name another value than before.
 */
export function rebuild(edit: Editor, ranks: Ranks, root: Value, term: Term): Value {
  const { body } = edit
  const type = body.type(root)
  const oldOperands = body.operands(root)

  const make = (opcode: Op, operands: Value[], isTop: boolean): Value => {
    const instruction = { opcode, type, operands, flags: 0 }
    if (isTop) edit.update(root, instruction)
    const inst = isTop ? root : edit.insert(root, instruction, derivedName(body, root, `.${OPCODES[opcode].name}`))
    ranks.add(inst)
    return inst
  }

  // A plan nests four deep at most.
  const emit = (part: Term, isTop: boolean): Value => {
    if (typeof part === 'number') return part
    const { opcode, terms } = part
    if (opcode === Op.Sub) return make(opcode, [edit.module.constants.zero(type), emit(terms[0], false)], isTop)
    if (terms.length === 1) return emit(terms[0], isTop)
    const values = inOrder(
      terms.map((each) => emit(each, false)),
      ranks,
    )
    return values.reduce((left, right, index) => make(opcode, [left, right], isTop && index === values.length - 1))
  }

  const result = emit(term, true)
  if (result === root) {
    for (const operand of oldOperands) eraseIfDead(edit, operand)
  } else {
    edit.replaceAllUses(root, result)
    eraseWithOperands(edit, root)
  }
  return result
}
