/**
 * Patterns over instructions, written as algebra: `(X + C1) · C2`, `(X udiv exact Y) · Y`, `select(B, X, undef)`.
 *
 * - A capital name matches any value, and the same one wherever it repeats. One that starts with C matches only an
 *   integer constant or a splat of one. `MIN` and `MAX` are the signed limits; `0` also matches a null pointer.
 * - An operator is a symbol, an opcode or an `icmp` predicate, followed by the flags that it needs. There is no
 *   precedence: inner operations are in parentheses. `−X` is `0 − X`, and `~X` is `X ^ −1`.
 * - Commutative operations and comparisons match in either order.
 * - A match binds each name, and each inner operation under its own text, such as `X + C1`.
 */
import type { Body } from '../../ir/body'
import {
  FLAG_WORDS,
  hasTrait,
  INTEGER_PREDICATES,
  Op,
  OPCODES,
  swappedPredicate,
  Trait,
  type Flags,
  type Predicate,
} from '../../ir/opcodes'
import { signed, signedMinimum } from '../../ir/semantics/integer'
import type { Value } from '../../ir/value'
import type { Expression } from './expression'

export type Bindings = Readonly<Record<string, Value>>

export interface Pattern {
  kind: 'any' | 'constant' | 'integer' | 'undef' | 'poison' | 'operation'
  text: string
  /** Where a match keeps the value. Parts with the same text share a slot. */
  slot: number
  /** `Op.None` for a leaf. */
  opcode: Op
  flags: Flags
  predicate: Predicate
  operands: readonly Pattern[]
}

const SYMBOLS: Record<string, string> = {
  '+': 'add',
  '−': 'sub',
  '·': 'mul',
  '<<': 'shl',
  '&': 'and',
  '|': 'or',
  '^': 'xor',
}

const INTEGERS: Record<string, (bits: number) => bigint> = {
  '0': () => 0n,
  '1': (bits) => signed(bits, 1n),
  '−1': () => -1n,
  false: () => 0n,
  true: () => -1n,
  MIN: signedMinimum,
  MAX: (bits) => ~signedMinimum(bits),
}

export const integerAt = (pattern: Pattern, bits: number): bigint => INTEGERS[pattern.text](bits)

const slots = new Map<string, number>()

function part(kind: Pattern['kind'], text: string, rest?: Partial<Pattern>): Pattern {
  if (!slots.has(text)) slots.set(text, slots.size)
  return { kind, text, slot: slots.get(text) ?? 0, opcode: Op.None, flags: 0, predicate: '', operands: [], ...rest }
}

function leaf(text: string): Pattern {
  if (text === 'undef' || text === 'poison') return part(text, text)
  return part(text in INTEGERS ? 'integer' : text.startsWith('C') ? 'constant' : 'any', text)
}

function operation(text: string, word: string, operands: Pattern[], flags: Flags = 0): Pattern {
  const predicate = INTEGER_PREDICATES.find((each) => each === word) ?? ''
  const opcode: Op = predicate ? Op.ICmp : OPCODES.findIndex(({ name }) => name === (SYMBOLS[word] ?? word))
  if (opcode < 0) throw new Error(`internal error: '${word}' in the pattern ${text} is no operation`)
  return part('operation', text, { opcode, flags, predicate, operands })
}

export function parsePattern(source: string): Pattern {
  const tokens = [...source.matchAll(/−1|\w+|<<|\S/g)]
  let at = 0
  const peek = (): string => tokens[at]?.[0] ?? ')'
  const take = (): string => tokens[at++][0]
  const textFrom = (first: number): string => source.slice(tokens[first].index, tokens[at]?.index).trim()

  function term(): Pattern {
    const first = at
    const word = take()
    if (word === '−' || word === '~') {
      const operands = word === '−' ? [leaf('0'), term()] : [term(), leaf('−1')]
      return operation(textFrom(first), word === '−' ? 'sub' : 'xor', operands)
    }
    if (word !== '(' && peek() !== '(') return leaf(word)
    if (word !== '(') take()
    const operands = [infix()]
    while (take() === ',') operands.push(infix())
    return word === '(' ? operands[0] : operation(textFrom(first), word, operands)
  }

  function infix(): Pattern {
    const first = at
    const left = term()
    if (peek() === ')' || peek() === ',') return left
    const word = take()
    const flags = FLAG_WORDS.has(peek()) ? FLAG_WORDS.get(take()) : 0
    const right = term()
    return operation(textFrom(first), word, [left, right], flags)
  }

  return infix()
}

/** The pattern in each order of its commutative operands, so that matching one never backtracks. */
export function ordersOf(pattern: Pattern): Pattern[] {
  const orders = pattern.operands
    .reduce<Pattern[][]>((lists, next) => lists.flatMap((list) => ordersOf(next).map((each) => [...list, each])), [[]])
    .map((operands) => ({ ...pattern, operands }))
  if (pattern.opcode !== Op.ICmp && !hasTrait(pattern.opcode, Trait.Commutative)) return orders
  const predicate = swappedPredicate(pattern.predicate)
  return [...orders, ...orders.map((order) => ({ ...order, predicate, operands: order.operands.toReversed() }))]
}

/** By slot: the value, and the number of the attempt that put it there. A failed match allocates nothing. */
const values: Value[] = []
const attempts: number[] = []
let attempt = 0

/** Matches one of the `ordersOf` a pattern. */
export function match(body: Body, pattern: Pattern, expression: Expression): Bindings | null {
  if (!isOperation(pattern, expression.opcode, expression.predicate, expression.flags)) return null
  attempt++
  for (let position = 0; position < pattern.operands.length; position++) {
    if (!matches(body, pattern.operands[position], expression.operands[position])) return null
  }
  return collect(pattern, {})
}

function isOperation(pattern: Pattern, opcode: Op, predicate: Predicate, flags: Flags): boolean {
  return opcode === pattern.opcode && predicate === pattern.predicate && (flags & pattern.flags) === pattern.flags
}

function matches(body: Body, pattern: Pattern, value: Value): boolean {
  const { constants } = body.module
  switch (pattern.kind) {
    case 'undef':
    case 'poison':
      return constants.kind(value) === pattern.kind
    case 'integer': {
      const integer = constants.integerOf(value)
      if (integer === null) return pattern.text === '0' && constants.kind(value) === 'null'
      return integer === integerAt(pattern, body.type(value).scalar.bits)
    }
    case 'constant':
      if (constants.integerOf(value) === null) return false
      break
    case 'operation':
      if (body.opcode(value) !== pattern.opcode) return false
      if (!isOperation(pattern, pattern.opcode, body.predicate(value), body.flags(value))) return false
      for (let position = 0; position < pattern.operands.length; position++) {
        if (!matches(body, pattern.operands[position], body.operand(value, position))) return false
      }
  }
  if (attempts[pattern.slot] === attempt) return values[pattern.slot] === value
  attempts[pattern.slot] = attempt
  values[pattern.slot] = value
  return true
}

function collect(pattern: Pattern, bindings: Record<string, Value>): Bindings {
  for (const operand of pattern.operands) {
    collect(operand, bindings)
    if (attempts[operand.slot] === attempt) bindings[operand.text] = values[operand.slot]
  }
  return bindings
}
