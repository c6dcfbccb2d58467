/** Reading the operands of metadata nodes. */
import { isNode, NULL_METADATA, Tag, tagOf, type Value } from '../../ir/value'
import type { Checker } from './checker'

export const isString = (operand: Value): boolean => tagOf(operand) === Tag.String
export const isAbsent = (operand: Value): boolean => operand === 0 || operand === NULL_METADATA

/** The value of an operand such as `i32 1`; null for any other. */
export function integerIn({ module }: Checker, operand: Value | undefined): bigint | null {
  const constant = module.constants.constant(operand ?? 0)
  return constant?.kind === 'integer' ? constant.integer : null
}

export const stringIn = ({ module }: Checker, operand: Value | undefined): string | null =>
  operand && isString(operand) ? module.metadata.text(operand) : null

/** Whether it is a node that the parser has already complained of. */
export function isUnread({ module }: Checker, operand: Value): boolean {
  const kind = module.metadata.kind(operand)
  return kind === 'Missing' || kind === 'Unreadable'
}

/** The operands of a node; none for any other value. */
export const itemsOf = ({ module }: Checker, operand: Value | undefined): Value[] =>
  operand && isNode(operand) ? module.metadata.operands(operand) : []

export function namedNodes({ module }: Checker, name: string): Value[] {
  return module.metadata.named.get(module.atoms.intern(name))?.nodes ?? []
}
