/** The variables named `llvm.…`, which LLVM itself reads. */
import type { Global } from '../../ir/global'
import type { Checker } from './checker'
import { baseGlobal } from './constants'
import { isInteger } from './types'

export function checkSpecialVariable(check: Checker, global: Global): void {
  const name = check.module.nameOf(global)
  const isUsedList = name === 'llvm.used' || name === 'llvm.compiler.used'
  if (!isUsedList && name !== 'llvm.global_ctors' && name !== 'llvm.global_dtors') return
  if (global.linkage !== 'appending') check.error`${global} must be appending, not ${global.linkage}`
  if (global.valueType.kind !== 'array') return
  if (isUsedList) return checkUsedList(check, global)
  const { element } = global.valueType
  const [priority, ...pointers] = element.kind === 'struct' ? element.subtypes : []
  if (pointers.length !== 2 || !isInteger(priority, 32) || pointers.some((type) => type.kind !== 'pointer')) {
    check.error`each element of ${global} must be an i32 priority, a function and a pointer, not ${element}`
  }
}

function checkUsedList(check: Checker, global: Global): void {
  const { element, count } = global.valueType
  if (element.kind !== 'pointer') return check.error`${global} must hold pointers, not ${element}`
  const list = check.module.constants.constant(global.initializer)
  if (list?.kind !== 'aggregate' && count > 0) {
    check.error`${global} must list globals, not be ${check.name(global.initializer)}`
  }
  for (const member of list?.operands ?? []) {
    const target = baseGlobal(check, member)
    if (!target || target.name <= 0) check.error`${global} can list only named globals, not ${check.name(member)}`
  }
}
