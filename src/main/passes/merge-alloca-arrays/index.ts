import { layoutOf } from '../../ir/data-layout'
import { rebaseDebugUses, salvageDebugUses } from '../../ir/debug-records'
import { derivedName, type Editor } from '../../ir/editor'
import { markedPointer } from '../../ir/intrinsics'
import { Flag, Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { FunctionPass } from '../pass'
import { isStackArray, mergePlan, type Group, type Member } from './plan'

export const mergeAllocaArrays: FunctionPass = {
  name: 'merge-alloca-arrays',
  summary: 'Makes the stack arrays of one element type slices of one array',
  unit: 'function',
  rules: {
    'merge-arrays': 'Two or more stack arrays of one element type get one array, with room and alignment for all',
    'drop-lifetime': "A member's lifetime markers go, since on the merged array they would end every member",
    'rebase-member': 'A member becomes a GEP to its slice, from where the old indices apply',
  },
  run(edit, analyses) {
    for (const group of analyses.get(mergePlan, edit.body).groups) merge(edit, group)
  },
  whyNot(body, inst, analyses) {
    if (!isStackArray(body, inst)) return []
    const isInEntry = body.block(inst) === body.entry
    const reason = isInEntry ? analyses.get(mergePlan, body).reasons.get(inst) : 'it is not in the entry block'
    return reason ? [{ rule: 'merge-arrays', reason }] : []
  },
}

function merge(edit: Editor, group: Group): void {
  const { body, module } = edit
  const { members } = group
  const reason = `${members.length} stack arrays have the same element type, and every use of them can be rebased`
  edit.rewrite({ rule: 'merge-arrays', subject: members[0].alloca, reason })
  const elementType = module.types.array(group.element, group.length)
  const type = module.types.pointerTo(elementType, group.addressSpace)
  const alloca = { opcode: Op.Alloca, type, operands: [], elementType, alignment: group.align }
  const merged = edit.insert(body.first(body.entry), alloca, 'mergedArray')
  for (const member of members) {
    if (member.markers.length > 0) dropMarkers(edit, member)
    rebase(edit, group, member, merged)
  }
}

function dropMarkers(edit: Editor, { alloca, markers }: Member): void {
  const { body } = edit
  edit.rewrite({ rule: 'drop-lifetime', subject: alloca, reason: 'the end of one member would end all the others' })
  for (const marker of markers) {
    let pointer = markedPointer(body, marker)
    edit.erase(marker)
    while (pointer !== alloca && !body.hasUses(pointer)) {
      const source = body.operand(pointer, 0)
      salvageDebugUses(edit, pointer)
      edit.erase(pointer)
      pointer = source
    }
  }
}

function rebase(edit: Editor, group: Group, { alloca, start }: Member, merged: Value): void {
  const { body, module } = edit
  const offset = start * group.elementSize
  const reason = `its slice starts at element ${start}, which is byte ${offset}`
  edit.rewrite({ rule: 'rebase-member', subject: alloca, reason, bindings: { merged } })
  const indexType = module.types.integer(layoutOf(module).pointer(group.addressSpace).indexBits)
  const type = module.types.pointerTo(group.element, group.addressSpace)
  const operands = [merged, module.constants.integer(indexType, 0), module.constants.integer(indexType, start)]
  const gep = { opcode: Op.GetElementPtr, type, operands, elementType: body.elementType(merged), flags: Flag.InBounds }
  const needsCast = type !== body.type(alloca)
  let slice = edit.insert(alloca, gep, needsCast ? derivedName(body, alloca, '.slice') : '')
  if (needsCast) slice = edit.insert(alloca, { opcode: Op.BitCast, type: body.type(alloca), operands: [slice] })
  edit.takeName(slice, alloca)
  rebaseDebugUses(edit, alloca, merged, offset)
  edit.replace(alloca, slice)
}
