/** Finds what an instruction can be replaced by, without making or changing any instruction. */
import { canBePoison, canBeUndef, shiftsInRange } from '../../analysis/definedness'
import type { Dominators } from '../../analysis/dominators'
import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { isShift } from '../../ir/semantics/integer'
import { isConstant, type Value } from '../../ir/value'
import { expressionOf, type Expression, type Simplification } from './expression'
import { foldConstants } from './fold'
import { applyLaws } from './laws'
import { simplifyExtractElement, simplifyExtractValue } from './members'
import { simplifyPhi } from './phi'
import { simplifyGep, simplifyNullTest } from './pointers'

/** An existing value or a constant that refines an instruction of a reachable block, with the reason. */
export function simplifyInstruction(body: Body, inst: Value, dominators: Dominators): Simplification | null {
  const found = simplifyByOpcode(body, inst, dominators)
  // No intrinsic may be passed a constant tile.
  return found && isConstant(found.value) && body.type(inst).kind === 'x86_amx' ? null : found
}

function simplifyByOpcode(body: Body, inst: Value, dominators: Dominators): Simplification | null {
  const opcode = body.opcode(inst)
  switch (opcode) {
    case Op.Phi:
      return simplifyPhi(body, inst, dominators)
    case Op.Freeze:
      return simplifyFreeze(body, body.operand(inst, 0))
    case Op.GetElementPtr:
      return simplifyGep(body, inst)
    case Op.ExtractValue:
      return simplifyExtractValue(body, inst)
    case Op.ExtractElement:
      return simplifyExtractElement(body, inst)
    default:
      return opcode >= Op.Add && opcode <= Op.Select ? simplifyExpression(body, expressionOf(body, inst)) : null
  }
}

/** For arithmetic, a comparison, a cast or a `select`. */
export function simplifyExpression(body: Body, expression: Expression): Simplification | null {
  const found =
    simplifyToPoison(body, expression) ??
    applyLaws(body, expression) ??
    fold(body, expression) ??
    simplifySelectOfUndef(body, expression) ??
    simplifyNullTest(body, expression)
  const { constants } = body.module
  // Before `splat (…)`, LLVM had no plain spelling for a scalable constant other than zero.
  return found && !constants.writesSplats && constants.kind(found.value) === 'splat' ? null : found
}

function fold(body: Body, expression: Expression): Simplification | null {
  const value = foldConstants(body, expression)
  return value ? { value, rule: 'fold-constants', reason: 'every operand is a constant' } : null
}

function simplifyToPoison(body: Body, { opcode, type, operands }: Expression): Simplification | null {
  const { constants } = body.module
  const [a, b = 0] = operands
  if (constants.kind(a) === 'poison' || (opcode !== Op.Select && constants.kind(b) === 'poison')) {
    return { value: constants.poison(type), rule: 'poison', reason: 'an operand is poison' }
  }
  if (!isShift(opcode) || constants.integerOf(b) === null || shiftsInRange(body, b)) return null
  return { value: constants.poison(type), rule: 'poison', reason: 'the shift is by the width of the type or more' }
}

function simplifySelectOfUndef(body: Body, { opcode, operands }: Expression): Simplification | null {
  if (opcode !== Op.Select) return null
  const arm = [1, 2].find((position) => body.module.constants.kind(operands[position]) === 'undef')
  if (!arm || canBePoison(body, operands[3 - arm])) return null
  return { value: operands[3 - arm], rule: 'undef', reason: 'one arm is undef, and the other cannot be poison' }
}

function simplifyFreeze(body: Body, value: Value): Simplification | null {
  const { constants } = body.module
  const kind = constants.kind(value)
  const type = body.type(value)
  if ((kind === 'undef' || kind === 'poison') && type.scalar.bits > 0) {
    return { value: constants.zero(type), rule: 'undef', reason: `a frozen ${kind} may be any one value, so it is 0` }
  }
  if (canBeUndef(body, value) || canBePoison(body, value)) return null
  return { value, rule: 'freeze', reason: 'the operand can be neither undef nor poison' }
}
