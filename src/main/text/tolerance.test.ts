import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compile } from '../../testing/llvm'
import { verifyModule } from '../analysis/verifier'
import { formatDiagnostic, place } from './diagnostics'
import { highlight } from './highlight'
import { parseModule } from './parser/module'
import { printModule } from './printer/module'
import { decodeSource } from './source'

function read(text, lazy = false) {
  const parsed = parseModule(decodeSource(Buffer.from(text)), { lazy })
  const problems = place(parsed.bytes, parsed.diagnostics())
  const errors = problems.map(({ line, column, message }) => `${line}:${column}: ${message}`)
  return { ...parsed, module: parsed.module, problems, errors, printed: printModule(parsed.module).toString() }
}

const clean = `
%pair = type { i32, i32 }

@g = global i32 0, align 4

define i32 @f(i32 %0, ptr %p) #0 {
  %2 = load i32, ptr @g, align 4, !note !0
  %3 = getelementptr %pair, ptr %p, i64 1
  switch i32 %2, label %4 [
    i32 1, label %4
  ]

4:                                                ; preds = %1, %1
  %5 = mul i32 %0, %2
  ret i32 %5
}

declare void @h()

attributes #0 = { nounwind }
!0 = !DIBasicType(name: "caf\\C3\\A9")
`

describe.each([false, true])('with lazy = %s', (lazy) => {
  test.each([
    ['an opcode', 'mul i32', 'clmul i32', 14],
    ['a flag', 'mul i32', 'mul nzw i32', 14],
    ['an ending', 'i64 1', 'i64 1 strided', 8],
    ['a terminator of several lines', 'switch i32', 'switch dense i32', 9],
    ['a type', '{ i32, i32 }', '{ i32, b32 }', 2],
    ['a property of a global', 'i32 0, align 4', 'i32 0, prefalign(8)', 4],
    ['an attribute of a parameter', 'ptr %p)', 'ptr nofuture(1, 2) %p)', 6],
    ['an attribute of a declaration', '@h()', '@h() nofuture', 18],
    ['an attribute in a group', 'nounwind', 'nounwind nofuture', 20],
    ['a metadata field', 'name:', 'colour: 3, name:', 21],
  ])('%s that is too new costs only its line', (_, old, newer, line) => {
    const text = clean.replace(old, newer)
    const { problems, printed, module } = read(text, lazy)
    expect(problems.map((problem) => problem.line)).toEqual([line])
    expect(module.damaged).toBe(true)
    const lines = (ir) => ir.replace(/ *;.*/g, '').split('\n').filter(Boolean)
    expect(lines(printed)).toEqual(lines(text))
  })

  test('a function cut out of a dump opens, with what is missing named', () => {
    const fragment = `define i32 @f(ptr %t, %struct.T %s) #3 {
  %7 = extractvalue %struct.T %s, 1
  %8 = call i32 @find(ptr @entries, i32 %7), !tbaa !12
  ret i32 %8
}
`
    const { errors, printed } = read(fragment, lazy)
    expect(errors).toEqual([
      '1:23: the type %struct.T is not defined',
      '3:17: @find is not defined',
      '3:27: @entries is not defined',
      '3:52: !12 is not defined',
    ])
    expect(printed.trimStart()).toBe(fragment)
  })

  test('each error is reported, and the functions after a lost brace are read', () => {
    const { errors, module } = read(
      'define void @a() {\n  %x = add i32 1,\n  br label %no\ndefine void @b() { ret void }',
      lazy,
    )
    expect(errors).toEqual([
      "2:18: expected a value, but found 'br'",
      '3:12: %no is not defined',
      "4:1: expected '}' to end @a",
    ])
    expect(module.definitions().map((global) => module.nameOf(global))).toEqual(['a', 'b'])
  })
})

test.each([
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\uFEFF${clean}`],
  ['UTF-16', Buffer.from(`\uFEFF${clean.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['stray bytes in a comment', Buffer.from(clean.replace('@g =', '; \xe9\xff\0 "\n@g ='), 'latin1')],
  ['raw bytes in a string', clean.replace('\\C3\\A9', 'é')],
  ['a block comment and no last newline', clean.replace('%2 =', '/* } */ %2 =').trim()],
])('%s reads as the clean file does', (_, text) => {
  expect(read(text, true)).toMatchObject({ errors: [], printed: read(clean).printed })
})

test('an error is shown with its line and a caret, and without control characters', () => {
  const bytes = Buffer.from('\n\t@é = \x1b[0m\n')
  const [problem] = place(bytes, [{ offset: 8, message: 'no', severity: 'error' }])
  expect(formatDiagnostic('f.ll', bytes, problem)).toBe('f.ll:2:8: error: no\n\t@é = \uFFFD[0m\n\t     ^\n')
})

test.each([
  ['arrays', `@g = external global ${'[1 x '.repeat(100_000)}i8`, 'limit of 500'],
  ['pointers', `@g = external global i8${'*'.repeat(100_000)}`, 'limit of 500'],
  [
    'aliases',
    Array.from({ length: 600 }, (_, n) => `%t${n + 1} = type [1 x ${n ? `%t${n}` : 'i8'}]`).join('\n'),
    'limit of 500',
  ],
  ['constants', `@g = global i8 ${'add (i8 '.repeat(100_000)}`, 'limit of 500'],
  ['metadata', `!0 = ${'!{'.repeat(100_000)}`, 'limit of 500'],
  ['a summary', `^0 = gv: ${'('.repeat(100_000)}`, 'limit of 500'],
  ['an integer type', '@g = global i8388609 0', 'from 1 to 8388608 bits'],
  ['attributes', `declare void @f() ${'cold '.repeat(2000)}`, 'limit of 1000'],
])('%s past the limit: refused', (_, text, message) => {
  expect(read(text).errors[0]).toContain(message)
})

test('a mutated module never throws, and prints', async () => {
  const tour = readFileSync(new URL('../../../resources/samples/tour.c', import.meta.url), 'utf8')
  const modules = [
    readFileSync(new URL('fixtures/language.ll', import.meta.url), 'latin1'),
    compile(tour, ['-g']),
    compile(tour, ['-g'], 14),
  ].map((text) => text.match(/[-\w.$]+|\s+|[^]/g))
  const mutation = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom('replace', 'swap', 'insert', 'delete', 'cut'))
  const property = fc.property(
    fc.constantFrom(...modules),
    fc.array(mutation, { minLength: 1, maxLength: 6 }),
    fc.boolean(),
    (original, mutations, lazy) => {
      const pieces = [...original]
      for (const [first, second, kind] of mutations) {
        const [at, from] = [first % pieces.length, second % original.length]
        // A piece that follows the same sigil or word is likely to parse, and so reaches the verifier.
        const alike = original.indexOf(pieces[at - 1], from) + 1
        if (kind === 'cut') pieces.splice(at + 1, second % 200)
        else if (kind === 'delete') pieces[at] = ''
        else pieces.splice(at, kind === 'insert' ? 0 : 1, original[kind === 'swap' ? alike : from] ?? '')
      }
      const bytes = Buffer.from(pieces.join(''), 'latin1')
      const { module, problems, printed } = read(bytes, lazy)
      const isPlaced = ({ offset }) => offset >= 0 && offset <= bytes.length
      expect([...problems, ...verifyModule(module)].every(isPlaced)).toBe(true)
      expect(highlight(bytes).text).toBe(bytes.toString())
      if (!module.damaged) expect(read(printed).printed).toBe(printed)
    },
  )
  await fc.assert(property, { seed: 7, numRuns: 1000, unbiased: true })
})
