import type { Analyses } from '../../analysis/analyses'
import type { Body } from '../../ir/body'
import { Flag, type Flags, type Op } from '../../ir/opcodes'
import { unsigned } from '../../ir/semantics/integer'
import type { Value } from '../../ir/value'
import { simplifyExpression } from '../simplify'
import { binaryExpression, expressionOf, type Expression } from '../simplify/expression'

/** The instruction that the rules are tried on, and the questions that they ask. It changes no instruction. */
export class Site {
  readonly expression: Expression
  readonly bits: number

  constructor(
    readonly body: Body,
    readonly inst: Value,
    readonly analyses: Analyses,
  ) {
    this.expression = expressionOf(body, inst)
    this.bits = this.expression.type.scalar.bits
  }

  /** The signed value of what a pattern bound to a name that starts with C. */
  integer(constant: Value): bigint {
    return this.body.module.constants.integerOf(constant) as bigint
  }

  /** Of the instruction's type, wrapped to its width. */
  constant(integer: bigint): Value {
    return this.body.module.constants.integer(this.expression.type, integer)
  }

  /** The n for which the integer, read as unsigned at the instruction's width, is 2ⁿ; else null. */
  exponent(integer: bigint): number | null {
    const power = unsigned(this.bits, integer)
    return power !== 0n && (power & (power - 1n)) === 0n ? power.toString(2).length - 1 : null
  }

  /** Those of `nuw` and `nsw` that the instruction and all the others have. */
  wrapFlags(...others: Value[]): Flags {
    return others.reduce((flags, other) => flags & this.body.flags(other), this.expression.flags & Flag.Wrap)
  }

  /** What `a opcode b` simplifies to, or 0. */
  simplified(opcode: Op, a: Value, b: Value): Value {
    return simplifyExpression(this.body, binaryExpression(this.body, opcode, a, b))?.value ?? 0
  }

  /** The complaint of a "one use" guard, or null if it holds. */
  shared(value: Value, what: string): string | null {
    return this.body.hasOneUse(value) ? null : `the ${what} has other uses, so it would stay and the code would grow`
  }
}
