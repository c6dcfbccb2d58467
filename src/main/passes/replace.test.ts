import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, print, recountUses } from '../../testing/ir'
import { attempt, tool } from '../../testing/llvm'
import type { Journal, RewriteNote } from '../ir/journal'
import { runPasses } from './driver'
import { replacePass } from './replace'

/** `old` and `replacement` are `@global`, `%local` of `@f`, or an `i32`. */
function replace(text: string, old: string, replacement: string) {
  const module = parse(text)
  const home = module.findGlobal('f')
  const valueOf = (word: string) => {
    if (word.startsWith('@')) return module.findGlobal(word.slice(1))!.value
    if (word.startsWith('%')) return home!.body.findLocal(module.atoms.intern(word.slice(1)))
    return module.constants.integer(module.types.i32, Number(word))
  }
  const rules: string[] = []
  const note = ({ rule }: RewriteNote) => void rules.push(rule)
  const ignore = () => {}
  const journal: Journal = {
    begin: (_, begun) => note(begun),
    explain: ignore,
    placed: ignore,
    changed: ignore,
    replaced: ignore,
    erased: ignore,
  }
  const pass = replacePass(valueOf(old), valueOf(replacement), home)
  const [{ failure }] = runPasses(module, [pass], { openJournal: () => ({ of: () => journal, note }) })
  const result = print(module)
  for (const { body } of module.definitions()) recountUses(body)
  if (failure) expect(result).toBe(print(parse(text)))
  else expect(attempt('opt-22', ['-disable-output'], result).stderr).toBe('')
  return { result, failure, rules }
}

const GLOBALS = '@a = global i8 0\n@b = global i8 0\n'
const DEBUG_INFO = `
!llvm.module.flags = !{!20}
!llvm.dbg.cu = !{!21}
!20 = !{i32 2, !"Debug Info Version", i32 3}
!21 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a", directory: ""))
!22 = !DISubroutineType(types: !{null})
!23 = distinct !DISubprogram(name: "f", unit: !21, type: !22, spFlags: DISPFlagDefinition)
!24 = !DILocalVariable(name: "v", scope: !23)
!25 = !DILocation(line: 1, scope: !23)
!26 = distinct !DISubprogram(name: "g", unit: !21, type: !22, spFlags: DISPFlagDefinition)
!27 = !DILocalVariable(name: "v", scope: !26)
!28 = !DILocation(line: 1, scope: !26)
`
const LOCALS = `define i32 @f(i32 %x, i1 %c) !dbg !23 {
entry:
  %early = add i32 %x, 1
    #dbg_value(i32 %early, !24, !DIExpression(), !25)
  %late = mul i32 %early, 2
  br i1 %c, label %side, label %join
side:
  %aside = add i32 %x, 3
  %other = add i32 %x, 4
  br label %join
join:
  %p = phi i32 [ %late, %entry ], [ %aside, %side ]
  ret i32 %p
}${DEBUG_INFO}`

test('replaces a local, in debug records too', () => {
  const { result, rules } = replace(LOCALS, '%early', '7')
  expect(result).toMatch(/#dbg_value\(i32 7, .*\n {2}%late = mul i32 7, 2/)
  expect(rules).toEqual(['replace-all-uses'])
})

test("counts a phi's use at the end of the block that it comes from", () => {
  expect(replace(LOCALS, '%aside', '%other').result).toContain('[ %other, %side ]')
})

test('does nothing to replace a value with itself', () => {
  expect(replace(LOCALS, '%x', '%x')).toEqual({ result: print(parse(LOCALS)), failure: null, rules: [] })
})

test.each([
  ['%early', '%c', /another type/],
  ['%early', '%late', /^%late does not dominate the use in %late$/],
  ['%late', '%aside', /^%aside does not dominate the use in %p$/],
  ['%p', '%aside', /^%aside does not dominate the use in the ret of %join$/],
  ['%side', '%entry', /would make the module invalid/],
  ['7', '%x', /only a local or a global/],
])('refuses to replace %s with %s', (old, replacement, reason) => {
  expect(replace(LOCALS, old, replacement).failure).toMatch(reason)
})

test('replaces a global wherever it is named', () => {
  const text = `${GLOBALS}@table = global [2 x ptr] [ptr null, ptr getelementptr (i8, ptr @a, i64 1)], !note !0
    @alias = alias i8, ptr @a
    define ptr @f() prefix ptr @a !dbg !23 {
        #dbg_value(!DIArgList(ptr @a), !24, !DIExpression(DW_OP_LLVM_arg, 0), !25)
      ret ptr @a, !note !0
    }
    !named = !{!1, !0}
    !0 = !{ptr @a}
    !1 = !{ptr @b}${DEBUG_INFO}`
  const wanted = text.replace('!0 = !{ptr @a}', '').replaceAll('ptr @a', 'ptr @b').replaceAll('!0', '!1')
  expect(replace(text, '@a', '@b').result).toBe(print(parse(wanted)))
})

test('merges nodes in a cascade, each merge a rewrite, and never distinct ones', () => {
  const nodes = '!0 = !{ptr @a}\n!1 = !{ptr @b}\n!2 = !{!0}\n!3 = !{!1}\n!4 = distinct !{!0}\n!5 = distinct !{!1}\n'
  const { result, rules } = replace(`${GLOBALS}!n = !{!2, !3, !4, !5}\n${nodes}`, '@a', '@b')
  expect(rules).toEqual(['merge-nodes', 'merge-nodes'])
  expect(result).toContain(
    '!n = !{!3, !3, !4, !5}\n\n!1 = !{ptr @b}\n!3 = !{!1}\n!4 = distinct !{!1}\n!5 = distinct !{!1}',
  )
})

test('a numbered node outlives an equal one that is written in place', () => {
  const { result } = replace(`${GLOBALS}!n = !{!0, !1}\n!0 = !{ptr @a}\n!1 = !{!{ptr @b}}`, '@a', '@b')
  expect(result).toContain('!0 = !{ptr @b}\n!1 = !{!0}')
})

test('merges a cascade 20,000 deep', () => {
  const links = Array.from({ length: 40_000 }, (_, n) => `!${n + 2} = !{!${n}}\n`).join('')
  const { rules } = replace(`${GLOBALS}!0 = !{ptr @a}\n!1 = !{ptr @b}\n${links}`, '@a', '@b')
  expect(rules).toHaveLength(20_001)
})

test('leaves as many nodes as LLVM does, in random graphs', async () => {
  const operand = (below: number) =>
    fc.constantFrom('ptr @a', 'ptr @b', ...Array.from({ length: below }, (_, n) => `!${n}`))
  const node = (n: number) =>
    fc.tuple(fc.constantFrom('', '', '', 'distinct '), fc.array(operand(n), { minLength: 1, maxLength: 1 + (n % 2) }))
  for (const graph of await fc.sample(fc.tuple(...Array.from({ length: 40 }, (_, n) => node(n))), {
    seed: 5,
    numRuns: 6,
  })) {
    const nodes = graph.map(([distinct, operands], n) => `!${n} = ${distinct}!{${operands}}\n`).join('')
    const text = `${GLOBALS}!all = !{${graph.map((_, n) => `!${n}`)}}\n${nodes}`
    const { result } = replace(text, '@a', '@b')
    const wanted = tool('opt-22', ['-S'], text.replaceAll('ptr @a', 'ptr @b'))
    expect(tool('opt-22', ['-S'], result)).toBe(wanted)
    expect(result.match(/^!\d/gm)?.length).toBe(wanted.match(/^!\d/gm)?.length)
  }
})

test('drops what may not name a local: null in a node, poison in the record of another function', () => {
  const text = `${GLOBALS}define ptr @f(ptr %p) !dbg !23 {
        #dbg_value(ptr @a, !24, !DIExpression(), !25)
      ret ptr @a
    }
    define void @g() !dbg !26 {
        #dbg_value(ptr @a, !27, !DIExpression(), !28)
      ret void
    }
    !n = !{!0, !1, !2}
    !0 = !{ptr @a}
    !1 = !{null}
    !2 = !{!{i8 1, ptr getelementptr (i8, ptr @a, i64 1)}}${DEBUG_INFO}`
  const { result, rules } = replace(text, '@a', '%p')
  expect(result).toMatch(/#dbg_value\(ptr %p[^]*ret ptr %p[^]*#dbg_value\(ptr poison/)
  expect(result).toContain('!0 = distinct !{null}\n!1 = !{null}\n!2 = !{!29}')
  expect(result).toContain('!29 = distinct !{i8 1, null}')
  expect(rules.filter((rule) => rule === 'drop-operand')).toHaveLength(2)
})

test.each([
  ['@user = global ptr @a', 'null', /^@user uses @a, and cannot use a local of @f$/],
  ['define ptr @g() { ret ptr @a }', 'null', /^@g uses @a/],
  ['', 'getelementptr (i8, ptr @a, i64 1)', /^a constant in @f uses @a/],
])('refuses a local for a global that is used out of its reach: %s %s', (other, returned, reason) => {
  const text = `${GLOBALS}${other}\ndefine ptr @f(ptr %p) { ret ptr ${returned} }`
  expect(replace(text, '@a', '%p').failure).toMatch(reason)
})

test('takes everything back where the result would not verify', () => {
  const text = '@a = global i8 0\n@b = alias i8, ptr @a\n!n = !{!0, !1}\n!0 = !{ptr @a}\n!1 = !{ptr @b}'
  expect(replace(text, '@a', '@b').failure).toMatch(/would make the module invalid/)
})

test('leaves the address of a block with its function', () => {
  const text = `@t = global [2 x ptr] [ptr @f, ptr blockaddress(@f, %b)]
    declare void @g()
    define void @f() {\n br label %b\nb:\n ret void\n}`
  expect(replace(text, '@f', '@g').result).toContain('[ptr @g, ptr blockaddress(@f, %b)]')
})

test.each(['dso_local_equivalent', 'no_cfi'])('refuses a constant where %s needs a function', (word) => {
  const module = parse(`@t = global ptr ${word} @f\ndeclare void @f()`)
  const pass = replacePass(module.findGlobal('f')!.value, module.constants.zero(module.types.ptr), null)
  expect([...runPasses(module, [pass])][0].failure).toMatch(/only a function can replace it/)
})

test('is not put off by a warning about debug information', () => {
  const module = parse(LOCALS.replace('!DIExpression()', '!DIExpression(DW_OP_swap)'))
  const home = module.findGlobal('f')!
  const pass = replacePass(1, module.constants.zero(module.types.i32), home)
  expect([...runPasses(module, [pass])]).toMatchObject([{ failure: null, changedFunctions: [home] }])
})
