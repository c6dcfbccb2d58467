/**
 * Decides by exhaustion whether one function refines another, on integers of up to four bits. A register holds the set
 * of values that it may have, and each use picks from it afresh, which is what undef means.
 */
import type { Body } from '../main/ir/body'
import { Op } from '../main/ir/opcodes'
import { evaluate } from '../main/ir/semantics/evaluate'
import type { Scalar } from '../main/ir/semantics/scalar'
import { isLocal, type Value } from '../main/ir/value'
import { expressionOf } from '../main/passes/simplify/expression'

/** Bit n is set if the value may be n. Poison is the last of 17 choices, and swallows the others. */
type Choices = number
const POISON = 1 << 16
const UNDEFINED = 1 << 17

const anyOf = (bits: number) => 2 ** (2 ** bits) - 1
const lowest = (choices: Choices) => 31 - Math.clz32(choices & -choices)
const singles = (choices: Choices) => Array.from({ length: 16 }, (_, n) => 1 << n).filter((each) => each & choices)

const tables = new Map<string, Int32Array>()

/** The outcome for each pair of choices. */
function tableOf(body: Body, inst: Value) {
  const expression = expressionOf(body, inst)
  const from = body.type(expression.operands[0])
  const key = [expression.opcode, expression.flags, expression.predicate, from.bits, expression.type.bits].join()
  if (!tables.has(key)) {
    const scalar = (n: number): Scalar => (n === 16 ? 'poison' : BigInt.asIntN(from.bits, BigInt(n)))
    const outcomes = Int32Array.from({ length: 17 * 17 }, (_, pair) => {
      const operands = [scalar(Math.floor(pair / 17)), scalar(pair % 17)].slice(0, expression.operands.length)
      const outcome = evaluate(expression, from, operands)
      if (outcome === null) throw new Error(`cannot evaluate ${key}`)
      if (typeof outcome !== 'bigint') return outcome === 'poison' ? POISON : UNDEFINED
      return 1 << Number(BigInt.asUintN(expression.type.bits, outcome))
    })
    tables.set(key, outcomes)
  }
  return tables.get(key)!
}

function apply(table: Int32Array, a: Choices, b: Choices) {
  let result = 0
  for (let as = a; as; as &= as - 1) for (let bs = b; bs; bs &= bs - 1) result |= table[lowest(as) * 17 + lowest(bs)]
  return result & UNDEFINED || result & POISON || result
}

/** What a run passes to calls, and then what it returns. */
type Trace = Choices[]

/** Gives a function from inputs to a trace for each way that the freezes can go; to null if any run is undefined. */
function compile(body: Body) {
  const { constants } = body.module
  const start = new Array<Choices>(body.idLimit).fill(0)
  const registerOf = (value: Value) => {
    if (isLocal(value)) return value
    const kind = constants.kind(value)
    const { bits } = body.type(value)
    const integer = constants.integerOf(value)
    const choices = integer === null ? anyOf(bits) : 1 << Number(BigInt.asUintN(bits, integer))
    return start.push(kind === 'poison' ? POISON : choices) - 1
  }
  const code: { opcode: Op; operands: number[]; table: Int32Array | null; next: Value }[] = []
  for (const inst of body.instructions()) {
    const opcode = body.opcode(inst)
    if (body.type(inst).bits > 4) throw new Error('too wide to exhaust')
    const table = opcode >= Op.Add && opcode <= Op.ICmp ? tableOf(body, inst) : null
    code[inst] = { opcode, operands: body.operands(inst).map(registerOf), table, next: body.next(inst) }
  }

  function run(first: Value, registers: Choices[], trace: Trace, traces: Trace[]): boolean {
    for (let inst = first, steps = 0; steps < 10_000; steps++) {
      const { opcode, operands, table, next } = code[inst]
      const a = registers[operands[0]]
      if (table) {
        registers[inst] = apply(table, a, operands.length > 1 ? registers[operands[1]] : 1)
        if (registers[inst] === UNDEFINED) return false
      } else if (opcode === Op.Select) {
        const either = (a & 2 ? registers[operands[1]] : 0) | (a & 1 ? registers[operands[2]] : 0)
        registers[inst] = (a | either) & POISON || either
      } else if (opcode === Op.Freeze) {
        const picks = singles(a === POISON ? anyOf(body.type(inst).bits) : a)
        return picks.every((pick) => run(next, registers.with(inst, pick), [...trace], traces))
      } else if (opcode === Op.Br) {
        if (operands.length > 1 && a !== 1 && a !== 2) return false
        const target = operands[operands.length === 1 ? 0 : a === 2 ? 1 : 2]
        const phis = body.phis(target)
        const incoming = phis.map((phi) => code[phi].operands[code[phi].operands.indexOf(body.block(inst)) - 1])
        incoming.map((register) => registers[register]).forEach((choices, index) => (registers[phis[index]] = choices))
        inst = body.firstAfterPhis(target)
        continue
      } else if (opcode === Op.Call) trace.push(a)
      else if (opcode === Op.Ret) return traces.push([...trace, a]) > 0
      else throw new Error(`cannot run opcode ${opcode}`)
      inst = next
    }
    throw new Error('the function does not return')
  }

  const entry = body.first(body.entry)
  return (inputs: Choices[]) => {
    const registers = start.slice()
    inputs.forEach((choices, index) => (registers[index + 1] = choices))
    const traces: Trace[] = []
    return run(entry, registers, [], traces) ? traces : null
  }
}

/** Every value, poison and undef; up to two bits, also every value that is partly undef. */
function inputsOf(body: Body, argument: Value): Choices[] {
  const { bits } = body.type(argument)
  if (!body.hasUses(argument)) return [1]
  const isDefined = body.module.attributes.has(body.global.signature!.paramAttributes[argument - 1], 'noundef')
  if (isDefined) return singles(anyOf(bits))
  if (bits > 2) return [...singles(anyOf(bits)), anyOf(bits), POISON]
  return [...Array.from({ length: anyOf(bits) }, (_, index) => index + 1), POISON]
}

export const combinations = <Item>(lists: readonly (readonly Item[])[]): Item[][] =>
  lists.reduce<Item[][]>((all, list) => all.flatMap((prefix) => list.map((item) => [...prefix, item])), [[]])

/** Inputs on which `target` can do what `source` cannot, or null. */
export function counterexample(source: Body, target: Body): string | null {
  const [runSource, runTarget] = [source, target].map(compile)
  const permits = (allowed: Trace, trace: Trace) =>
    allowed.length === trace.length && allowed.every((choices, at) => choices === POISON || !(trace[at] & ~choices))
  const wrong = combinations(source.arguments().map((argument) => inputsOf(source, argument))).find((inputs) => {
    const allowed = runSource(inputs)
    return allowed && !runTarget(inputs)?.every((trace) => allowed.some((each) => permits(each, trace)))
  })
  return (
    wrong?.map((choices) => (choices === POISON ? 'poison' : singles(choices).map(lowest).join('|'))).join() ?? null
  )
}
