import { expect, test } from 'vitest'
import { print } from '../../testing/ir'
import { attempt, compile } from '../../testing/llvm'
import { parseModule } from '../text/parser/module'
import { extractFunction } from './extract'

function extract(text: string, name: string, version = 22) {
  const { module } = parseModule(Buffer.from(text), { lazy: true })
  extractFunction(module, module.findGlobal(name)!)
  const result = print(module)
  const { stderr, stdout } = attempt(`opt-${version}`, ['-S'], result)
  expect(stderr).toBe('')
  // LLVM prints only the nodes and types that are used, so it would print fewer if any were to spare.
  for (const line of [/^!\d+ = /gm, /^%.* = type /gm, /^\$/gm]) {
    expect(result.match(line)?.length).toBe(stdout.match(line)?.length)
  }
  return result
}

test.each([14, 22])('keeps what a function needs, and its debug information, for LLVM %i', (version) => {
  const source = `enum Wanted { W }; enum Spare { S }; struct SpareType { enum Spare s; } spare;
    struct Pair { int *p; enum Wanted w; }; static int deep = 3; struct Pair pair = { &deep };
    __attribute__((cold)) static int helper(void) { return spare.s; }
    __attribute__((noinline)) int spareFunction(void) { return 1; }
    static int f(void) { static int own; return own++ + *pair.p + helper(); }
    int spareCaller(void) { return f(); }`
  const text = extract(compile(source, ['-g'], version), 'f', version)
  expect(text).not.toMatch(/spare|noinline/i)
  expect(text.match(/^(define|declare) .*?@\w+|^@[\w.]+/gm)).toEqual([
    '@deep',
    '@pair',
    '@f.own',
    'define dso_local i32 @f',
    'declare i32 @helper',
  ])
  expect(text.match(/DIGlobalVariable\(/g)).toHaveLength(3)
  expect(text).toMatch(/DICompileUnit.*enums: .*globals: /)
})

test('turns aliases and ifuncs into declarations where their targets lose their bodies', () => {
  const text = extract(
    `@v = global i32 1
    @toVariable = alias i32, ptr @v
    @toOther = internal alias void (), ptr @other
    @toAlias = alias i8, getelementptr (i8, ptr @toOther, i64 1)
    @toSelf = alias void (), ptr @f
    @chosen = ifunc void (), ptr @resolver
    define void @other() { ret void }
    define ptr @resolver() { ret ptr @other }
    define void @f() {
      store [3 x ptr] [ptr @toVariable, ptr @toAlias, ptr @toSelf], ptr @v
      call void @toOther()
      call void @chosen()
      ret void
    }`,
    'f',
  )
  expect(text.match(/^(@|declare).*/gm)).toEqual([
    '@v = global i32 1',
    '@toAlias = external global i8',
    '@toVariable = alias i32, ptr @v',
    '@toSelf = alias void (), ptr @f',
    'declare void @toOther()',
    'declare void @chosen()',
  ])
})

test('keeps the addresses of its own blocks, and replaces those of others', () => {
  const code = (name: string) => `define ptr @${name}() {\n br label %b\nb:\n ret ptr @table\n}\n`
  const table = '@table = constant [2 x ptr] [ptr blockaddress(@f, %b), ptr blockaddress(@g, %b)]\n'
  const text = extract(table + code('f') + code('g'), 'f')
  expect(text).toContain('[ptr blockaddress(@f, %b), ptr inttoptr (i32 1 to ptr)]')
  expect(text).not.toContain('@g')
})

test('keeps only the comdats and named metadata that concern what is left', () => {
  const text = extract(
    `$f = comdat any
    $g = comdat any
    define linkonce_odr void @g() comdat personality ptr @spare { ret void }
    define linkonce_odr void @f() comdat {
      call void @g()
      ret void
    }
    declare void @spare()
    !kernels = !{!0, !1}
    !others = !{!1}
    !0 = !{ptr @f, !"kernel"}
    !1 = !{ptr @spare, !"kernel"}`,
    'f',
  )
  expect(text).toContain('define weak_odr void @f() comdat')
  expect(text).toContain('!kernels = !{!0}')
  expect(text).not.toMatch(/\$g|spare|others/)
})

test('numbers unnamed globals and types without gaps, which LLVM 14 demands', () => {
  const text = `%0 = type { i8 }\n%1 = type { i16 }\n@0 = global %0 zeroinitializer\n@1 = global %1 zeroinitializer
    define %1* @f() { ret %1* @1 }`
  expect(extract(text, 'f', 14)).toMatch(/@0 = global %\d zeroinitializer/)
})
