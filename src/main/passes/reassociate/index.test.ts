import { describe, expect, test } from 'vitest'
import { randomFunctions } from '../../../testing/expressions'
import { optimize, parse, print } from '../../../testing/ir'
import { compile } from '../../../testing/llvm'
import {
  functionOf,
  linesOf,
  moduleOf,
  numberedModuleOf,
  prove,
  proveInstances,
  rewritesOf,
} from '../../../testing/rewrites'
import { reassociate } from '.'
import { mem2reg } from '../mem2reg'

const reassociated = (lines: string, type?: string) =>
  linesOf(optimize(moduleOf([functionOf(lines, type)]), [reassociate]))

test.each([
  [
    '%a = add nsw T %x, 100; %b = add nsw T %a, %y; %r = add nsw T %b, -90',
    '%r.add = add i8 %x, 10; %r = add i8 %r.add, %y; ret i8 %r',
  ],
  ['%r = add nsw T %y, %x', '%r = add nsw i8 %x, %y; ret i8 %r'],
  ['%a = add T %x, %y; %r = sub T %a, %x', 'ret i8 %y'],
  ['%a = add T %x, %y; %r = sub T %y, %a', '%r = sub i8 0, %x; ret i8 %r'],
  ['%a = xor T %x, -1; %b = add T %a, %y; %r = add T %b, %x', '%r = add i8 %y, -1; ret i8 %r'],
  ['%a = xor T -1, %x; %b = and T %a, %y; %r = and T %b, %x', 'ret i8 0'],
  ['%a = xor T %x, -1; %b = or T %a, %y; %r = or T %b, %x', 'ret i8 -1'],
  ['%a = xor T %x, %y; %r = xor T %a, %x', 'ret i8 %y'],
  ['%a = or disjoint T %x, %y; %r = or T %a, %x', '%r = or i8 %x, %y; ret i8 %r'],
  ['%a = shl T %x, 2; %b = add T %a, %x; %r = add T %b, %x', '%r = mul i8 %x, 6; ret i8 %r'],
  ['%a = mul T %x, 3; %r = sub T 0, %a', '%r = mul i8 %x, -3; ret i8 %r'],
  ['%a = sub T 0, %x; %b = sub T 0, %y; %r = mul T %a, %b', '%r = mul i8 %x, %y; ret i8 %r'],
  [
    '%a = mul T %x, %y; %b = mul T %x, %z; %r = add T %a, %b',
    '%r.add = add i8 %y, %z; %r = mul i8 %x, %r.add; ret i8 %r',
  ],
])('%s', (lines, result) => {
  expect(reassociated(lines)).toBe(result)
})

test.each([
  ['a tree in order', '%a = add nsw T %x, 1; %b = add nsw T %a, %y; %r = add nsw T %b, %z', 'i8'],
  ['a lone subtraction and a lone shift', '%a = sub T %y, %x; %r = shl T %a, 2', 'i8'],
  ['a node with two uses', '%a = add T %x, 1; use %a; %r = add T %a, 2', 'i8'],
  ['i1', '%r = and T %y, %x', 'i1'],
  ['vectors', '%r = add T %y, %x', '<2 x i8>'],
  ['floats', '%r = fadd fast T %y, %x', 'float'],
  ['an unreachable block', 'ret T %x; dead:; %r = add T 1, %r', 'i8'],
])('leaves %s', (_, lines, type) => {
  expect(rewritesOf(parse(moduleOf([functionOf(lines, type)])), reassociate)).toEqual([])
})

test('a rewrite shows the ranked tree before and after', () => {
  const [rewrite] = rewritesOf(parse(functionOf('%a = add T %z, 1; %r = add T %a, %x')), reassociate)
  const shape = (tree = rewrite.tree!) => tree.map(({ isLeaf, rank, parent }) => [isLeaf, rank, parent])
  expect(rewrite.rule).toBe('sort')
  expect(shape()).toEqual([
    [false, 7, null],
    [false, 6, 0],
    [true, 3, 1],
    [true, 0, 1],
    [true, 1, 0],
  ])
  expect(shape(rewrite.after!.tree)).toEqual([
    [false, 7, null],
    [false, 6, 0],
    [true, 1, 1],
    [true, 0, 1],
    [true, 3, 0],
  ])
})

test('a variable that named a rebuilt node keeps its value or becomes unknown', () => {
  const source = 'int f(int x, int y, int z) { int a = z + 1; int b = a + y; int r = b + x; return r; }'
  const result = optimize(compile(source, ['-g', '-fno-discard-value-names']), [mem2reg, reassociate])
  const records = [...result.matchAll(/#dbg_value\(i32 (.*?), !\d+, !DIExpression\((.*?)\)/g)]
  expect(records.slice(3).map(([, value, expression]) => `${value}: ${expression}`)).toEqual([
    '%z: DW_OP_plus_uconst, 1, DW_OP_stack_value',
    'poison: ',
    '%add2: ',
  ])
  const locations = [...result.matchAll(/ = add .*!dbg (!\d+)/g)].map(([, location]) => location)
  expect(locations).toEqual(new Array(3).fill(locations[2]))
})

describe('is a refinement, by exhaustion', () => {
  test.each([
    ['shift-to-multiply', '%a = shl WRAP T %x, ANY; %r = {add|mul} WRAP T %y, %a', [2, 3]],
    ['subtract-to-add', '%a = {add|sub} WRAP T %x, ANY; %r = sub WRAP T {%a, %x|%x, %a|%a, 1|1, %a}', [2, 3]],
    ['negation-to-multiply', '%a = mul WRAP T %x, ANY; %r = sub WRAP T 0, %a', [2, 3, 4]],
    ['fold-constants', '%a = {add|mul} {|nuw nsw} T ANY, %x; %r = {add|mul} {|nuw nsw} T %a, ANY', [2, 3, 4]],
    ['identity', '%a = {and|or|or disjoint|xor} T ANY, %x; %r = {and|or|or disjoint|xor} T %a, ANY', [2, 3]],
    [
      'cancel',
      '%a = {xor T %x, -1|sub nsw T 0, %x}; %b = {add|and|or|xor} T %a, %y; %r = {add|and|or|xor} T %b, %x',
      [2, 3, 4],
    ],
    ['repeats', '%a = mul WRAP T %x, ANY; %b = {add|sub} T %a, %x; %r = {add|sub} WRAP T %b, %x', [2, 3, 4]],
    [
      'factor',
      '%a = mul {|nuw nsw} T %x, {%x|%y|-2}; %b = mul T {%x|%y|%z}, {%y|-2}; %r = {add|sub} nsw T %a, %b',
      [2, 3],
    ],
    ['negations', '%a = {add|mul} nsw T %x, %y; %b = sub WRAP T 0, %a; %r = {add|mul} nsw T %b, %z', [2, 3]],
    ['sort', '%a = {add|mul} WRAP T %z, %y; %r = {add|mul} {|nuw nsw} T %a, %x', [2, 3]],
  ])('%s', (rule, template, widths) => {
    expect(proveInstances(reassociate, template, widths).map((rewrite) => rewrite.rule)).toContain(rule)
  })
})

test.each(['add add sub mul shl neg not', 'add mul', 'add sub neg', 'and or xor not'])(
  'refines random functions of %s, and a second run changes nothing',
  async (opcodes) => {
    const functions = await randomFunctions(opcodes.split(' '), 800, 3)
    expect(prove(reassociate, functions).length).toBeGreaterThan(functions.length)
    const module = parse(numberedModuleOf(functions))
    rewritesOf(module, reassociate)
    expect(rewritesOf(parse(print(module)), reassociate)).toEqual([])
  },
)

describe('handles 10,000 terms in a few rewrites of trees', () => {
  const TERMS = 10_000
  test.each([
    ['constants', (n: number) => `%v${n + 1} = add T %v${n}, 1`, 1],
    ['nested differences', (n: number) => `%v${n + 1} = sub T %x, %v${n}`, 0],
    ['shifts and multiplies', (n: number) => `%v${n + 1} = ${n % 2 ? 'shl' : 'mul'} T %v${n}, 3`, 0],
    [
      'products',
      (n: number) => `%a${n} = lshr T %y, ${n % 64}; %b${n} = mul T %x, %a${n}; %v${n + 1} = add T %b${n}, %v${n}`,
      2 * TERMS + 1,
    ],
    ['blocks', (n: number) => `br label %b${n}; b${n}:; %v${n + 1} = xor T %y, %v${n}`, TERMS],
  ])('of %s', (_, link, size) => {
    const chain = Array.from({ length: TERMS }, (_, n) => link(n)).join('; ')
    const module = parse(functionOf(`${chain}`.replace('%v0', '%z').replace(`%v${TERMS}`, '%r'), 'i64'))
    const nodes = rewritesOf(module, reassociate).reduce((count, { tree = [] }) => count + tree.length, 0)
    expect(nodes).toBeLessThan(10 * TERMS)
    expect(module.definitions()[0].body.size()).toBe(size + 1)
  })
})
