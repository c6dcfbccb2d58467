/** Works out what the leaves of a tree come to, without changing any instruction. */
import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { integerBinary, signed } from '../../ir/semantics/integer'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { negatedValue } from '../simplify/expression'
import type { Action, Plan, Term } from './plan'
import { leavesOf, isOneUse, type Tree } from './tree'

const IDENTITIES: Partial<Record<Op, bigint>> = { [Op.Add]: 0n, [Op.Mul]: 1n, [Op.And]: -1n, [Op.Or]: 0n, [Op.Xor]: 0n }
const ABSORBERS: Partial<Record<Op, bigint>> = { [Op.Mul]: 0n, [Op.And]: 0n, [Op.Or]: -1n }

/** A leaf of a sum, read as `times`·base + `plus`. */
interface Multiple {
  leaf: Value
  negated: boolean
  times: bigint
  plus: bigint
}

export function reduce(body: Body, tree: Tree): Plan {
  const reduction = new Reduction(body, tree.opcode, body.type(tree.nodes[0].value))
  if (tree.nodes.some(({ value, isLeaf }) => !isLeaf && body.opcode(value) === Op.Sub))
    reduction.actions.push('negations')
  if (tree.opcode === Op.Add) reduction.addUp(tree)
  else if (tree.opcode === Op.Mul) reduction.multiply(leavesOf(body, tree))
  else reduction.combineBits(leavesOf(body, tree))
  return reduction.finish()
}

class Reduction {
  readonly actions: Action[] = []
  private readonly terms: Term[] = []
  private constant: bigint | null = null

  constructor(
    private readonly body: Body,
    private readonly opcode: Op,
    private readonly type: Type,
  ) {}

  addUp({ nodes }: Tree): void {
    const byBase = new Map<Value, Multiple[]>()
    for (const { value, isLeaf, negated } of nodes) {
      if (!isLeaf || this.takeConstant(value, negated)) continue
      const [base, times, plus] = this.asMultiple(value)
      const multiples = byBase.get(base) ?? []
      multiples.push({ leaf: value, negated, times: negated ? -times : times, plus: negated ? -plus : plus })
      byBase.set(base, multiples)
    }
    for (const [base, multiples] of byBase) this.addMultiples(base, multiples)
  }

  multiply(factors: Value[]): void {
    for (const factor of factors) if (!this.takeConstant(factor)) this.terms.push(factor)
  }

  combineBits(leaves: Value[]): void {
    const kept = new Set<Value>()
    for (const leaf of leaves) {
      if (this.takeConstant(leaf)) continue
      const isRepeat = kept.has(leaf)
      if (isRepeat) this.actions.push(this.opcode === Op.Xor ? 'cancel' : 'repeats')
      if (isRepeat && this.opcode === Op.Xor) kept.delete(leaf)
      else kept.add(leaf)
    }
    for (const leaf of kept) {
      if (!kept.delete(this.invertedValue(leaf))) continue
      kept.delete(leaf)
      this.actions.push('cancel')
      this.fold(this.opcode === Op.And ? 0n : -1n)
    }
    for (const leaf of kept) this.terms.push(leaf)
  }

  finish(): Plan {
    const { actions, terms, constant, opcode } = this
    if (constant === ABSORBERS[opcode]) return { terms: [this.integer(constant)], actions: [...actions, 'identity'] }
    if (constant === IDENTITIES[opcode]) actions.push('identity')
    else if (constant !== null) terms.push(this.integer(constant))
    return { terms: terms.length > 0 ? terms : [this.integer(IDENTITIES[opcode] as bigint)], actions }
  }

  private asMultiple(leaf: Value): [base: Value, times: bigint, plus: bigint] {
    const { body } = this
    const negated = negatedValue(body, leaf)
    if (negated) return [negated, -1n, 0n]
    const inverted = this.invertedValue(leaf)
    if (inverted) return [inverted, -1n, -1n]
    const times = isOneUse(body, leaf, Op.Mul) ? body.module.constants.integerOf(body.operand(leaf, 1)) : null
    return times === null ? [leaf, 1n, 0n] : [body.operand(leaf, 0), times, 0n]
  }

  private addMultiples(base: Value, multiples: Multiple[]): void {
    const [first] = multiples
    if (multiples.length === 1 && !first.negated) return void this.terms.push(first.leaf)
    let times = 0n
    for (const multiple of multiples) {
      times = signed(this.type.bits, times + multiple.times)
      if (multiple.plus !== 0n) this.fold(multiple.plus)
    }
    if (multiples.length > 1) this.actions.push(times === 0n ? 'cancel' : 'repeats')
    if (times === 1n) this.terms.push(base)
    else if (times === -1n) this.terms.push({ opcode: Op.Sub, terms: [base] })
    else if (times !== 0n) this.terms.push({ opcode: Op.Mul, terms: [base, this.integer(times)] })
  }

  /** The X of `X ^ −1`; 0 for any other value. */
  private invertedValue(value: Value): Value {
    const { body } = this
    const isNot = body.opcode(value) === Op.Xor && body.module.constants.integerOf(body.operand(value, 1)) === -1n
    return isNot ? body.operand(value, 0) : 0
  }

  private takeConstant(value: Value, negated = false): boolean {
    const integer = this.body.module.constants.integerOf(value)
    if (integer !== null) this.fold(negated ? signed(this.type.bits, -integer) : integer)
    return integer !== null
  }

  private fold(integer: bigint): void {
    if (this.constant === null) return void (this.constant = integer)
    this.actions.push('fold-constants')
    this.constant = integerBinary(this.opcode, 0, this.type.bits, this.constant, integer) as bigint
  }

  private integer(integer: bigint): Value {
    return this.body.module.constants.integer(this.type, integer)
  }
}
