import { describe, expect, it } from 'vitest'
import { codeAfter } from '../../testing/code'
import { optimize } from '../../testing/ir'
import { compile } from '../../testing/llvm'
import { dce } from './dce'
import { mem2reg } from './mem2reg'

const DECLARATIONS = `
declare i32 @pure() memory(read) nounwind willreturn
declare i32 @oldPure() readnone nounwind willreturn
declare i32 @writes() memory(read, argmem: write) nounwind willreturn
declare i32 @throws() memory(none) willreturn
declare i32 @spins() memory(none) nounwind
declare void @llvm.lifetime.start.p0(ptr)
`
const after = (code: string) => codeAfter(dce, `${DECLARATIONS}define void @f(ptr %p, i32 %x) {\n${code}\nret void\n}`)

describe('dce', () => {
  it.each([
    '%a = add i32 %x, 1\n%b = sdiv i32 %a, %a',
    '%a = load i32, ptr %p',
    '%a = load atomic i32, ptr %p unordered, align 4',
    '%a = call i32 @pure()',
    '%a = call i32 @oldPure()',
    '%a = call i32 @throws() nounwind',
    '%a = alloca i32\ncall void @llvm.lifetime.start.p0(ptr %a)',
  ])('erases %s', (code) => expect(after(code)).toBe('ret void'))

  it.each([
    '%a = load volatile i32, ptr %p, align 4',
    '%a = load atomic i32, ptr %p acquire, align 4',
    '%a = call i32 @writes()',
    '%a = call i32 @throws()',
    '%a = call i32 @spins()',
    '%a = call i32 @pure() [ "anything"() ]',
    '%a = va_arg ptr %p, i32',
    'ret void\nnever:\n%a = add i32 %x, 1',
  ])('keeps %s', (code) => expect(after(code)).toBe(`${code}\nret void`))

  it('restates a variable in terms of what is left, or says that it is unknown', () => {
    const source = 'void f(int n, int *p) { int a = n * 3 - 2; int *q = p + 2; int b = 7 / n; }'
    const text = compile(source, ['-g', '-fno-discard-value-names'], 22)
    const records = optimize(text, [mem2reg, dce]).matchAll(/#dbg_value\((.*?), !\d+, !DIExpression\((.*?)\)/g)
    expect([...records].slice(2).map(([, value, expression]) => `${value}: ${expression}`)).toEqual([
      'i32 %n: DW_OP_constu, 3, DW_OP_mul, DW_OP_constu, 2, DW_OP_minus, DW_OP_stack_value',
      'ptr %p: DW_OP_plus_uconst, 8, DW_OP_stack_value',
      'i32 poison: ',
    ])
  })
})
