import { expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { Changes } from '../../check/changes'
import { Random } from '../../check/random'
import { showTyped } from '../../exec/show'
import type { Module } from '../../ir/module'
import { INTEGER_PREDICATES } from '../../ir/opcodes'
import { prepare } from '../run/batch'
import { Clock } from './clock'
import { prove } from './prove'

function proveOf(before: Module, after: Module) {
  const [source, target] = [before, after].map((module) => module.findGlobal('f')!)
  return prove({ source, target, changes: new Changes(before, after), bound: 4 }, new Clock(60))
}

const flagged = (opcodes: string, flags: string[]) =>
  opcodes.split(' ').flatMap((opcode) => flags.map((flag) => `%r = ${opcode} ${flag} T %a, %b`))
const called = (names: string, args: string) => names.split(' ').map((name) => `%r = call T @llvm.${name}.T(${args})`)

/** Each makes the T %r from %a, %b and %c. */
const OPERATIONS = [
  ...flagged('add sub mul shl', ['', 'nsw', 'nuw']),
  ...flagged('udiv sdiv lshr ashr', ['', 'exact']),
  ...flagged('urem srem and xor', ['']),
  ...flagged('or', ['', 'disjoint']),
  ...INTEGER_PREDICATES.flatMap((predicate) =>
    ['', 'samesign'].map((flag) => `%p = icmp ${flag} ${predicate} T %a, %b; %r = select i1 %p, T %c, T 1`),
  ),
  ...['', 'nsw', 'nuw'].flatMap((flag) =>
    ['sext', 'zext', 'zext nneg'].map((back) => `%t = trunc ${flag} T %a to i3; %r = ${back} i3 %t to T`),
  ),
  ...called('smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat', 'T %a, T %b'),
  ...['scmp', 'ucmp'].map((name) => `%r = call T @llvm.${name}.T.T(T %a, T %b)`),
  ...['true', 'false'].flatMap((flag) => called('abs ctlz cttz', `T %a, i1 ${flag}`)),
  ...called('ctpop bitreverse', 'T %a'),
  ...called('fshl fshr', 'T %a, T %b, T %c'),
  ...'sadd uadd ssub usub smul umul'
    .split(' ')
    .map(
      (name) =>
        `%s = call {T, i1} @llvm.${name}.with.overflow.T(T %a, T %b); %o = extractvalue {T, i1} %s, 1; %v = extractvalue {T, i1} %s, 0; %r = select i1 %o, T %c, T %v`,
    ),
  '%v = insertelement <3 x T> <T 1, T 2, T 3>, T %a, T %b; %w = shufflevector <3 x T> %v, <3 x T> %v, <2 x i32> <i32 4, i32 0>; %r = extractelement <2 x T> %w, T %c',
  '%m = alloca [4 x i16]; store i64 u0x0102030405060708, ptr %m, align 2; %p = getelementptr inbounds i16, ptr %m, T %a; %l = load i8, ptr %p; %w = zext i8 %l to i128; %r = trunc i128 %w to T',
]

test('the encoding and the interpreter agree on random operations', { timeout: 300_000 }, async () => {
  const random = new Random(9)
  const cases = OPERATIONS.flatMap((operation) =>
    [5, 8, 12].map((bits) => {
      const operand = () => {
        const edge = 1n << BigInt(bits - 1)
        return random.pick([
          'poison',
          0,
          1,
          2,
          -1,
          -edge,
          edge - 1n,
          random.below(9),
          BigInt.asIntN(bits, random.bits(bits)),
        ])
      }
      // A select keeps the operands from the encoder's own folding.
      const operands = ['a', 'b', 'c'].map((name) => `%${name} = select i1 %on, T ${operand()}, T 0`)
      const code = [...operands, operation].join('\n').replaceAll(';', '\n').replace(/\bT\b/g, `i${bits}`)
      const module = parse(`define i${bits} @f(i1 %on) {\n${code}\nret i${bits} %r\n}`)
      const outcome = prepare(module, module.findGlobal('f')!, 'i1 true', { memory: 1 }).finish()
      if (outcome.kind !== 'returned' && outcome.kind !== 'ub') throw new Error(`${outcome.message} in ${code}`)
      return { code, bits, result: outcome.kind === 'ub' ? null : showTyped(module, outcome.type, outcome.value) }
    }),
  )
  const moduleWith = (code: string) =>
    parse(
      `declare void @use(...)\ndeclare void @llvm.assume(i1)\ndefine void @f(i1 noundef %on) {\ncall void @llvm.assume(i1 %on)\n${code}\nret void\n}`,
    )
  const use = (args: string[]) => `call void (...) @use(${args.join(', ')})`
  const defined = cases.filter(({ result }) => result !== null)
  expect(defined.length).toBeGreaterThan(200)
  expect(defined.length).toBeLessThan(cases.length)
  for (let start = 0; start < defined.length; start += 25) {
    const batch = defined.slice(start, start + 25)
    const code = batch.map(({ code }, at) => code.replace(/%(?!on)(\w+)/g, `%$1.${at}`)).join('\n')
    const computed = moduleWith(`${code}\n${use(batch.map(({ bits }, at) => `i${bits} %r.${at}`))}`)
    const expected = moduleWith(use(batch.map(({ result }) => result!)))
    expect((await proveOf(computed, expected)).note, code).toBe('')
    expect((await proveOf(expected, computed)).note, code).toBe('')
  }
  for (const { code } of cases.filter(({ result }) => result === null))
    expect((await proveOf(moduleWith(code), moduleWith('unreachable\ndead:'))).note, code).toBe('')
})
