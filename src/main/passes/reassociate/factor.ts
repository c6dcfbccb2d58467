import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import type { Plan, Term } from './plan'
import { flatten, isOneUse, leavesOf } from './tree'

/** A one-use product in a sum, and how often each factor occurs in it. */
interface Product {
  value: Value
  powers: Map<Value, number>
}

/** A·B + A·C → A·(B + C), for every group of products at once, the largest first. Null if there is none. */
export function pullOutFactors(body: Body, terms: readonly Term[]): Plan | null {
  const values = terms.filter((term): term is Value => typeof term === 'number' && isOneUse(body, term, Op.Mul))
  if (values.length < 2) return null
  const byFactor = new Map<Value, Product[]>()
  for (const value of values) {
    const product = { value, powers: new Map<Value, number>() }
    for (const factor of leavesOf(body, flatten(body, value))) {
      const power = product.powers.get(factor) ?? 0
      product.powers.set(factor, power + 1)
      if (!byFactor.has(factor)) byFactor.set(factor, [])
      if (power === 0) byFactor.get(factor)?.push(product)
    }
  }

  const taken = new Set<Term>()
  const factored: Term[] = []
  for (const sharers of [...byFactor.values()].sort((a, b) => b.length - a.length)) {
    const group = sharers.filter(({ value }) => !taken.has(value))
    if (group.length < 2) continue
    for (const { value } of group) taken.add(value)
    factored.push(factorGroup(body, group))
  }
  if (factored.length === 0) return null
  return { terms: terms.filter((term) => !taken.has(term)).concat(factored), actions: ['factor'] }
}

function factorGroup(body: Body, group: readonly Product[]): Term {
  const common = new Map(group[0].powers)
  for (const { powers } of group) {
    for (const [factor, power] of common) {
      if (powers.has(factor)) common.set(factor, Math.min(power, powers.get(factor) ?? 0))
      else common.delete(factor)
    }
  }
  const one = body.module.constants.integer(body.type(group[0].value), 1)
  const rests = group.map(({ powers }): Term => {
    const rest = [...powers].flatMap(([factor, power]) => repeated(factor, power - (common.get(factor) ?? 0)))
    return rest.length > 0 ? { opcode: Op.Mul, terms: rest } : one
  })
  const shared = [...common].flatMap(([factor, power]) => repeated(factor, power))
  return { opcode: Op.Mul, terms: [...shared, { opcode: Op.Add, terms: rests }] }
}

const repeated = (factor: Value, times: number): Value[] => new Array<Value>(times).fill(factor)
