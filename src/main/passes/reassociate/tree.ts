/** A tree is a root with the one-use operations of the same kind below it. Negations may sit between them. */
import type { Body } from '../../ir/body'
import type { RankedTree } from '../../ir/journal'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { negatedValue } from '../simplify/expression'
import type { Ranks } from './ranks'

export interface Tree {
  opcode: Op
  /** In pre-order, from left to right. `negated` says whether an odd number of negations is above the node. */
  nodes: { value: Value; isLeaf: boolean; parent: number | null; negated: boolean }[]
}

/** Floating-point, vector and `i1` operations are left alone. */
export function hasTreeType(body: Body, inst: Value): boolean {
  const type = body.type(inst)
  return type.kind === 'integer' && type.bits > 1
}

export const isOneUse = (body: Body, value: Value, opcode: Op): boolean =>
  body.opcode(value) === opcode && body.hasOneUse(value)

/** 0 unless it has exactly one use. */
export const soleUser = (body: Body, inst: Value): Value => (body.hasOneUse(inst) ? body.user(body.firstUse(inst)) : 0)

export function isRoot(body: Body, inst: Value): boolean {
  const opcode = body.opcode(inst)
  const takesNegations = opcode === Op.Add || opcode === Op.Mul
  if (!(takesNegations || (opcode >= Op.And && opcode <= Op.Xor)) || !hasTreeType(body, inst)) return false
  let user = soleUser(body, inst)
  while (takesNegations && negatedValue(body, user)) user = soleUser(body, user)
  return body.opcode(user) !== opcode
}

export function flatten(body: Body, root: Value): Tree {
  const opcode = body.opcode(root)
  const nodes: Tree['nodes'] = []
  const pending: Tree['nodes'] = [{ value: root, isLeaf: false, parent: null, negated: false }]
  for (let node; (node = pending.pop());) {
    const parent = nodes.push(node) - 1
    if (node.isLeaf) continue
    const isNegation = body.opcode(node.value) === Op.Sub
    for (let position = 1; position >= (isNegation ? 1 : 0); position--) {
      const value = body.operand(node.value, position)
      pending.push({ value, isLeaf: !isInner(body, value, opcode), parent, negated: node.negated !== isNegation })
    }
  }
  return { opcode, nodes }
}

function isInner(body: Body, value: Value, opcode: Op): boolean {
  if (!isOneUse(body, value, Op.Sub)) return isOneUse(body, value, opcode)
  const operand = negatedValue(body, value)
  if (!operand || opcode === Op.Mul) return operand !== 0
  // In a sum, the negation of a single term is a term like any other.
  return (
    opcode === Op.Add &&
    (isOneUse(body, operand, Op.Add) || (negatedValue(body, operand) !== 0 && body.hasOneUse(operand)))
  )
}

/** Not for a sum. Each negation in a product counts as a leaf −1. */
export function leavesOf(body: Body, { nodes }: Tree): Value[] {
  const leaves: Value[] = []
  for (const { value, isLeaf } of nodes) {
    if (isLeaf) leaves.push(value)
    else if (body.opcode(value) === Op.Sub) leaves.push(body.module.constants.integer(body.type(value), -1))
  }
  return leaves
}

/** Whether it is ((first op second) op third) and so on, over just these leaves. */
export function isChainOf({ nodes }: Tree, leaves: readonly unknown[]): boolean {
  const first = leaves.length - 1
  if (nodes.length !== first + leaves.length) return false
  return leaves.every((leaf, index) => nodes[first + index].isLeaf && nodes[first + index].value === leaf)
}

/** An inner node has the rank that it had when the sweep passed it. */
export function ranked({ nodes }: Tree, ranks: Ranks): RankedTree {
  return nodes.map(({ value, isLeaf, parent }) => ({ value, isLeaf, parent, rank: ranks.of(value) }))
}
