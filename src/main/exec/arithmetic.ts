/** One lane of arithmetic, by the meaning in `ir/semantics`, with the reason in words when it goes wrong. */
import { Flag, FLAG_WORDS, Op, OPCODES } from '../ir/opcodes'
import { evaluate, type Operation } from '../ir/semantics/evaluate'
import { integerBinary, isDivision, isShift, unsigned } from '../ir/semantics/integer'
import type { Evaluation } from '../ir/semantics/scalar'
import type { Type } from '../ir/types'
import type { Context } from './context'
import { Poison, type Lane } from './datum'
import { evaluateSoftly, toNumber } from './floats'
import { undefinedBehaviour } from './outcome'

const SYMBOLS: Partial<Record<Op, string>> = { [Op.Add]: '+', [Op.Sub]: '−', [Op.Mul]: '×', [Op.Shl]: '<<' }

/** An arithmetic operation, a comparison, or a cast between numbers. `from` is the scalar type of the first operand. */
export function arithmetic(cx: Context, operation: Operation, from: Type, lanes: readonly Lane[]): Lane {
  const [dividend, divisor] = lanes
  if (isDivision(operation.opcode)) {
    if (divisor instanceof Poison) undefinedBehaviour('the divisor is poison, which may be zero', divisor)
    const mayOverflow = dividend instanceof Poison && divisor === -1n
    if (mayOverflow && integerBinary(operation.opcode, 0, from.bits, 'poison', divisor) !== 'poison') {
      undefinedBehaviour('it divides poison by -1, which may overflow', dividend)
    }
    if (divisor === 0n) undefinedBehaviour('it divides by zero')
  }
  return cx.strictly(lanes, (...operands) => {
    const result = compute(operation, from, operands)
    if (typeof result === 'bigint') return result
    if (result === 'poison') return explain(cx, operation, from, operands)
    const [a, b] = operands
    return undefinedBehaviour(b === 0n ? 'it divides by zero' : `${a} / -1 overflows i${from.bits}`)
  })
}

function compute(operation: Operation, from: Type, operands: bigint[]): Evaluation {
  return evaluate(operation, from, operands) ?? evaluateSoftly(operation, from, operands)
}

/** The flag to blame is one that gives poison by itself, where there is none without flags. */
function explain(cx: Context, operation: Operation, from: Type, operands: bigint[]): Poison {
  const { opcode, predicate, type } = operation
  const isPoisonWith = (flags: number): boolean =>
    compute({ opcode, predicate, type, flags }, from, operands) === 'poison'
  const [a, b] = operands
  const to = `i${type.scalar.bits}`
  if (isPoisonWith(0)) {
    if (isShift(opcode))
      return cx.poison(`it shifts by ${unsigned(from.bits, b)}, and an ${to} has only ${from.bits} bits`)
    return cx.poison(`${toNumber(from, a)} does not fit in ${opcode === Op.FPToSI ? 'a signed' : 'an unsigned'} ${to}`)
  }
  const isGuilty = ([, flag]: [string, number]): boolean =>
    flag !== Flag.Fast && (operation.flags & flag) !== 0 && isPoisonWith(flag)
  const [word] = [...FLAG_WORDS].find(isGuilty) as [string, number]
  const formula = (x: bigint, y: bigint): string => (opcode === Op.Trunc ? `${x}` : `${x} ${SYMBOLS[opcode]} ${y}`)
  const broken: Record<string, () => string> = {
    nsw: () => `${formula(a, b)} does not fit in a signed ${to}`,
    nuw: () => `${formula(unsigned(from.bits, a), unsigned(from.bits, b ?? 0n))} does not fit in an unsigned ${to}`,
    exact: () => (isShift(opcode) ? `shifting ${a} by ${b} drops bits that are set` : `${a} is no multiple of ${b}`),
    disjoint: () => `${a} and ${b} have a set bit in common`,
    nneg: () => `${a} is negative`,
    samesign: () => `${a} and ${b} differ in sign`,
    nnan: () => `an operand or the result of ${OPCODES[opcode].name} is a NaN`,
    ninf: () => `an operand or the result of ${OPCODES[opcode].name} is infinite`,
  }
  return cx.poison(`${broken[word]()}, which ${word} rules out`, word)
}
