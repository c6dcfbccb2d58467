import { expect, test } from 'vitest'
import { randomFunctions } from '../../../testing/expressions'
import { optimize, parse } from '../../../testing/ir'
import { moduleOf, numberedModuleOf, prove, rewritesOf } from '../../../testing/rewrites'
import { instcombineMul } from '.'
import { Analyses } from '../../analysis/analyses'
import { cycles } from '../../analysis/cycles'
import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { isConstant, type Value } from '../../ir/value'

const functions = await randomFunctions('mul mul mul mul add sub shl neg udiv sdiv'.split(' '), 2500, 2)

/** The measure of docs/passes.md: the weights from the largest down, and then the penalty. */
function measure(body: Body): bigint[] {
  const leaders = new Analyses().get(cycles, body)
  const weights = new Map<Value, bigint>()
  const weigh = (value: Value): bigint => {
    if (!body.isInstruction(value)) return 2n
    if (weights.has(value)) return weights.get(value)!
    const operands = body.operands(value)
    const isCut = (block: Value) => !leaders[block] || leaders[block] === leaders[body.block(value)]
    const parts =
      body.opcode(value) === Op.Phi
        ? [1n, ...operands.flatMap((operand, at) => (at % 2 ? [] : isCut(operands[at + 1]) ? 2n : weigh(operand)))]
        : operands.map(weigh)
    weights.set(value, body.opcode(value) === Op.Mul ? parts[0] * parts[1] + 1n : parts.reduce((a, b) => a + b, 0n))
    return weights.get(value)!
  }
  const live = body.instructions().filter((inst) => leaders[body.block(inst)])
  const penalties = live
    .filter((inst) => body.opcode(inst) === Op.Mul)
    .map((inst): bigint => {
      const [a, b] = body.operands(inst)
      return isConstant(a) && !isConstant(b) ? 2n : (body.module.constants.integerOf(b) ?? 0n) < 0n ? 1n : 0n
    })
  return [...live.map(weigh).sort((a, b) => (a < b ? 1 : -1)), 0n, penalties.reduce((a, b) => a + b, 0n)]
}

test('every rewrite lowers the measure, and a second run finds nothing', () => {
  const fired = new Set<string>()
  for (const text of functions) {
    const module = parse(moduleOf([text]))
    const measures: bigint[][] = []
    const rewrites = rewritesOf(module, instcombineMul, (body) => measures.push(measure(body)))
    measures.push(measure(module.definitions()[0].body))
    for (const [step, { rule }] of rewrites.entries()) {
      const [before, after] = measures.slice(step)
      const at = before.findIndex((weight, index) => weight !== after[index])
      expect(after[at] < before[at], `${rule} in ${text}`).toBe(true)
      fired.add(rule)
    }
    expect(rewritesOf(module, instcombineMul), text).toEqual([])
  }
  expect(fired.size).toBe(14)
})

test('the rules together refine random functions, and leave them valid', () => {
  expect(prove(instcombineMul, functions).length).toBeGreaterThan(functions.length)
  optimize(numberedModuleOf(functions.slice(0, 100)), [instcombineMul])
})
