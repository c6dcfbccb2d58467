import { expect, test } from 'vitest'
import { parse, print } from '../../../testing/ir'
import { functionOf, moduleOf, rewritesOf } from '../../../testing/rewrites'
import { Changes } from '../../check/changes'
import { Random } from '../../check/random'
import { showTyped } from '../../exec/show'
import type { Module } from '../../ir/module'
import { INTEGER_PREDICATES } from '../../ir/opcodes'
import { findPasses } from '../../passes/table'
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

const DIAMOND = 'br i1 %c, label %a, label %b; a:; br label %j; b:; br label %j; j:'

/** For each rule, code on which it fires. */
const RULES: Record<string, Record<string, string>> = {
  mem2reg: { promote: '%p = alloca i8; store i8 7, ptr %p; %l = load i8, ptr %p; %r = trunc i8 %l to T' },
  dce: {
    unused: '%d = add T %x, 1; %r = add T %y, 1',
    'unused-slot': '%p = alloca i8; call void @llvm.lifetime.start.p0(ptr %p); %r = add T %y, 1',
  },
  instsimplify: {
    'fold-constants': '%r = add T 3, 4',
    poison: '%r = add T %x, poison',
    undef: '%r = mul T %x, undef',
    identity: '%a = add T %x, %y; %r = sub T %a, %y',
    phi: `${DIAMOND}; %r = phi T [ %x, %a ], [ %x, %b ]`,
    freeze: '%r = freeze T %n',
    member: '%s = insertvalue {T, T} poison, T %x, 1; %r = extractvalue {T, T} %s, 1',
  },
  'instcombine-mul': {
    commute: '%r = mul T 3, %x',
    'merge-constants': '%a = mul nuw T %x, 3; %r = mul nuw T %a, 5',
    simplify: '%r = mul T %x, 1',
    distribute: '%d = udiv exact T %x, %n; %a = add T %d, 1; %r = mul T %a, %n',
    'minus-one': '%r = mul nsw T %x, -1',
    'shl-into-constant': '%a = shl nuw T %x, 1; %r = mul nuw T %a, 3',
    'power-of-two': '%r = mul nsw T %x, 4',
    'negative-power-of-two': '%a = sub T %y, %x; %r = mul T %a, -4',
    'add-constant': '%a = add T %x, 1; %r = mul T %a, 3',
    'into-select': '%a = select i1 %c, T 2, T %x; %r = mul T %a, 3',
    'into-phi': `${DIAMOND}; %p = phi T [ 1, %a ], [ 2, %b ]; %r = mul T %p, 3`,
    'both-negated': '%a = sub nsw T 0, %x; %b = sub nsw T 0, %y; %r = mul nsw T %a, %b',
    'div-times-divisor': '%a = udiv T %x, %n; %r = mul T %a, %n',
    'shl-of-one': '%a = shl T 1, %y; %r = mul T %a, %x',
    boolean: '%a = trunc T %x to i1; %b = mul i1 %a, %c; %r = zext i1 %b to T',
  },
  reassociate: {
    'shift-to-multiply': '%a = mul T %x, %y; %r = shl T %a, 1',
    'subtract-to-add': '%a = add T %x, %y; %r = sub T %a, %z',
    'negation-to-multiply': '%a = mul T %x, %y; %r = sub T 0, %a',
    factor: '%a = mul T %x, %y; %b = mul T %x, %z; %r = add T %a, %b',
    cancel: '%a = xor T %x, %y; %r = xor T %a, %x',
    repeats: '%a = and T %x, %y; %r = and T %a, %x',
    'fold-constants': '%a = add T %x, 1; %r = add T %a, 2',
    identity: '%a = add T %x, 0; %r = add T %a, %y',
    negations: '%a = sub T 0, %x; %b = mul T %a, %y; %r = mul T %b, %z',
    sort: '%a = add nsw T %z, 1; %r = add nsw T %a, %x',
  },
  'early-cse': {
    'common-expression': '%a = add nsw T %n, 1; %b = add T %n, 1; use %a; %r = xor T %b, %y',
    'common-load': '%a = load i8, ptr @g; %b = load i8, ptr @g; %s = and i8 %a, %b; %r = trunc i8 %s to T',
    'forward-store': 'store i8 5, ptr @g; %a = load i8, ptr @g; %r = trunc i8 %a to T',
    'redundant-store': 'store i8 5, ptr @g; br label %b; b:; store i8 5, ptr @g; %r = add T %x, 1',
    'overwritten-store': 'store i8 5, ptr @g; store i8 6, ptr @g; %r = add T %x, 1',
    'known-condition': 'br i1 %c, label %a, label %b; b:; ret T 0; a:; %r = zext i1 %c to T',
  },
  simplifycfg: {
    'unreachable-block': 'ret T 0; dead:; %r = add T %x, 1',
    'constant-branch': 'br i1 true, label %a, label %b; b:; ret T 0; a:; %r = add T %x, 1',
    'same-target': 'br i1 %c, label %a, label %a; a:; %r = add T %x, 1',
    'default-case': 'switch T %x, label %a [ T 1, label %a T 2, label %b ]; b:; ret T 0; a:; %r = add T %y, 1',
    'merge-blocks': 'br label %a; a:; %r = add T %x, 1',
    'empty-block': 'br i1 %c, label %a, label %b; a:; br label %j; b:; use %x; br label %j; j:; %r = add T %y, 1',
    'thread-edge':
      'br i1 %c, label %a, label %b; a:; use %x; br label %j; b:; use %y; %q = trunc T %n to i1; br label %j; j:; %p = phi i1 [ true, %a ], [ %q, %b ]; br i1 %p, label %t, label %e; e:; use %z; ret T 0; t:; %r = add T %x, 1',
    'trivial-phi': 'br i1 %c, label %a, label %j; a:; use %y; br label %j; j:; %r = phi T [ %x, %a ], [ %x, %entry ]',
    'branch-to-select': `${DIAMOND}; %r = phi T [ %x, %a ], [ %y, %b ]`,
  },
}

const rules = Object.entries(RULES).flatMap(([pass, table]) => Object.entries(table).map((row) => [pass, ...row]))

test.each(rules)('the solver proves the rule %s/%s', { timeout: 120_000 }, async (pass, rule, lines) => {
  const module = parse(`@g = global i8 0\n${moduleOf([functionOf(lines, 'i4')])}`)
  const versions: string[] = []
  const rewrites = rewritesOf(module, findPasses([pass])[0], () => versions.push(print(module)))
  versions.push(print(module))
  const at = rewrites.findIndex((rewrite) => rewrite.rule === rule)
  expect(at).not.toBe(-1)
  expect((await proveOf(parse(versions[at]), parse(versions[at + 1]))).note).toBe('')
})
