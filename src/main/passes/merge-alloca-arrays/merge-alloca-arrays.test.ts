import { describe, expect, it } from 'vitest'
import { codeAfter, codeOf, tidy } from '../../../testing/code'
import { optimize, parse } from '../../../testing/ir'
import { compile, tool } from '../../../testing/llvm'
import { Analyses } from '../../analysis/analyses'
import { stackFrame } from '../../analysis/stack-slots'
import { runPasses } from '../driver'
import { mergeAllocaArrays } from '.'

const define = (code: string) => `declare void @g(ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.localescape(...)
define void @f(ptr %p, i1 %c, i32 %n) {
${code}
ret void
}`

const SOURCE = `int printf(const char *, ...);
void fill(short *to, int count, int from) { while (count--) *to++ = from++; }
int main(void) {
  short first[3];
  _Alignas(32) short second[5];
  fill(first, 3, 10), fill(second, 5, 20);
  for (int i = 0; i < 2; i++) { short brief[2]; fill(brief, 2, first[i]); second[i] += brief[1]; }
  printf("%d %d %d %d", first[2], second[0], second[1], (int)((unsigned long)&second[0] % 32));
}`

describe('merge-alloca-arrays', () => {
  it('keeps the order and alignment of members, and drops their markers', () => {
    const code = `%other = alloca [2 x i8], align 1
      %a = alloca [3 x i32], align 4
      %b = alloca [2 x i32], i32 2, align 32
      %byte = getelementptr i8, ptr %b, i64 5
      call void @g(ptr %byte)
      store i32 1, ptr %a, align 4
      %start = getelementptr [3 x i32], ptr %a, i64 0, i64 0
      call void @llvm.lifetime.end.p0(i64 12, ptr %start)`
    expect(codeAfter(mergeAllocaArrays, define(code))).toBe(
      tidy(`%mergedArray = alloca [12 x i32], align 32
        %other = alloca [2 x i8], align 1
        %a = getelementptr inbounds [12 x i32], ptr %mergedArray, i64 0, i64 0
        %b = getelementptr inbounds [12 x i32], ptr %mergedArray, i64 0, i64 8
        %byte = getelementptr i8, ptr %b, i64 5
        call void @g(ptr %byte)
        store i32 1, ptr %a, align 4
        ret void`),
    )
  })

  it.each([
    ['%a = alloca [2 x i8]', 'no other stack array of its element type'],
    ['%a = alloca [2 x i32], i32 %n', 'not a known constant'],
    ['br label %later\nlater:\n%a = alloca [2 x i32]', 'not in the entry block'],
    ['%a = alloca inalloca [2 x i32]', 'inalloca'],
    ['%a = alloca [2 x i32]\nstore ptr %a, ptr %p', 'its address is stored'],
    ['%a = alloca [2 x i32]\n%same = icmp eq ptr %a, %p', 'used by icmp'],
    ['%a = alloca [2 x i32]\ncall void @g(ptr %p) [ "deopt"(ptr %a) ]', 'not as an argument'],
    ['%a = alloca [2 x i32]\ncall void (...) @llvm.localescape(ptr %a)', 'llvm.localescape needs'],
    ['%a = alloca [4503599627370496 x i32]', 'not a known constant'],
    [
      `%a = alloca [2 x i32]
      %start = getelementptr i8, ptr %a, i64 0
      %either = select i1 %c, ptr %start, ptr %p
      call void @llvm.lifetime.end.p0(i64 8, ptr %either)`,
      'unknown origin',
    ],
  ])('leaves %s alone, and says why', (code, reason) => {
    const text = define(`%b = alloca [2 x i32]\n${code}`)
    expect(codeOf(optimize(text, [mergeAllocaArrays]))).not.toContain('mergedArray')
    const module = parse(text)
    const { body } = module.definitions()[0]
    const reasons = mergeAllocaArrays.whyNot?.(body, body.findLocal(module.atoms.intern('a')), new Analyses())
    expect(reasons).toEqual([{ rule: 'merge-arrays', reason: expect.stringContaining(reason) }])
  })

  it('leaves one slot, with room for its members', () => {
    const module = parse(define('%a = alloca [3 x i16], align 2\n%b = alloca [1 x i16], align 8'))
    expect([...runPasses(module, [mergeAllocaArrays])]).toMatchObject([{ failure: null }])
    const { slots } = new Analyses().get(stackFrame, module.definitions()[0].body)
    expect([...slots.values()]).toMatchObject([{ offset: 0, size: 10, align: 8 }])
  })

  it.each([14, 22])('keeps the result and the variables of a program from clang %i', (version) => {
    const text = compile(SOURCE, ['-g'], version)
    const result = optimize(text, [mergeAllocaArrays])
    const records = result.matchAll(/dbg.declare\(.*%mergedArray, .*!DIExpression\((.*?)\)/g)
    expect([...records].map(([, offset]) => offset)).toEqual(['', 'DW_OP_plus_uconst, 32', 'DW_OP_plus_uconst, 42'])
    const optimized = tool(`opt-${version}`, ['-S', '-passes=default<O2>'], result)
    for (const each of [result, optimized]) expect(tool(`lli-${version}`, [], each)).toBe('12 31 33 0')
  })
})
