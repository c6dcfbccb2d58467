import { expect, test } from 'vitest'
import { optimize, parse, print } from '../../../testing/ir'
import { compile, tool } from '../../../testing/llvm'
import { runPasses } from '../driver'
import { mergeTypes } from '.'

const left = (types: string) => optimize(types.replaceAll('; ', '\n'), [mergeTypes]).match(/^%\S+/gm)?.join(' ')

test.each([
  ['%S.12 = type { i8 }; %S = type { i8 }; %S.1.2 = type { i8 }', '%S'],
  ['%S.1 = type { i8 }; %S.2 = type { i16 }; %S.3 = type { i16 }', '%S.1 %S.2'],
  ['%S = type { i8 }; %T = type { i8 }; %S.base = type { i8 }; %S1 = type { i8 }', '%S %T %S.base %S1'],
  ['%S = type { i8 }; %S.1 = type <{ i8 }>', '%S %S.1'],
  ['%S = type { [2 x i8] }; %S.1 = type { [3 x i8] }; %S.2 = type { <2 x i8> }', '%S %S.1 %S.2'],
  ['%S = type opaque; %S.1 = type opaque; %S.2 = type {}', '%S %S.1 %S.2'],
  ['%S = type { %S* }; %S.1 = type { %S.1* }; %S.2 = type { %S.1* }', '%S'],
  ['%A = type { %B* }; %B = type { %A* }; %A.1 = type { %B.1* }; %B.1 = type { %A.1* }', '%A %B'],
  ['%A = type { %B* }; %B = type { %A*, i8 }; %A.1 = type { %B.1* }; %B.1 = type { %A.1*, i1 }', '%A %B %A.1 %B.1'],
  ['%A = type { %X }; %A.1 = type { %Y }; %X = type { i8 }; %Y = type { i8 }', '%A %A.1 %X %Y'],
])('of %s, leaves %s', (types, wanted) => {
  expect(left(types)).toBe(wanted)
})

test('tells apart a chain of 10,000 namesakes that differ only in depth', () => {
  const chain = Array.from({ length: 10_000 }, (_, n) => `%S.${n + 1} = type { %S.${n}* }\n`).join('')
  expect(left(`%S.0 = type { i8 }\n${chain}%S.99999 = type { %S.500* }`)?.split(' ')).toHaveLength(10_001)
})

test.each([
  [22, 'ptr', 'p0'],
  [14, '%S.1*', 'p0s_S.1s'],
])('remaps globals, constants, attributes, intrinsics and metadata for LLVM %i', (version, pointer, mangled) => {
  const text = `%S = type { i8, i32 }
    %S.1 = type { i8, i32 }
    %Outer = type { [2 x %S.1], ${pointer} }
    @g = global %S.1 { i8 1, i32 2 }
    @outer = global %Outer { [2 x %S.1] zeroinitializer, ${pointer} getelementptr (%S.1, ${pointer} @g, i64 1) }
    @alias = alias %S.1, ${pointer} @g
    declare void @take(${pointer} byval(%S.1))
    declare %S.1 @llvm.ssa.copy.s_S.1s(%S.1)
    declare void @llvm.lifetime.start.${mangled}(i64, ${pointer})
    define %S.1 @f(%S.1 %v) noinline optnone {
      %p = alloca %S.1, align 4
      call void @llvm.lifetime.start.${mangled}(i64 8, ${pointer} %p)
      %q = getelementptr %S.1, ${pointer} %p, i64 0, i32 1
      store %S.1 undef, ${pointer} %p, align 4, !note !0
      call void @take(${pointer} byval(%S.1) @g)
      %r = call %S.1 @llvm.ssa.copy.s_S.1s(%S.1 %v)
      ret %S.1 %r
    }
    !n = !{!0, !1}
    !0 = !{%S.1 undef}
    !1 = !{%S undef}`
  const result = optimize(text, [mergeTypes])
  const wanted = text.replace(/%S.1 = type.*/, '').replaceAll('S.1', 'S')
  expect(result).not.toContain('S.1')
  expect(result.match(/^!\d/gm)).toHaveLength(1)
  expect(tool(`opt-${version}`, ['-S'], result)).toBe(tool(`opt-${version}`, ['-S'], wanted))
})

test('uses the declaration of an intrinsic that is there already', () => {
  const copy = (type: string) => `declare %${type} @llvm.ssa.copy.s_${type}s(%${type})\n`
  const result = optimize(`%S = type { i8 }\n%S.1 = type { i8 }\n${copy('S.1')}${copy('S')}`, [mergeTypes])
  expect(result.match(/^declare.*\n/gm)).toEqual([copy('S')])
})

test.each([14, 22])('keeps what a program prints under LLVM %i', (version) => {
  const part = (
    name: string,
  ) => `static int ${name}(int n) { struct L { struct L *next; int v[9]; } a = { 0, { n } }, b = { &a };
    return b.next->v[0] + sizeof a; }`
  const text = compile(
    `int printf(const char *, ...); ${part('f')} ${part('g')} int main() { printf("%d", f(1) * g(2)); }`,
    ['-g'],
    version,
  )
  const result = optimize(text, [mergeTypes])
  expect([text, result].map((each) => each.match(/^%struct.L/gm)?.length)).toEqual([2, 1])
  expect(tool(`lli-${version}`, [], result)).toBe('2450')
})

test('changes nothing where there is nothing to merge', () => {
  const module = parse('%S = type { i8 }\n%S.1 = type { i16 }\n@g = global %S.1 zeroinitializer')
  const before = print(module)
  expect([...runPasses(module, [mergeTypes])]).toMatchObject([{ changedModule: false, changedFunctions: [] }])
  expect(print(module)).toBe(before)
})
