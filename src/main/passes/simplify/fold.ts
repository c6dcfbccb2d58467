/** The constant folder. What an operation means is in `ir/semantics`; this adds constants, vectors and undef. */
import type { Body } from '../../ir/body'
import type { Constants } from '../../ir/constants'
import { Op } from '../../ir/opcodes'
import { evaluate } from '../../ir/semantics/evaluate'
import { isSubnormal } from '../../ir/semantics/float'
import type { Scalar } from '../../ir/semantics/scalar'
import type { Type } from '../../ir/types'
import { isConstant, type Value } from '../../ir/value'
import type { Expression } from './expression'
import { applyLaws } from './laws'

/** The result of arithmetic, a comparison, a cast or a `select` whose operands are all constants; else 0. */
export function foldConstants(body: Body, expression: Expression): Value {
  const { constants } = body.module
  const { opcode, type, operands } = expression
  if (!operands.every(isConstant)) return 0
  const from = body.type(operands[0])
  if (from.kind !== 'vector') return type.kind === 'vector' ? 0 : foldLane(body, expression)
  if (type.kind !== 'vector' || (opcode === Op.BitCast && from.count !== type.count)) return 0

  const lane = (index: number): Value => {
    const elements = operands.map((operand) => memberOf(constants, operand, index))
    return elements.includes(0) ? 0 : foldLane(body, { ...expression, type: type.element, operands: elements })
  }
  const listsLanes = operands.some((operand) => constants.kind(operand) === 'aggregate')
  const lanes = Array.from({ length: listsLanes ? type.count : 1 }, (_, index) => lane(index))
  return lanes.includes(0) ? 0 : vectorOf(constants, type, lanes)
}

/** An element or field of a constant, however that is spelled; 0 if it is not known. */
export function memberOf(constants: Constants, value: Value, index: number): Value {
  const constant = constants.constant(value)
  const type = constant?.type.member(index)
  if (!constant || !type) return 0
  switch (constant.kind) {
    case 'undef':
    case 'poison':
      return constants.make(constant.kind, type)
    case 'zeroinitializer':
      return constants.zero(type)
    case 'splat':
      return constant.operands[0]
    case 'aggregate':
      return constant.operands[index] ?? 0
    default:
      return 0
  }
}

/** One lane stands for all. */
function vectorOf(constants: Constants, type: Type, lanes: readonly Value[]): Value {
  if (lanes.some((lane) => lane !== lanes[0])) return constants.make('aggregate', type, { operands: lanes })
  const kind = constants.kind(lanes[0])
  return kind === 'undef' || kind === 'poison' ? constants.make(kind, type) : constants.splat(type, lanes[0])
}

function foldLane(body: Body, expression: Expression): Value {
  const { constants } = body.module
  const { type, operands } = expression
  const scalars = operands.map((operand) => scalarOf(constants, operand))
  if (!scalars.every((scalar) => scalar !== null)) return applyLaws(body, expression)?.value ?? 0
  const from = body.type(operands[0])
  const outcome = evaluate(expression, from, scalars)
  if (outcome === null) return 0
  if (typeof outcome !== 'bigint') return constants.poison(type)
  // A function may ask for subnormals to be flushed to zero.
  if (isFlushable(type, outcome) || scalars.some((scalar) => isFlushable(from, scalar))) return 0
  return type.isFloat ? constants.float(type, outcome) : constants.integer(type, outcome)
}

const isFlushable = (type: Type, scalar: Scalar): boolean =>
  type.isFloat && scalar !== 'poison' && isSubnormal(type, scalar)

function scalarOf(constants: Constants, value: Value): Scalar | null {
  const constant = constants.constant(value)
  if (constant?.kind === 'integer' || constant?.kind === 'float') return constant.integer
  return constant?.kind === 'poison' ? 'poison' : null
}
