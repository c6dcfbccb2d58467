import { expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { tool } from '../../../testing/llvm'
import { combinations } from '../../../testing/refinement'
import { expressionOf } from '../../passes/simplify/expression'
import { FLOAT_PREDICATES, INTEGER_PREDICATES } from '../opcodes'
import { evaluate } from './evaluate'
import type { Scalar } from './scalar'

interface Case {
  type: string
  instruction: string
  /** For LLVM, whose folder ignores most flags: lines that give %p, whether LangRef calls the result %r poison. */
  poisonIf?: string
}

const resultsOf = (text: string) =>
  parse(text)
    .definitions()
    .map(({ body }) => ({ body, inst: body.first(body.entry) }))

/** Where the behaviour is undefined, LLVM's folder gives poison. */
function expectToMatchLlvm(cases: Case[]) {
  const define = (lines: (each: Case) => string) =>
    cases.map((each, index) => `define ${each.type} @f${index}() {\n${lines(each)}\n}\n`).join('')
  const ours = resultsOf(define(({ type, instruction }) => `%r = ${instruction}\nret ${type} %r`))
  const guarded = define(({ type, instruction, poisonIf = '%p = or i1 false, false' }) => {
    const plain = instruction.replace(/ (nuw|nsw|exact|disjoint|nneg|samesign)/g, '')
    return `%r = ${plain}\n${poisonIf.replaceAll('; ', '\n')}\n%s = select i1 %p, ${type} poison, ${type} %r\nret ${type} %s`
  })
  const theirs = resultsOf(tool('opt-22', ['-S', '-passes=instsimplify'], guarded))
  const scalarsOf = ({ body, inst }: (typeof ours)[0]) =>
    body.operands(inst).map((operand): Scalar => {
      const constant = body.module.constants.constant(operand)!
      return constant.kind === 'poison' ? 'poison' : constant.integer
    })
  const differences = cases.flatMap(({ instruction }, index) => {
    const { body, inst } = ours[index]
    const outcome = evaluate(expressionOf(body, inst), body.type(body.operand(inst, 0)), scalarsOf(ours[index]))
    const [wanted] = scalarsOf(theirs[index])
    return (outcome === 'undefined behaviour' ? 'poison' : outcome) === wanted
      ? []
      : [`${instruction}: ${outcome}, not ${wanted}`]
  })
  expect(differences).toEqual([])
}

/** Every value of a narrow type, and the edges of a wide one. */
function integers(bits: number) {
  const top = 1n << BigInt(bits - 1)
  if (bits <= 3) return Array.from({ length: 2 ** bits }, (_, n) => BigInt(n) - top)
  return [0n, 1n, -1n, 6n, BigInt(bits - 1), BigInt(bits), top - 1n, -top, top / 3n]
}

function integerCases(bits: number): Case[] {
  const T = `i${bits}`
  const W = `i${bits * 2 + 2}`
  return combinations([integers(bits), integers(bits)]).flatMap(([a, b]) => {
    const of = (words: string, poisonIf?: string) => ({ type: T, instruction: `${words} ${T} ${a}, ${b}`, poisonIf })
    const overflows = (op: string, ext: string) =>
      `%a = ${ext} ${T} ${a} to ${W}; %b = ${ext} ${T} ${b} to ${W}; %w = ${op} ${W} %a, %b; %n = ${ext} ${T} %r to ${W}; %p = icmp ne ${W} %w, %n`
    const losesBits = (inverse: string) => `%u = ${inverse} ${T} %r, ${b}; %p = icmp ne ${T} %u, ${a}`
    const signsDiffer = `%u = xor ${T} ${a}, ${b}; %p = icmp slt ${T} %u, 0`
    return [
      ...'add sub mul udiv sdiv urem srem shl lshr ashr and or xor'.split(' ').map((op) => of(op)),
      ...['add', 'sub', 'mul'].flatMap((op) => [
        of(`${op} nuw`, overflows(op, 'zext')),
        of(`${op} nsw`, overflows(op, 'sext')),
      ]),
      of('shl nuw', losesBits('lshr')),
      of('shl nsw', losesBits('ashr')),
      ...['lshr', 'ashr'].map((op) => of(`${op} exact`, losesBits('shl'))),
      ...['udiv', 'sdiv'].map((op) => of(`${op} exact`, losesBits('mul'))),
      of('or disjoint', `%u = and ${T} ${a}, ${b}; %p = icmp ne ${T} %u, 0`),
      ...INTEGER_PREDICATES.map((predicate) => ({ ...of(`icmp ${predicate}`), type: 'i1' })),
      { ...of('icmp samesign ult', signsDiffer), type: 'i1' },
    ]
  })
}

test('integer arithmetic and comparisons agree with LLVM', () => {
  // At one bit, LLVM uses the freedom of an overflowing division to give a number.
  const cases = [1, 2, 3, 64, 129].flatMap(integerCases)
  expectToMatchLlvm(cases.filter(({ instruction }) => !/^s(div|rem).* i1 -1, -1/.test(instruction)))
})

test('integer casts agree with LLVM', () => {
  const cases = [
    [1, 3],
    [2, 3],
    [3, 64],
    [64, 129],
  ].flatMap(([narrow, wide]) => {
    const [N, W] = [`i${narrow}`, `i${wide}`]
    const changes = (ext: string, a: bigint) => `%u = ${ext} ${N} %r to ${W}; %p = icmp ne ${W} %u, ${a}`
    return [
      ...integers(narrow).flatMap((a) => [
        { type: W, instruction: `zext ${N} ${a} to ${W}` },
        { type: W, instruction: `sext ${N} ${a} to ${W}` },
        { type: W, instruction: `zext nneg ${N} ${a} to ${W}`, poisonIf: `%p = icmp slt ${N} ${a}, 0` },
      ]),
      ...integers(wide).flatMap((a) => [
        { type: N, instruction: `trunc ${W} ${a} to ${N}` },
        { type: N, instruction: `trunc nuw ${W} ${a} to ${N}`, poisonIf: changes('zext', a) },
        { type: N, instruction: `trunc nsw ${W} ${a} to ${N}`, poisonIf: changes('sext', a) },
      ]),
    ]
  })
  expectToMatchLlvm(cases)
})

test.each(['float', 'double'])('%s arithmetic, comparisons and casts agree with LLVM', (type) => {
  const hex = (x: number) => `0x${Buffer.from(Float64Array.of(x).buffer).reverse().toString('hex')}`
  const numbers = [0, -0, 1, -0.7, 0.1, 3, 255.5, -128.9, 3e38, 1e-40, Infinity, -Infinity, NaN]
  const floats = numbers.map((x) => hex(type === 'float' ? Math.fround(x) : x))
  const [other, resize, integer] = type === 'float' ? ['double', 'fpext', 'i32'] : ['float', 'fptrunc', 'i64']
  // The last would round twice on its way through a double.
  const whole = [...integers(64), (1n << 60n) + (1n << 36n) + 1n]
  expectToMatchLlvm([
    ...combinations([floats, floats]).flatMap(([a, b]) => [
      ...['fadd', 'fsub', 'fmul', 'fdiv', 'frem'].map((op) => ({ type, instruction: `${op} ${type} ${a}, ${b}` })),
      ...FLOAT_PREDICATES.map((predicate) => ({ type: 'i1', instruction: `fcmp ${predicate} ${type} ${a}, ${b}` })),
    ]),
    ...floats.flatMap((a) => [
      { type, instruction: `fneg ${type} ${a}` },
      { type: other, instruction: `${resize} ${type} ${a} to ${other}` },
      { type: integer, instruction: `bitcast ${type} ${a} to ${integer}` },
      ...['fptosi', 'fptoui'].map((op) => ({ type: 'i8', instruction: `${op} ${type} ${a} to i8` })),
    ]),
    ...whole.flatMap((a) => ['sitofp', 'uitofp'].map((op) => ({ type, instruction: `${op} i64 ${a} to ${type}` }))),
  ])
})

test.each([
  ['udiv i8 1, 0', [1n, 0n], 'undefined behaviour'],
  ['urem i8 1, poison', [1n, 'poison'], 'undefined behaviour'],
  ['srem i8 -128, -1', [-128n, -1n], 'undefined behaviour'],
  ['sdiv i8 poison, -1', ['poison', -1n], 'undefined behaviour'],
  ['sdiv i8 poison, 2', ['poison', 2n], 'poison'],
  ['and i8 poison, 0', ['poison', 0n], 'poison'],
  ['select i1 true, i8 1, i8 poison', [-1n, 1n, 'poison'], 1n],
  ['fdiv nnan double 0.0, 0.0', [0n, 0n], 'poison'],
  ['fdiv ninf float 1.0, 0.0', [0x3f800000n, 0n], 'poison'],
  ['fadd half 0.0, 0.0', [0n, 0n], null],
] as const)('%s is told apart', (instruction, operands, outcome) => {
  const [{ body, inst }] = resultsOf(`define void @f() {\n%r = ${instruction}\nret void\n}`)
  expect(evaluate(expressionOf(body, inst), body.type(body.operand(inst, 0)), operands)).toBe(outcome)
})
