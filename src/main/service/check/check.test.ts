import { describe, expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { checkFunction, checkModule, type CheckOptions } from './check'

const PRELUDE = `@g = global i32 0
declare void @effect(ptr)
!0 = !{}
`

/** A side is its attributes and its lines, which end in `;`. */
function check(header: string, source: string, target: string, options: CheckOptions = {}) {
  const define = (name: string, side: string) =>
    `define ${header.replace('(', ` @${name}(`)} ${side.includes('|') ? side.replace('|', '{') : `{${side}`}\n}\n`
  const module = parse(PRELUDE + (define('src', source) + define('tgt', target)).replaceAll(';', '\n'))
  return checkFunction(module.findGlobal('src')!, module.findGlobal('tgt')!, { seconds: 60, inputs: 250, ...options })
}

const count = (limit: string) =>
  `e:; br label %h; h:; %i = phi i8 [0, %e], [%j, %h]; %j = add i8 %i, 1; %go = icmp ult i8 %i, ${limit}; br i1 %go, label %h, label %o; o:; ret i8 %i`

describe('a check', { timeout: 120_000 }, () => {
  // prettier-ignore
  test.each([
    ['arithmetic', 'i8 (i8 %x)', '%r = mul nsw i8 %x, 4; ret i8 %r', '%r = shl nsw i8 %x, 2; ret i8 %r'],
    ['fewer uses of undef', 'i8 (i8 %x)', '%r = add i8 %x, %x; ret i8 %r', '%r = shl i8 %x, 1; ret i8 %r'],
    ['a choice for undef', 'i8 (i8 %x)', '%r = and i8 undef, 6; ret i8 %r', 'ret i8 4'],
    ['a choice for a freeze', 'i8 (i8 %x)', '%r = freeze i8 poison; ret i8 %r', 'ret i8 77'],
    ['a loop within the bound', 'i8 (i8 %x)', count('5'), 'ret i8 5'],
    ['a stack slot', 'i8 (i8 %x)', '%p = alloca i8; store i8 %x, ptr %p; %r = load i8, ptr %p; ret i8 %r', 'ret i8 %x'],
    ['a dead store', 'void (ptr %p)', 'store i8 1, ptr %p; store i8 2, ptr %p; ret void', 'store i8 2, ptr %p; ret void'],
    ['a call', 'void (i8 %x)', 'call void @effect(ptr @g); %y = add i8 %x, 1; ret void', 'call void @effect(ptr @g); ret void'],
  ])('proves %s', async (_, header, source, target) => {
    expect(await check(header, source, target, { inputs: 20 })).toMatchObject({ verdict: 'proved' })
  })

  // prettier-ignore
  test.each([
    ['poison', 'i8 (i8 %x)', '%r = add i8 %x, 1; ret i8 %r', '%r = add nsw i8 %x, 1; ret i8 %r'],
    ['poison', 'i8 (i8 %x)', 'ret i8 undef', 'ret i8 poison'],
    ['result', 'i8 (i8 %x)', '%r = and i8 undef, 6; ret i8 %r', 'ret i8 1'],
    ['result', 'i8 (i8 %x)', count('%x'), `e2:; %c = icmp ult i8 %x, 40; %n = select i1 %c, i8 %x, i8 40; br label %e; ${count('%n')}`],
    ['ub', 'i8 (i8 %x)', 'ret i8 0', '%r = udiv i8 0, %x; ret i8 0'],
    ['memory', 'void (ptr %p)', 'store i8 1, ptr %p; ret void', 'ret void'],
    ['memory', 'void (i8 %x)', 'store i32 1, ptr @g; call void @effect(ptr null); store i32 2, ptr @g; ret void', 'call void @effect(ptr null); store i32 2, ptr @g; ret void'],
    ['result', 'i8 (ptr %p, ptr %q)', 'store i8 1, ptr %p; store i8 2, ptr %q; %r = load i8, ptr %p; ret i8 %r', 'store i8 1, ptr %p; store i8 2, ptr %q; ret i8 1'],
    ['call', 'void (i8 %x)', 'call void @effect(ptr null); ret void', 'ret void'],
  ])('refutes by a difference in %s (%#)', async (kind, header, source, target) => {
    const { counterexample } = await check(header, source, target, { solver: false })
    expect(counterexample?.difference.kind).toBe(kind)
    expect((await check(header, source, target, { args: counterexample!.args })).verdict).toBe('refuted')
  })

  test('finds with the solver the one input that testing misses', async () => {
    const source = '%m = mul i32 %x, 7; %r = icmp eq i32 %m, 864197523; ret i1 %r'
    expect((await check('i1 (i32 %x)', source, 'ret i1 false')).counterexample?.args).toBe('i32 123456789')
  })

  // prettier-ignore
  test.each([
    ['more uses of undef', 'i8 (i8 %x)', '%r = shl i8 %x, 1; ret i8 %r', '%r = add i8 %x, %x; ret i8 %r'],
    ['a dropped freeze', 'i8 (i8 %x)', '%r = freeze i8 undef; ret i8 %r', 'ret i8 undef'],
    ['metadata', 'i8 (ptr %p)', '%r = load i8, ptr %p; ret i8 %r', '%r = load i8, ptr %p, !invariant.load !0; ret i8 %r'],
    ['an attribute', 'i8 (i8 %x)', 'ret i8 %x', 'speculatable | ret i8 %x'],
    ['a promise of a callee', 'void (i8 %x)', 'call void @effect(ptr @g); ret void', 'call void @effect(ptr @g) nounwind; ret void'],
    ['a promise about memory', 'i8 (ptr %p)', '%r = load i8, ptr %p; ret i8 %r', 'memory(argmem: write) | %r = load i8, ptr %p; ret i8 %r'],
    ['provenance', 'ptr (ptr noundef %p)', '%i = ptrtoint ptr %p to i64; %r = inttoptr i64 %i to ptr; ret ptr %r', 'ret ptr %p'],
  ])('does not prove %s', async (_, header, source, target) => {
    expect((await check(header, source, target, { inputs: 20 })).verdict).not.toBe('proved')
  })

  // prettier-ignore
  test.each([
    ['undef', 'i8 (i8 %x)', '%r = xor i8 undef, undef; ret i8 %r', 'ret i8 9'],
    ['a freeze', 'i8 (i8 %x)', '%f = freeze i1 poison; br i1 %f, label %a, label %b; a:; ret i8 1; b:; ret i8 2', 'ret i8 1'],
    ['an address', 'i64 (i8 %x)', '%p = alloca i8; %r = ptrtoint ptr %p to i64; ret i64 %r', '%o = alloca i64; %p = alloca i8; %r = ptrtoint ptr %p to i64; ret i64 %r'],
    ['a NaN', 'float (i8 %x)', '%r = fdiv float 0.0, 0.0; ret float %r', 'ret float 0xFFF8000000000000'],
    ['fast math', 'float (float %x)', '%a = fadd reassoc float %x, 1.0e10; %r = fsub reassoc float %a, 1.0e10; ret float %r', 'ret float %x'],
    ['noalias', 'i8 (ptr noalias %p, ptr %q)', 'store i8 1, ptr %p; store i8 2, ptr %q; %r = load i8, ptr %p; ret i8 %r', 'store i8 1, ptr %p; store i8 2, ptr %q; ret i8 1'],
    ['a broken promise', 'void (ptr readonly %p)', 'store i8 1, ptr %p; ret void', 'ret void'],
  ])('accuses nobody where %s explains the difference', async (_, header, source, target) => {
    expect((await check(header, source, target, { solver: false })).counterexample).toBeNull()
  })

  test('states the bound of a loop', async () => {
    const result = await check('i8 (i8 noundef %x)', count('%x'), 'ret i8 %x', { inputs: 20, bound: 3 })
    expect(result).toMatchObject({ verdict: 'tested', bound: 3 })
  })

  test('says when the source has undefined behaviour', async () => {
    const result = await check('i8 (i8 %x)', '%r = udiv i8 1, %x; ret i8 %r', 'ret i8 5', { args: 'i8 0' })
    expect(result).toMatchObject({ verdict: 'unknown', sourceUb: { message: 'it divides by zero' } })
  })

  test('ends at its time limit, and when it is cancelled', async () => {
    const endless = 'e:; br label %h; h:; br label %h'
    expect((await check('i8 ()', endless, 'ret i8 0', { seconds: 0.1 })).verdict).toBe('unknown')
    await expect(check('i8 ()', endless, 'ret i8 0', { signal: AbortSignal.timeout(20) })).rejects.toThrow()
  })

  test('judges a module only from outside', async () => {
    const module = (inner: string, outer: string) =>
      parse(
        `define internal i8 @inner() {\nret i8 ${inner}\n}\ndefine i8 @outer() {\n%r = call i8 @inner()\nret i8 ${outer}\n}`,
      )
    const verdict = async (inner: string, outer: string) =>
      (await checkModule(module('3', '%r'), module(inner, outer), { seconds: 60 })).verdict
    expect(await verdict('3', '%r')).toBe('proved')
    expect(await verdict('poison', '3')).toBe('tested')
    expect(await verdict('poison', '%r')).toBe('refuted')
  })
})
