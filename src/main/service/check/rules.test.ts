import { expect, test } from 'vitest'
import { functionOf, moduleOf } from '../../../testing/rewrites'
import { checkerOn } from '../../../testing/checks'
import { PASSES } from '../../passes/table'

const DIAMOND = 'br i1 %c, label %a, label %b; a:; br label %j; b:; br label %j; j:'

/** For each rule on numbers and branches, code on which it fires. */
const RULES: Record<string, Record<string, string>> = {
  mem2reg: {
    promote: '%p = alloca i8; store i8 7, ptr %p; %l = load i8, ptr %p; %r = trunc i8 %l to T',
    'trivial-phi': `%s = alloca i8; %w = sext i1 %c to i8; store i8 %w, ptr %s; br i1 %c, label %a, label %j; a:; store i8 %w, ptr %s; br label %j; j:; %l = load i8, ptr %s; %r = trunc i8 %l to T`,
  },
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
    simplify: '%r = and T %x, %x',
    unused: '%d = add T %x, 1; %r = add T %y, 1',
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

const callOf = (attribute: string) => `
define internal i8 @inner(ptr %p, i8 %x) ${attribute} {
  %old = load i8, ptr %p
  %c = icmp slt i8 %x, %old
  br i1 %c, label %a, label %b
a:
  store i8 %x, ptr %p
  ret i8 %old
b:
  ret i8 7
}
define i8 @f(ptr %p, i8 %x) {
  %r = call i8 @inner(ptr %p, i8 %x)
  ret i8 %r
}`

const TWINS = `
%S = type { i8, i16 }
%S.1 = type { i8, i16 }
declare %S.1 @llvm.ssa.copy.s_S.1s(%S.1)
define %S.1 @copy(%S.1 %v) {
  %r = call %S.1 @llvm.ssa.copy.s_S.1s(%S.1 %v)
  ret %S.1 %r
}
define ptr @f(ptr noundef %p) {
  %q = getelementptr inbounds %S.1, ptr %p, i64 1, i32 1
  ret ptr %q
}
!named = !{!0, !1}
!0 = !{%S zeroinitializer}
!1 = !{%S.1 zeroinitializer}`

const ARRAYS = `
define i8 @f(i8 noundef %x, i1 noundef %c) {
  %a = alloca [2 x i8]
  %b = alloca [3 x i8]
  call void @llvm.lifetime.start.p0(ptr %b)
  %i = zext i1 %c to i64
  %p = getelementptr inbounds [2 x i8], ptr %a, i64 0, i64 %i
  %q = getelementptr inbounds [3 x i8], ptr %b, i64 0, i64 %i
  store i8 %x, ptr %p
  store i8 1, ptr %q
  %r = load i8, ptr %p
  call void @llvm.lifetime.end.p0(ptr %b)
  ret i8 %r
}`

/** For the other passes, modules on which all their rules fire, and the best verdict that there can be. */
const MODULES: Record<string, [modules: string[], verdict: string]> = {
  inline: [[callOf(''), callOf('alwaysinline')], 'tested'],
  'merge-types': [[TWINS], 'proved'],
  'merge-alloca-arrays': [[ARRAYS], 'proved'],
}

/** The verdict on each rewrite that a pass makes in @f, or on each of one rule. */
async function verdictsOf(text: string, pass: string, only?: string) {
  const { checker, history } = await checkerOn(text, [pass])
  const found = []
  for (const step of checker.changingSteps('f')) {
    for (const [rewrite, [rule]] of history.replay('f', step).rewrites.entries()) {
      if ((only ?? rule) !== rule) continue
      found.push({ rule, ...(await checker.check({ step, function: 'f', rewrite }, { inputs: 10, seconds: 100 })) })
    }
  }
  return found
}

const rules = PASSES.filter(({ name }) => !MODULES[name]).flatMap(({ name, rules }) =>
  Object.keys(rules).map((rule) => [name, rule]),
)

test.each(rules)('the solver proves the rule %s/%s', { timeout: 300_000 }, async (pass, rule) => {
  const lines = RULES[pass][rule]
  const flagged = (flags: string) => lines.replace(/\b(add|sub|mul|shl)( n[su]w)?/g, `$1 ${flags}`)
  // Only narrow arguments may be undef, which costs the solver most.
  const wide = (code: string) => functionOf(code, 'i7').replace(/i7 (?=%[xyz],.*\{)/g, 'i7 noundef ')
  const variants = new Set([functionOf(lines, 'i4'), wide(flagged('nsw')), wide(flagged('nuw'))])
  for (const [at, text] of [...variants].entries()) {
    const found = await verdictsOf(`@g = global i8 0\n${moduleOf([text])}`, pass, rule)
    if (at === 0) expect(found).not.toEqual([])
    for (const { verdict, reason } of found) expect(verdict, `${reason}\n${text}`).toBe('proved')
  }
})

test.each(Object.entries(MODULES))(
  'each rule of %s is checked',
  { timeout: 300_000 },
  async (pass, [modules, best]) => {
    const found = []
    for (const text of modules) found.push(...(await verdictsOf(text, pass)))
    for (const { rule, verdict, reason } of found) expect(verdict, `${rule}: ${reason}`).toBe(best)
    // Only a what-if can make a metadata node name a local, and so drop an operand.
    const all = Object.keys(PASSES.find(({ name }) => name === pass)!.rules)
    expect(new Set(found.map(({ rule }) => rule))).toEqual(new Set(all.filter((rule) => rule !== 'drop-operand')))
  },
)
