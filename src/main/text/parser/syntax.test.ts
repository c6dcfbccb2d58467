import { expect, test } from 'vitest'
import { parse } from '../../../testing/ir'
import { attempt } from '../../../testing/llvm'

test.each([
  ['define void @f() {\n alloca i8, addrspace(1), align 1\n ret void\n}', 'an attachment'],
  ['define void @f(...) {\n musttail call void (...) @f()\n ret void\n}', "expected '...'"],
  ['define void @f() {\n musttail call void @f(...)\n ret void\n}', 'expected a type'],
  ['define void @f(i8 %x) {\n add i8 %x, %x\n ret void\n uselistorder i8 %x, { 1, 0 }\n ret void\n}', "or '}'"],
  ['^0 = flags: -1', 'with a number'],
  ['^0 = modules: (path: "a")', 'with a list'],
])('%j is refused, as LLVM refuses it', (text, message) => {
  expect(() => parse(text)).toThrow(message)
  expect(attempt('llvm-as-22', ['-disable-output'], text).ok).toBe(false)
})
