/** Works out a `DIExpression` on the values of a run. */
import { isFlawed, Pointer, type Datum } from '../../exec/datum'
import { signed, unsigned } from '../../ir/semantics/integer'

/** A value on DWARF's stack. It keeps its width, since the operations stand for instructions of that width. */
export interface Term {
  datum: Datum
  bits: number
}

type Operation = (a: bigint, b: bigint, bits: number) => bigint | null

const shift =
  (operation: Operation): Operation =>
  (a, b, bits) =>
    b >= 0n && b < bits ? operation(a, b, bits) : null

/** The ordered comparisons are left out: LLVM writes the signed and the unsigned ones alike. */
const BINARY = new Map<string, Operation>([
  ['plus', (a, b) => a + b],
  ['minus', (a, b) => a - b],
  ['mul', (a, b) => a * b],
  ['div', (a, b) => (b === 0n ? null : a / b)],
  ['mod', (a, b) => (b === 0n ? null : a % b)],
  ['and', (a, b) => a & b],
  ['or', (a, b) => a | b],
  ['xor', (a, b) => a ^ b],
  ['shl', shift((a, b) => a << b)],
  ['shr', shift((a, b, bits) => unsigned(bits, a) >> b)],
  ['shra', shift((a, b) => a >> b)],
  ['eq', (a, b) => BigInt(a === b)],
  ['ne', (a, b) => BigInt(a !== b)],
])

/** Null where it has an operation that is not known, or reads what is not there. `load` reads a pointer. */
export function evaluate(
  operations: readonly string[],
  inputs: readonly Term[],
  load: (pointer: Pointer) => Datum | null,
): Term | null {
  const stack = operations.includes('DW_OP_LLVM_arg') ? [] : inputs.slice(0, 1)
  const words = [...operations]
  const number = (word = words.shift() ?? ''): Term | null =>
    /^-?\d+$/.test(word) ? { datum: signed(64, BigInt(word)), bits: 64 } : null
  function next(name: string): Term | null | undefined {
    if (name === 'LLVM_arg') return inputs.at(Number(words.shift()))
    if (name === 'constu' || name === 'consts') return number()
    if (name.startsWith('lit')) return number(name.slice(3))
    const top = stack.pop()
    if (!top || name === 'stack_value') return top
    if (name === 'plus_uconst') return combine('plus', top, number())
    if (name === 'not') return combine('xor', top, number('-1'))
    if (name === 'neg') return combine('mul', top, number('-1'))
    if (name === 'LLVM_convert') return convert(top, Number(words.shift()), words.shift())
    if (name !== 'deref') return combine(name, stack.pop(), top)
    const datum = top.datum instanceof Pointer ? load(top.datum) : null
    return datum === null ? null : { datum, bits: top.bits }
  }
  for (let word; (word = words.shift()) !== undefined;) {
    const term = next(word.replace('DW_OP_', ''))
    if (!term) return null
    stack.push(term)
  }
  return stack.at(-1) ?? null
}

function combine(name: string, left: Term | undefined, right: Term | null): Term | null {
  const operation = BINARY.get(name)
  if (!operation || !left || !right) return null
  const [a, b] = [left.datum, right.datum]
  if (isFlawed(a) || isFlawed(b)) return isFlawed(a) ? left : right
  if (typeof b !== 'bigint') return null
  if (a instanceof Pointer && (name === 'plus' || name === 'minus'))
    return { ...left, datum: a.plus(Number(name === 'plus' ? b : -b)) }
  const result = typeof a === 'bigint' ? operation(a, b, left.bits) : null
  return result === null ? null : { ...left, datum: signed(left.bits, result) }
}

/** They come in pairs: the first says how to read the value, and the second what it becomes. */
function convert(term: Term, bits: number, encoding: string | undefined): Term | null {
  if (isFlawed(term.datum)) return term
  if (typeof term.datum !== 'bigint' || !(bits > 0 && bits <= 128)) return null
  const isWidened = bits > term.bits && encoding !== 'DW_ATE_signed'
  return { datum: signed(bits, isWidened ? unsigned(term.bits, term.datum) : term.datum), bits }
}
