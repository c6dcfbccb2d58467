import { describe, expect, test } from 'vitest'
import { randomFunctions } from '../../testing/expressions'
import { optimize, parse } from '../../testing/ir'
import { functionOf, linesOf, moduleOf, prove, proveInstances, rewritesOf } from '../../testing/rewrites'
import { instsimplify } from './instsimplify'

const GLOBALS = '@g = global i8 0\n@weak = extern_weak global i8\n'
const simplified = (lines: string, type?: string) =>
  linesOf(optimize(GLOBALS + moduleOf([functionOf(lines, type)]), [instsimplify]))

const DIAMOND = 'br i1 %c, label %a, label %j; a:; br label %j; j:'

describe('is a refinement, by exhaustion', () => {
  test.each([
    '%r = {add|sub|mul|shl} WRAP T {%x|%n}, ANY',
    '%r = {add|sub|mul|shl} WRAP T ANY, ANY',
    '%r = {udiv|sdiv|lshr|ashr} {|exact} T ANY, ANY',
    '%r = {urem|srem|and|or|or disjoint|xor} T ANY, ANY',
    '%r = {udiv|sdiv|urem|srem|lshr|ashr|and|or|xor} T %x, ANY',
    '%r = {sub|shl|udiv|sdiv|urem|srem|lshr|ashr|and|or|xor} T ANY, %x',
    '%b = icmp {|samesign} {eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge} T ANY, %x; %r = select i1 %b, T -1, T 0',
    '%r = select i1 {%c|true|false|undef|poison}, T {%x|%n|0|undef|poison}, T {%x|%n|-1|undef|poison}',
    '%a = {add|shl|lshr} T {%x|%n}, ANY; %r = freeze T %a',
    '%a = {add|add nsw|lshr exact|shl} T %n, %n; %r = freeze T %a',
    `%a1 = add {|nsw} T %n, %n; ${DIAMOND}; %r = phi T [ {%x|%n|%a1|0|undef|poison}, %entry ], [ {%x|%n|undef|poison}, %a ]`,
  ])('%s', (template) => {
    expect(proveInstances(instsimplify, template, [1, 2, 3])).not.toEqual([])
  })

  test('of random functions', async () => {
    const functions = await randomFunctions(
      'add sub mul shl lshr ashr udiv srem and or xor neg not'.split(' '),
      1500,
      1,
    )
    expect(prove(instsimplify, functions).length).toBeGreaterThan(1000)
  })
})

test.each([
  ['%a = add T 100, 100; %r = mul T %a, 3', 'i8', 'ret i8 88'],
  ['%r = shl T 1, 100', 'i128', 'ret i128 1267650600228229401496703205376'],
  ['%r = add nsw T 100, 100', 'i8', 'ret i8 poison'],
  ['%r = mul T <i8 2, i8 undef, i8 poison>, <i8 3, i8 3, i8 3>', '<3 x i8>', 'ret <3 x i8> <i8 6, i8 0, i8 poison>'],
  ['%r = sub T %x, %x', '<vscale x 2 x i8>', 'ret <vscale x 2 x i8> zeroinitializer'],
  ['%r = and T %x, <i8 -1, i8 -1>', '<2 x i8>', 'ret <2 x i8> %x'],
  ['%r = select <2 x i1> <i1 true, i1 false>, T <i8 1, i8 2>, T <i8 3, i8 4>', '<2 x i8>', 'ret <2 x i8> <i8 1, i8 4>'],
  ['%r = fadd T 1.5, 2.0', 'float', 'ret float 3.500000e+00'],
  ['%a = fneg T %x; %r = fneg T %a', 'half', 'ret half %x'],
  ['%a = bitcast T %x to float; %r = bitcast float %a to T', 'i32', 'ret i32 %x'],
  ['%r = bitcast T %x to T', 'ptr', 'ret ptr %x'],
  ['%r = bitcast <4 x i8> undef to T', 'i32', 'ret i32 undef'],
  ['%r = getelementptr [4 x i8], T %x, i64 0, i32 0', 'ptr', 'ret ptr %x'],
  ['%r = icmp ne ptr @g, null', 'i1', 'ret i1 true'],
  [
    '%a = insertvalue {T, T} poison, T %x, 0; %b = insertvalue {T, T} %a, T %y, 1; %r = extractvalue {T, T} %b, 0',
    'i8',
    'ret i8 %x',
  ],
  ['%a = insertelement <2 x T> <T 4, T 5>, T %x, i8 0; %r = extractelement <2 x T> %a, i64 1', 'i8', 'ret i8 5'],
  ['%r = extractelement <2 x T> <T 4, T 5>, i8 -1', 'i8', 'ret i8 poison'],
])('%s', (lines, type, result) => {
  expect(simplified(lines, type)).toBe(result)
})

test.each([
  ['an add of zero to a float, which may be −0', '%r = fadd T %x, 0.000000e+00', 'float'],
  ['a subnormal result, which the function may flush', '%r = fmul T 0x10000000000000, 5.000000e-01', 'double'],
  ['a bitcast that regroups lanes', '%r = bitcast <2 x i16> <i16 1, i16 2> to T', '<4 x i8>'],
  ['a test of a weak symbol', '%r = icmp eq ptr @weak, null', 'i1'],
  ['a freeze of a vector with an undef lane', '%r = freeze T <i8 1, i8 undef>', '<2 x i8>'],
  [
    'a select whose condition has another shape',
    '%r = select i1 %c, T <i1 true, i1 true>, T zeroinitializer',
    '<2 x i1>',
  ],
  [
    'a phi of a value that only one edge has',
    `br i1 %c, label %a, label %j; a:; %v = add T %n, 1; br label %j; j:; %r = phi T [ poison, %entry ], [ %v, %a ]`,
    'i8',
  ],
  ['a tile, which cannot be a constant', '%r = bitcast <256 x i32> undef to T', 'x86_amx'],
  ['an unreachable block', 'ret T %x; dead:; %r = add T %r, 0', 'i8'],
])('leaves %s', (_, lines, type) => {
  expect(rewritesOf(parse(GLOBALS + functionOf(lines, type)), instsimplify)).toEqual([])
})

test('comes back to a phi when its loop has simplified', () => {
  const loop = 'br label %l; l:; %p = phi T [ 3, %entry ], [ %q, %l ]; %r = add T %p, 1; %q = or T %p, 0'
  expect(simplified(`${loop}; br i1 %c, label %l, label %e; e:`)).toMatch(/l:; br i1 .*ret i8 4$/)
})

test('comes back to what uses the users of that phi', () => {
  const loop = 'br label %l; l:; %p = phi T [ %x, %entry ], [ %q, %l ]; %a = xor T %p, -1; %r = add T %x, %a'
  expect(simplified(`${loop}; %q = or T %p, 0; br i1 %c, label %l, label %e; e:`)).toMatch(/ret i8 -1$/)
})

test('folds a chain of 100,000 instructions', () => {
  const chain = Array.from({ length: 100_000 }, (_, n) => `%v${n + 1} = add T %v${n}, 1`).join(';')
  expect(simplified(`%v0 = sub T %x, %x; ${chain}; %r = or T %v100000, 0`, 'i32')).toBe('ret i32 100000')
})
