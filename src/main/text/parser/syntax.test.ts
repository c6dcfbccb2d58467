import { expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { attempt } from '../../../testing/llvm'

test.each([
  ['define void @f() {\n alloca i8, addrspace(1), align 1\n ret void\n}', 'an attachment'],
  ['define void @f(...) {\n musttail call void (...) @f()\n ret void\n}', "expected '...'"],
  ['define void @f() {\n musttail call void @f(...)\n ret void\n}', 'expected a type'],
  ['define void @f(i8 %x) {\n add i8 %x, %x\n ret void\n uselistorder i8 %x, { 1, 0 }\n ret void\n}', "or '}'"],
  ['define void @f() {\n alloca i8, align 1, align 2\n ret void\n}', 'an attachment'],
  ['define void @f() {\n load volatile atomic i8, ptr null unordered, align 1\n ret void\n}', 'expected a type'],
  ['define void @f() {\n cmpxchg volatile weak ptr null, i8 0, i8 0 acquire acquire\n ret void\n}', 'expected a type'],
  ['define void @f() {\n add nsw nsw i8 0, 0\n ret void\n}', 'expected a type'],
  ['declare void @f(i32 %a, i32 %a)', '%a is defined twice'],
  ['declare void @f(i32 %5, i32 %2)', 'expected %6 or a higher number'],
  ['@g = global i8 0\n@a = alias i8, ptr @g "key"', 'the end of the line'],
  ['@g = global i8 0\ntarget triple = "x86_64"', "'target' must come before"],
  ['!0 = !{}\ntarget datalayout = "e"', "'target' must come before"],
  ['declare void @f()\nsource_filename = "a"', "'source_filename' must come before"],
  ['^0 = flags: -1', 'with a number'],
  ['^0 = modules: (path: "a")', 'with a list'],
])('%j is refused, as LLVM refuses it', (text, message) => {
  expect(() => parse(text)).toThrow(message)
  expect(attempt('llvm-as-22', ['-disable-output'], text).ok).toBe(false)
})

test.each([
  ['declare void @f(i32 %a, i32 %1, i32, i32 %5)', 22],
  ['define void @f() {\n add nsw nuw i8 0, 0\n fneg nsz nnan nsz float 0.0\n ret void\n}', 22],
  ['declare void @f(i32, i32 %0)', 14],
  ['target triple = "x86_64"\nsource_filename = "a"\ntarget datalayout = "e"', 22],
])('%j is read, as LLVM %i reads it', (text, version) => {
  expect(parse(text).damaged).toBe(false)
  expect(attempt(`llvm-as-${version}`, ['-disable-output'], text).ok).toBe(true)
})
