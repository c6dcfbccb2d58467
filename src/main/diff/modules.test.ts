import * as fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DEFAULT_DIFF_OPTIONS, type DiffOptions } from '../../shared/api/changes'
import { compile, tool } from '../../testing/llvm'
import { parseModule } from '../text/parser/module'
import { ModulePair } from './modules'

function pairOf(texts: string[], options: Partial<DiffOptions> = {}) {
  const [before, after] = texts.map((text, side) => ({
    name: `${'ab'[side]}.ll`,
    parsed: parseModule(Buffer.from(text), { lazy: true }),
  }))
  return new ModulePair(before, after, { ...DEFAULT_DIFF_OPTIONS, ...options })
}

/** By the full comparison, which the quick one must never contradict. */
function changes(before: string, after: string, options?: Partial<DiffOptions>) {
  const pair = pairOf([before, after], options)
  return [null, ...pair.names()].flatMap((name) => {
    const isPlainlySame = name !== null && pair.isPlainlySame(name)
    const found = pair.compare(name).changes()
    if (isPlainlySame) expect(found).toEqual([])
    return found.map(({ kind, before, after }) => `${kind} ${after ?? before}`)
  })
}

const TOUR = readFileSync('resources/samples/tour.c', 'utf8')

test.each([[[]], [['-g']]])('a module with and without names is plainly the same: %j', (flags) => {
  const texts = [compile(TOUR, [...flags, '-fno-discard-value-names']), compile(TOUR, flags)]
  const pair = pairOf(texts)
  expect(pair.names().filter((name) => !pair.isPlainlySame(name))).toEqual([])
  expect(changes(texts[0], texts[1])).toEqual([])
})

test('one changed token is always seen, and never passes as a renaming', async () => {
  const text = compile(TOUR)
  const body = text
    .slice(text.indexOf('\ndefine'), text.lastIndexOf('\n}\n'))
    .replace(/;.*/g, (comment) => ' '.repeat(comment.length))
  const tokens = [...body.matchAll(/(?<=ptr |i32 )%\d+(?=,|\n)|(?<=align )\d+|nsw /g)]
  await fc.assert(
    fc.property(fc.constantFrom(...tokens), ({ 0: token, index }) => {
      const at = text.indexOf('\ndefine') + index
      const other = token === 'nsw ' ? '' : token.startsWith('%') ? 'poison' : '64'
      fc.pre(!text.slice(text.lastIndexOf('\n', at) + 1).startsWith('define'))
      expect(changes(text, text.slice(0, at) + other + text.slice(at + token.length))).toEqual([
        expect.stringMatching(/^changed/),
      ])
    }),
    { seed: 1, numRuns: 60 },
  )
})

test.each([
  ['define i32 @f(i32 %a, i32 %b) {\n  ret i32 %a\n}', 'define i32 @f(i32 %b, i32 %a) {\n  ret i32 %a\n}'],
  ['define i32 @f(i32, i32) {\n  ret i32 %0\n}', 'define i32 @f(i32, i32) {\n  ret i32 %1\n}'],
  [
    'define i32 @f() {\n  add i32 1, 1\n  add i32 2, 2\n  ret i32 %1\n}',
    'define i32 @f() {\n  add i32 1, 1\n  add i32 2, 2\n  ret i32 %2\n}',
  ],
  [
    'define void @f() {\n  call void asm "%a;1", ""()\n  ret void\n}',
    'define void @f() {\n  call void asm "%a;2", ""()\n  ret void\n}',
  ],
  ['define i32 @f() { ret i32 1 }', 'define i32 @f() { ret i32 2 }'],
  [
    '%0 = type {}\n%1 = type {}\ndefine void @f() {\n  %x = alloca %0\n  ret void\n}',
    '%0 = type {}\n%1 = type {}\ndefine void @f() {\n  %x = alloca %1\n  ret void\n}',
  ],
])('what only looks like a renaming is a change: %j', (before, after) => {
  expect(changes(before, after)).toEqual([expect.stringMatching(/^changed/)])
})

test('groups count by what they hold, in any order and wherever it is written', () => {
  const define = (attributes: string, group = '') =>
    `declare void @g() ${attributes}\ndefine void @f() ${attributes} {\n  call void @g() ${attributes}\n  ret void\n}\n${group}`
  const grouped = define('#0', 'attributes #0 = { nounwind cold }')
  expect(changes(grouped, define('#7', 'attributes #7 = { cold nounwind }'))).toEqual([])
  expect(changes(grouped, define('nounwind cold'))).toEqual([])
  expect(changes(grouped, define('#0', 'attributes #0 = { nounwind cold "a"="b" }'))).toHaveLength(3)
})

test('metadata counts by what it holds, through cycles, and the diff tells where it differs', () => {
  const define = (first: number, leaf: string) =>
    `define void @f() {\n  ret void, !a !${first}\n}\ndefine void @g() {\n  ret void, !a !${first + 1}\n}
    !${first} = distinct !{!${first + 1}, !9}\n!${first + 1} = distinct !{!${first}}\n!9 = !{${leaf}}`
  expect(changes(define(0, 'i32 1'), define(4, 'i32 1'))).toEqual([])
  for (const leaf of ['i32 2', 'i64 1', '!"1"', 'null', ''])
    expect(changes(define(0, 'i32 1'), define(0, leaf))).toHaveLength(2)
  expect(changes(define(0, 'i32 1'), define(0, 'i32 2'), { metadata: false })).toEqual([])
  const { contents } = pairOf([define(0, 'i32 1'), define(4, 'i32 2')])
    .compare('g')
    .diff()
  expect(contents).toEqual([{ line: 1, before: '!9 = !{i32 1}', after: '!9 = !{i32 2}' }])
})

test('debug information can be switched off, and a new global or folder changes no location', () => {
  const debug = compile(TOUR, ['-g'])
  const stripped = tool('opt-22', ['-S', '-strip-debug'], debug)
  expect(changes(debug, stripped).length).toBeGreaterThan(50)
  expect(changes(debug, stripped, { debugInfo: false })).toEqual([])
  const moved = debug.replaceAll('filename: "', 'filename: "elsewhere/')
  expect(changes(debug, moved)).toEqual([expect.stringMatching(/^changed !llvm.dbg.cu/)])
  const found = changes(debug, compile(`${TOUR}\nint extra;`, ['-g']))
  expect(found).toEqual([expect.stringMatching(/^changed !llvm.dbg.cu/), expect.stringMatching(/^added @extra/)])
})

test('types, globals, declarations and the target count, and their order and the source name do not', () => {
  const lines = [
    'source_filename = "a"',
    'target triple = "x86_64"',
    '%T = type { i8 }',
    '@a = global i8 1',
    '@b = global i8 2',
    'declare void @g()',
  ]
  const before = lines.join('\n')
  expect(changes(before, ['source_filename = "b"', lines[1], ...lines.slice(2).reverse()].join('\n'))).toEqual([])
  expect(
    changes(
      before,
      'target triple = "arm64"\n%T = type <{ i8 }>\n@a = constant i8 1\ndefine void @g() {\n  ret void\n}',
    ),
  ).toEqual([
    'changed target triple = "arm64"',
    'changed %T = type <{ i8 }>',
    'changed @a = constant i8 1',
    'removed @b = global i8 2',
    'removed declare void @g()',
    'added define void @g() {',
  ])
})

test('the label in a blockaddress is a local like any other', () => {
  const source =
    'int f(int x) { static void *t[] = { &&a, &&b }; void *p = &&b; if (x > 5) goto *p; goto *t[x]; a: return 1; b: return 2; }'
  const named = compile(source, ['-fno-discard-value-names'])
  expect(changes(named, compile(source))).toEqual([])
  expect(changes(named, compile(source.replace('&&a, &&b', '&&b, &&a')))).toContainEqual(
    expect.stringMatching(/^changed @f.t/),
  )
})

test('text that does not parse gets a line diff that says why', () => {
  const pair = pairOf(['define void @f() {\n  ret void\n}\n', 'define void @f() {\n  ret void oops\n}\n'])
  pair.compare('f')
  expect(pair.whole()?.changes()).toEqual([{ kind: 'changed', before: '  ret void', after: '  ret void oops' }])
  expect(pair.whole()?.notices()).toEqual([expect.stringMatching(/^b\.ll:2:12: .*line diff/)])
})
