/** A breakpoint's condition, such as `%i > 5 && %p != null`, `%x is poison` or `hits == 100`. */
import type { Type } from '../../ir/types'
import { isLocal, type Value } from '../../ir/value'
import { parseOperand } from '../../text/parser/operand'
import { findFlaw, flawName, integerOf, isList, Poison, Undef, type Datum } from '../datum'
import { toNumber } from '../floats'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import type { Site } from '../site'
import { valuesInScope } from './scope'

export type Condition = () => boolean

type Numeric = bigint | number

const RELATIONS: Record<string, (a: Numeric, b: Numeric) => boolean> = {
  '==': (a, b) => a >= b && a <= b,
  '!=': (a, b) => !(a >= b && a <= b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
}

const TEST = /^(%"[^"]*"|[^\s=!<>]+)\s*(==|!=|<=|>=|<|>|is\b)\s*(\S.*)$/

/** Integers compare as signed. Throws an error fit to show. */
export function parseCondition(m: Machine, site: Site, text: string): Condition {
  if (text.trim() === '') return () => true
  const alternatives = text.split('||').map((all) => all.split('&&').map((test) => parseTest(m, site, test.trim())))
  return () => alternatives.some((tests) => tests.every((test) => test()))
}

function parseTest(m: Machine, site: Site, text: string): Condition {
  const { routine } = site
  const { body } = routine
  const [, left, relation, right] = TEST.exec(text) ?? []
  if (!left) throw new Error(`'${text}' is no test; write one like "%i > 5", "%x is poison" or "hits == 3"`)
  if (left === 'hits') {
    if (relation === 'is' || !/^\d+$/.test(right)) throw new Error('hits compares with a number')
    const block = body.block(site.inst)
    const hits = (): number => routine.edges.reduce((sum, { to, count }) => sum + (to === block ? count : 0), 0)
    return () => RELATIONS[relation](hits(), Number(right))
  }
  const operand = (spelled: string, type: Type): Value => {
    const value = parseOperand(type.isFloat && /^-?\d+$/.test(spelled) ? `${spelled}.0` : spelled, type, m.module, body)
    if (isLocal(value) && !valuesInScope(site).includes(value))
      throw new Error(`${spelled} has no value yet at this instruction`)
    return value
  }
  const a = operand(left, m.module.types.unknown)
  const type = body.type(a)
  const read = (value: Value): Datum => m.read(m.frame as Frame, routine.slotOf(value), type)
  if (relation === 'is') {
    if (right !== 'poison' && right !== 'undef') throw new Error('after "is" comes poison or undef')
    return () => [findFlaw(read(a))].some((flaw) => flaw && flawName(flaw) === right)
  }
  if (type.isAggregate || type.kind === 'vector') throw new Error(`${left} is not a single number`)
  const b = operand(right, type)
  const numeric = (datum: Datum): Numeric => {
    if (isList(datum) || datum instanceof Poison) return NaN
    const integer = integerOf(datum instanceof Undef ? datum.value : datum)
    return type.isFloat ? toNumber(type, integer) : integer
  }
  return () => RELATIONS[relation](numeric(read(a)), numeric(read(b)))
}
