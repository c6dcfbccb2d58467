import type { Body } from '../../ir/body'
import { Op, PREDICATES } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isConstant, type Value } from '../../ir/value'
import type { Expression, Simplification } from './expression'
import { integerAt, match, ordersOf, parsePattern, type Bindings, type Pattern } from './pattern'

const each = (words: string, laws: (word: string) => string[]): string[] => words.split(' ').flatMap(laws)

/**
 * The first that matches wins. A law holds under any flags, and applies only where its two sides have one type. The
 * tests prove every integer law of this table.
 */
// prettier-ignore
export const LAWS: readonly string[] = [
  'X + undef → undef', 'X + 0 → X', 'X + −X → 0', '(X − Y) + Y → X', 'X + ~X → −1', '(X − Y) + (Y − X) → 0',
  'X − undef → undef', 'undef − X → undef', 'X − 0 → X', 'X − X → 0', '(X + Y) − Y → X', 'X − (X − Y) → Y',
  'X · undef → 0', 'X · 0 → 0', 'X · 1 → X', '(X udiv exact Y) · Y → X', '(X sdiv exact Y) · Y → X',
  ...each('udiv sdiv urem srem', (op) => [
    `X ${op} undef → poison`, `X ${op} 0 → poison`, `undef ${op} X → 0`, `0 ${op} X → 0`,
  ]),
  ...each('udiv sdiv', (op) => [`X ${op} 1 → X`, `X ${op} X → 1`]),
  ...each('urem srem', (op) => [`X ${op} 1 → 0`, `X ${op} X → 0`, `(X ${op} Y) ${op} Y → X ${op} Y`]),
  '(X · nuw Y) udiv Y → X', '(X · nsw Y) sdiv Y → X', '(X · nuw Y) urem Y → 0', '(X · nsw Y) srem Y → 0', 'X srem −1 → 0',
  ...each('<< lshr ashr', (op) => [`X ${op} undef → poison`, `X ${op} 0 → X`, `0 ${op} X → 0`, `undef ${op} X → 0`]),
  '−1 ashr X → −1', '(X << nuw Y) lshr Y → X', '(X << nsw Y) ashr Y → X',
  '(X lshr exact Y) << Y → X', '(X ashr exact Y) << Y → X',
  'X & undef → 0', 'X & 0 → 0', 'X & −1 → X', 'X & X → X', 'X & ~X → 0', '(X | Y) & X → X', '(X & Y) & X → X & Y',
  'X | undef → −1', 'X | −1 → −1', 'X | 0 → X', 'X | X → X', 'X | ~X → −1', '(X & Y) | X → X', '(X | Y) | X → X | Y',
  'X ^ undef → undef', 'X ^ 0 → X', 'X ^ X → 0', 'X ^ ~X → −1', '(X ^ Y) ^ Y → X',
  ...each('eq ne', (op) => [`X ${op} undef → undef`]),
  ...each('eq ule sle', (op) => [`X ${op} X → true`]),
  ...each('ne ult slt', (op) => [`X ${op} X → false`]),
  ...each('ule uge sle sge', (op) => [`X ${op} undef → true`]),
  ...each('ult ugt slt sgt', (op) => [`X ${op} undef → false`]),
  'X ult 0 → false', 'X uge 0 → true', 'X ugt −1 → false', 'X ule −1 → true',
  'X slt MIN → false', 'X sge MIN → true', 'X sgt MAX → false', 'X sle MAX → true',
  '(X urem Y) ult Y → true', '(X urem Y) uge Y → false', '(X & Y) ule X → true', '(X & Y) ugt X → false',
  'zext(X) slt 0 → false', 'zext(X) sge 0 → true',
  'B ne false → B', 'B eq true → B', 'zext(B) ne 0 → B', 'sext(B) ne 0 → B', 'zext(B) eq 1 → B',
  'trunc(undef) → undef', 'zext(undef) → 0', 'sext(undef) → 0', 'trunc(zext(X)) → X', 'trunc(sext(X)) → X',
  'bitcast(X) → X', 'bitcast(undef) → undef', 'bitcast(bitcast(X)) → X', 'fneg(fneg(X)) → X',
  'select(true, X, Y) → X', 'select(false, X, Y) → Y', 'select(undef, X, Y) → Y', 'select(B, X, X) → X',
  'select(B, X, poison) → X', 'select(B, poison, X) → X', 'select(B, true, false) → B',
  'select(B, B, false) → B', 'select(B, true, B) → B',
]

interface Law {
  text: string
  pattern: Pattern
  result: Pattern
}

const ORDERED_LAWS: readonly Law[] = LAWS.flatMap((text) => {
  const [left, result] = text.split(' → ').map(parsePattern)
  return ordersOf(left).map((pattern) => ({ text, pattern, result }))
})

/** The opcode of a local; this stands for any constant. */
const CONSTANT = 0xff
const shapeOf = (body: Body, value: Value): number => (isConstant(value) ? CONSTANT : body.opcode(value))

function fits(pattern: Pattern | undefined, shape: number): boolean {
  return !pattern || pattern.kind === 'any' || shape === (pattern.opcode === Op.None ? CONSTANT : pattern.opcode)
}

const lawsByShape = new Map<number, Law[]>()

/** The few laws that could match, going by the operation and the shapes of its first two operands. */
function candidates(body: Body, { opcode, predicate, operands }: Expression): Law[] {
  const first = shapeOf(body, operands[0])
  const second = operands.length > 1 ? shapeOf(body, operands[1]) : 0
  const key = (PREDICATES.indexOf(predicate) << 24) | (opcode << 16) | (first << 8) | second
  let laws = lawsByShape.get(key)
  if (!laws) {
    laws = ORDERED_LAWS.filter(({ pattern }) => pattern.opcode === opcode && pattern.predicate === predicate)
    laws = laws.filter(({ pattern }) => fits(pattern.operands[0], first) && fits(pattern.operands[1], second))
    lawsByShape.set(key, laws)
  }
  return laws
}

export function applyLaws(body: Body, expression: Expression): Simplification | null {
  for (const { text, pattern, result } of candidates(body, expression)) {
    const bindings = match(body, pattern, expression)
    const value = bindings ? instantiate(body, result, expression.type, bindings) : 0
    if (!bindings || body.type(value) !== expression.type) continue
    const rule = result.kind === 'poison' ? 'poison' : text.includes('undef') ? 'undef' : 'identity'
    return { value, rule, reason: text, bindings }
  }
  return null
}

function instantiate(body: Body, result: Pattern, type: Type, bindings: Bindings): Value {
  const { constants } = body.module
  if (result.kind === 'undef' || result.kind === 'poison') return constants.make(result.kind, type)
  return result.kind === 'integer'
    ? constants.integer(type, integerAt(result, type.scalar.bits))
    : bindings[result.text]
}
