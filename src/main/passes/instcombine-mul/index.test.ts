import { describe, expect, test } from 'vitest'
import { optimize, parse } from '../../../testing/ir'
import { compile } from '../../../testing/llvm'
import { functionOf, linesOf, moduleOf, rewritesOf } from '../../../testing/rewrites'
import { instcombineMul } from '.'
import { Analyses } from '../../analysis/analyses'
import { Op } from '../../ir/opcodes'
import { mem2reg } from '../mem2reg'

const combined = (lines: string, type?: string) =>
  linesOf(optimize(moduleOf([functionOf(lines, type)]), [instcombineMul]))

test.each([
  ['%r = mul nuw nsw T 16, %x', 'i8', '%r = shl nuw nsw i8 %x, 4'],
  ['%r = mul nuw nsw T %x, -128', 'i8', '%r = shl nuw i8 %x, 7'],
  ['%r = mul nuw nsw T %x, -1', 'i8', '%r = sub nsw i8 0, %x'],
  ['%r = mul T %x, 1267650600228229401496703205376', 'i129', '%r = shl i129 %x, 100'],
  ['%r = mul T %x, <i8 4, i8 4>', '<2 x i8>', '%r = shl <2 x i8> %x, <i8 2, i8 2>'],
  ['%r = mul T %x, splat (i8 4)', '<vscale x 2 x i8>', '%r = shl <vscale x 2 x i8> %x, splat (i8 2)'],
  ['%r = mul T %x, %y', '<2 x i1>', '%r = and <2 x i1> %x, %y'],
  ['%a = mul T %x, 3; %b = mul T %x, 10; %r = add T %a, %b', 'i8', '%r = mul i8 %x, 13'],
  ['%a = add T %x, 9; %r = mul T %a, 7', 'i8', '%r.mul = mul i8 %x, 7; %r = add i8 %r.mul, 63'],
  ['%a = sdiv T %n, %y; %r = mul T %y, %a', 'i8', '%r.srem = srem i8 %n, %y; %r = sub i8 %n, %r.srem'],
  [
    '%a = udiv T %x, %y; %r = mul T %a, %y',
    'i8',
    '%r.freeze = freeze i8 %x; %r.urem = urem i8 %r.freeze, %y; %r = sub i8 %r.freeze, %r.urem',
  ],
])('%s', (lines, type, result) => {
  expect(combined(lines, type)).toBe(`${result}; ret ${type} %r`)
})

test('a rewrite that frees a value of its other use lets an earlier multiply go ahead', () => {
  const result = combined('%a = add T %x, 9; %r = mul T %a, 7; %b = mul T %a, 0; use %b')
  expect(result).toContain('%r = add i8 %r.mul, 63')
})

test('a rewrite names its rule, its bindings and its reason', () => {
  const module = parse(functionOf('%r = mul T %y, 8'))
  const eight = module.constants.integer(module.types.i8, 8)
  expect(rewritesOf(module, instcombineMul)).toMatchObject([
    { rule: 'power-of-two', bindings: { X: 2, C: eight }, reason: 'the constant is 2 to the power 3' },
  ])
})

test.each([14, 22])('new instructions keep the location, and variables their values, from clang %i', (version) => {
  const source = 'int f(int x) { int a = x + 9; int r = a * 7; return r; }'
  const text = optimize(compile(source, ['-g', '-fno-discard-value-names'], version), [mem2reg])
  const [, location] = /%mul = .*(!dbg !\d+)/.exec(text)!
  const result = optimize(text, [instcombineMul])
  expect(result).toContain(`%mul.mul = mul i32 %x, 7, ${location}`)
  expect(result).toContain(`%mul = add i32 %mul.mul, 63, ${location}`)
  expect(result).toMatch(/i32 %x, .*DIExpression\(DW_OP_plus_uconst, 9, DW_OP_stack_value\)/)
  expect(result).toMatch(/dbg.value\((metadata )?i32 %mul, .*DIExpression\(\)/)
})

const phiFrom = (edge: string) => `br i1 %c, label %t, label %j; t:; ${edge}; j:; %a = phi T [ 3, %entry ], [ %x, %t ]`

test.each([
  ['power-of-two', '%r = mul T %x, 7', '7 is not a power of two'],
  ['add-constant', '%a = add T %x, 9; use %a; %r = mul T %a, 7', 'the add has other uses'],
  ['negative-power-of-two', '%a = sub T %x, %y; use %a; %r = mul T %a, -4', 'the inner operation has other uses'],
  ['distribute', '%a = udiv exact T %x, %y; %b = add T %a, 1; %r = mul T %b, %y', 'may be undef'],
  [
    'distribute',
    '%a = mul T %x, %y; %b = mul T %x, %z; use %b; %r = add T %a, %b',
    'the second product has other uses',
  ],
  ['into-select', '%a = select i1 %c, T %x, T %y; %r = mul T %a, 7', 'neither arm'],
  ['into-phi', `${phiFrom('br i1 %c, label %j, label %t')}; %r = mul T %a, 7`, 'plain branch'],
  ['into-phi', `${phiFrom('br label %j')}; %r = mul T %a, 7; br i1 %c, label %t, label %e; e:`, 'reached from the phi'],
  [
    'into-phi',
    'br label %j; t:; br label %j; j:; %a = phi T [ 3, %entry ], [ %x, %t ]; %r = mul T %a, 7',
    'unreachable',
  ],
  ['div-times-divisor', '%a = sdiv T %x, %y; %r = mul T %a, %z', 'neither the divisor'],
  ['any rule', 'ret T %x; dead:; %r = mul T %r, 1', 'unreachable'],
])('says why %s leaves %s', (rule, lines, reason) => {
  const module = parse(moduleOf([functionOf(lines)]))
  const { body } = module.definitions()[0]
  expect(rewritesOf(module, instcombineMul)).toEqual([])
  const reasons = instcombineMul.whyNot!(body, body.findLocal(module.atoms.intern('r')), new Analyses())
  expect(reasons).toContainEqual({ rule, reason: expect.stringContaining(reason) })
})

describe('takes a number of rewrites that is linear in', () => {
  const LINKS = 10_000
  test.each([
    ['multiplies that are all used', (n: number) => `%v${n + 1} = mul T %v${n}, 3; use %v${n + 1}`, LINKS],
    ['a polynomial', (n: number) => `%a${n} = add T %v${n}, 1; %v${n + 1} = mul T %a${n}, 3`, 1],
    ['selects', (n: number) => `%a${n} = select i1 %c, T 5, T %v${n}; %v${n + 1} = mul T %a${n}, 3`, 1],
    [
      'phis',
      (n: number) =>
        `br label %b${n}; b${n}:; br i1 %c, label %t${n}, label %j${n}; t${n}:; br label %j${n}; j${n}:; %a${n} = phi T [ 5, %b${n} ], [ %v${n}, %t${n} ]; %v${n + 1} = mul T %a${n}, 3`,
      1,
    ],
  ])('a chain of %s', (_, link, multiplies) => {
    const chain = Array.from({ length: LINKS }, (_, n) => link(n)).join('; ')
    const module = parse(moduleOf([functionOf(`%v0 = xor T %x, %y; ${chain}; %r = xor T %v${LINKS}, %y`, 'i64')]))
    expect(rewritesOf(module, instcombineMul).length).toBeLessThan(3 * LINKS)
    const { body } = module.definitions()[0]
    expect(body.instructions().filter((inst) => body.opcode(inst) === Op.Mul)).toHaveLength(multiplies)
    expect(body.instructions().every((inst) => module.atoms.nameText(body.name(inst)).length < 30)).toBe(true)
  })
})
