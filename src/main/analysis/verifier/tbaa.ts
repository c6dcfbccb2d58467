/** `!tbaa` access tags, and the type nodes on their paths. */
import { lastAtMost } from '../../ir/tables'
import { isNode, type Value } from '../../ir/value'
import type { Checker } from './checker'
import { integerIn, isString, isUnread, itemsOf } from './nodes'

export function checkAccessTag(check: Checker, tag: Value): void {
  const items = itemsOf(check, tag)
  if (items.length === 0) return check.error`the access tag ${check.name(tag)} is empty`
  // LLVM upgrades the scalar tags of old.
  if (items.length < 3 || !isNode(items[0])) return
  const [base, access, offset] = items
  if (isUnread(check, base) || isUnread(check, access)) return
  const accessItems = itemsOf(check, access)
  const isSized = accessItems.length >= 3 && isNode(accessItems[0])
  const required = isSized ? 4 : 3
  if (items.length !== required && items.length !== required + 1) {
    return check.error`the access tag ${check.name(tag)} needs ${required} or ${required + 1} operands, not ${items.length}`
  }
  if (!isNode(access) || items.slice(2).some((item) => integerIn(check, item) === null)) {
    return check.error`the access tag ${check.name(tag)} needs two type nodes and then integers`
  }
  // `i1 true` reads as −1.
  if (![0n, 1n, -1n].includes(integerIn(check, items[required]) ?? 0n)) {
    return check.error`the last operand of ${check.name(tag)} says whether the memory is constant, so it must be 0 or 1`
  }
  if (!isSized) checkPath(check, base, access, Number(integerIn(check, offset)))
}

interface TypeNode {
  /** A scalar's one field is its parent. A root has none. */
  fields: Value[]
  offsets: number[]
}

/** Null if it is malformed. */
function readTypeNode(check: Checker, node: Value): TypeNode | null {
  const items = itemsOf(check, node)
  const type: TypeNode = { fields: [], offsets: [] }
  for (let at = 1; at < items.length; at += 2) {
    const offset = items.length === 2 ? 0 : Number(integerIn(check, items[at + 1]) ?? -1)
    if (!isString(items[0]) || !isNode(items[at]) || offset < (type.offsets.at(-1) ?? 0)) return null
    type.fields.push(items[at])
    type.offsets.push(offset)
  }
  return type
}

/** From the base type, the field at the offset must lead to the access type, and on to a root. */
function checkPath(check: Checker, base: Value, access: Value, offset: number): void {
  const seen = new Set<Value>()
  for (let node = base; !isUnread(check, node);) {
    const type = check.fact(readTypeNode, node)
    if (!type) {
      return check.error`the type ${check.name(node)} needs a name, and then types with offsets that do not fall`
    }
    const { fields, offsets } = type
    if (fields.length === 0) {
      if (!seen.has(access)) {
        check.error`the path from ${check.name(base)} does not reach the access type ${check.name(access)}`
      }
      return
    }
    if (seen.has(node)) return check.error`the type ${check.name(node)} contains itself`
    seen.add(node)
    if (node === access && (offset !== 0 || fields.length > 1)) {
      return check.error`the access type ${check.name(access)} must be a scalar, and be accessed at its start`
    }
    const index = lastAtMost(offsets, offset)
    if (index < 0) return check.error`the type ${check.name(node)} has no field at offset ${offset}`
    offset -= offsets[index]
    node = fields[index]
  }
}
