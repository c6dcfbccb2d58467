/** `uselistorder` directives: each must be a real permutation of its value's uses. */
import { counted } from '../../../shared/format'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import type { UseListOrder } from '../../ir/module'
import { usesOfGlobal } from '../../ir/module-uses'
import { Op } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'
import { type Checker } from './checker'

export function checkLocalUseListOrders(check: Checker, body: Body): void {
  for (const order of body.useListOrders) {
    const isCountable = isLocal(order.value) && body.opcode(order.value) !== Op.Missing
    checkOrder(check, order, isCountable ? localUses(body, order.value) : null)
  }
}

export function checkGlobalUseListOrders(check: Checker): void {
  for (const order of check.module.useListOrders) {
    check.offset = order.offset
    const global = check.module.global(order.value)
    if (!order.label) checkOrder(check, order, global && !check.module.damaged ? globalUses(check, global) : null)
    else if (!global?.hasBody) check.error`uselistorder_bb needs a function with a body, not ${check.name(order.value)}`
    else {
      const block = order.label > 0 ? global.body.findLocal(order.label) : 0
      if (global.body.opcode(block) === Op.Block) checkOrder(check, order, localUses(global.body, block))
      else check.error`${global} has no block named %${check.module.atoms.nameText(order.label)}`
    }
  }
}

/** As LLVM counts them: a phi does not use the blocks that it names, and a `blockaddress` does. */
function localUses(body: Body, local: Value): number | null {
  if (body.module.damaged || (body.opcode(local) === Op.Block && body.isAddressTaken(local))) return null
  return body.opcode(local) === Op.Block ? body.predecessors(local).length : body.uses(local).length
}

function checkOrder(check: Checker, { indices, offset }: UseListOrder, uses: number | null): void {
  check.offset = offset
  if (
    indices.length < 2 ||
    new Set(indices).size < indices.length ||
    indices.some((index) => index >= indices.length)
  ) {
    check.error`a use-list order needs two or more different indices, each below their count`
  } else if (indices.every((index, position) => index === position)) check.error`a use-list order must change the order`
  else if (uses !== null && uses !== indices.length) {
    check.error`this order has ${indices.length} indices, and its value has ${counted(uses, 'use')}`
  }
}

/** A constant that names the global is one use of it, however often that constant is used. */
function globalUses({ module }: Checker, global: Global): number {
  const direct = usesOfGlobal(module, global).flatMap((use) => (use.kind === 'node' ? [] : use.operand))
  const inConstants = module.constants.all.flatMap((entry) => ('operands' in entry ? entry.operands : []))
  return direct.concat(inConstants).filter((operand) => operand === global.value).length
}
