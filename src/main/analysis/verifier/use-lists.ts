/** `uselistorder` directives: each needs an index for every use of its value. */
import { counted } from '../../../shared/display/format'
import type { Body } from '../../ir/body'
import { Global } from '../../ir/global'
import type { UseListOrder } from '../../ir/module'
import { GLOBAL_OPERANDS } from '../../ir/module-uses'
import { Op } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'
import { type Checker } from './checker'

export function checkLocalUseListOrders(check: Checker, body: Body): void {
  for (const order of body.useListOrders) {
    checkOrder(check, order, isLocal(order.value) ? localUses(body, order.value) : null)
  }
}

export function checkGlobalUseListOrders(check: Checker): void {
  const { module } = check
  for (const order of module.damaged ? [] : module.useListOrders) {
    check.offset = order.offset
    const global = module.global(order.value)
    if (!order.label) checkOrder(check, order, check.fact(globalUses, null).get(order.value) ?? null)
    else if (!global?.hasBody) check.error`uselistorder_bb needs a function with a body, not ${check.name(order.value)}`
    else {
      const block = global.body.findLocal(order.label)
      if (global.body.opcode(block) === Op.Block) checkOrder(check, order, localUses(global.body, block))
      else check.error`${global} has no block named %${module.atoms.nameText(order.label)}`
    }
  }
}

function checkOrder(check: Checker, { indices, offset }: UseListOrder, uses: number | null): void {
  if (uses === null || uses === indices.length) return
  check.offset = offset
  check.error`this order has ${indices.length} indices, and its value has ${counted(uses, 'use')}`
}

/** As LLVM counts them: a phi does not use the blocks that it names, and a `blockaddress` does. */
function localUses(body: Body, local: Value): number | null {
  if (body.module.damaged || (body.opcode(local) === Op.Block && body.isAddressTaken(local))) return null
  return body.opcode(local) === Op.Block ? body.predecessors(local).length : body.uses(local).length
}

/**
 * The number of uses of each global, in one pass. It is null for one that an expression names, since LLVM folds and
 * merges expressions, and so counts them differently.
 */
function globalUses({ module }: Checker): Map<Value, number | null> {
  const uses = new Map<Value, number | null>(module.globals.map((global) => [global.value, 0]))
  const count = (value: Value): void => {
    const known = uses.get(value)
    if (typeof known === 'number') uses.set(value, known + 1)
  }
  for (const entry of module.constants.all) {
    if (entry instanceof Global) for (const part of GLOBAL_OPERANDS) count(entry[part])
    else if (entry.kind === 'aggregate') entry.operands.forEach(count)
    else for (const operand of entry.operands) uses.set(operand, null)
  }
  for (const { body } of module.definitions()) {
    for (const inst of body.instructions()) body.operands(inst).forEach(count)
  }
  return uses
}
