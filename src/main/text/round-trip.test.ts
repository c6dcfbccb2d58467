import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { TOKEN_SIZE, TokenKind } from '../../shared/model/code'
import { parse, print, recountUses } from '../../testing/ir'
import { compile, tool } from '../../testing/llvm'
import { parseModule } from './parser/module'
import { printFunction } from './printer/function'
import { Printer } from './printer/printer'

const language = readFileSync(new URL('fixtures/language.ll', import.meta.url), 'latin1')
const tour = readFileSync(new URL('../../../resources/samples/tour.c', import.meta.url), 'utf8')
const cpp = `
  struct Base { virtual ~Base(); virtual int get(int &) const; };
  template <class T, int N> struct Box : Base { T items[N]; enum Kind { Low = -1 } kind; int get(int &) const override; };
  template <class T, int N> int Box<T, N>::get(int &at) const { try { return Base::get(at); } catch (long) { return items[at]; } }
  namespace n { Box<long double, 3> box; }
  using n::box;`

const bare = (text) =>
  text
    .split('\n')
    .map((line) => line.replace(/\s+; (preds = .*|No predecessors!)$/, ''))
    .filter((line) => line.trim() && !line.startsWith(';'))

describe("printing gives LLVM's own text", () => {
  test('for every construct', () => {
    expect(bare(tool('opt-22', ['-S'], language))).toEqual(bare(language))
    expect(print(parse(language)).replace(/^; Function Attrs.*\n/gm, '')).toBe(language)
  })

  test.each([
    ['C', tour, [], 22],
    ['C', tour, ['-g'], 22],
    ['C', tour, ['-g'], 14],
    ['C++', cpp, ['-xc++', '-g'], 22],
    ['C++', cpp, ['-xc++', '-g'], 14],
    ['C++', cpp, ['-xc++', '--target=x86_64-windows-msvc'], 22],
  ])('for %s (case %#)', (_, source, flags, version) => {
    const text = compile(source, flags, version)
    const module = parse(text)
    expect(bare(print(module))).toEqual(bare(text))
    for (const global of module.definitions()) recountUses(global.body)
    expect(print(parseModule(Buffer.from(text), { lazy: true }).module)).toBe(print(module))
  })

  test.each([1, 2, 3, 4, 5])('for llvm-stress, seed %i, with its spelling spoilt', (seed) => {
    const lines = bare(tool('llvm-stress-22', [`-seed=${seed}`, '-size=300']))
    const spoilt = lines.map((line) =>
      line
        .replaceAll(', ', ' ,\t')
        .replace(/%([A-Z]\w*)/g, '%"$1"')
        .replaceAll('i1 true', 'i1 1'),
    )
    expect(bare(print(parse(spoilt.join('\r\n'))))).toEqual(lines)
  })

  test('for a ThinLTO summary', () => {
    const text = tool('llvm-dis-22', [], tool('opt-22', ['-module-summary', '-f'], compile(tour)))
    const entries = (ir) => bare(ir.replace(/ ; guid.*/g, '')).filter((line) => line.startsWith('^'))
    expect(entries(text).length).toBeGreaterThan(4)
    expect(entries(print(parse(text)))).toEqual(entries(text))
  })

  test('for random floats', async () => {
    const short = fc.tuple(fc.integer({ min: 1, max: 999_999 }), fc.integer({ min: -320, max: 300 }))
    const doubles = fc.oneof(
      fc.double(),
      short.map(([digits, power]) => Number(`${digits}e${power}`)),
    )
    const hex = (number) => `0x${Buffer.from(Float64Array.of(number).buffer).reverse().toString('hex')}`
    const constants = [
      ...(await fc.sample(doubles, { seed: 1, numRuns: 2000 })).map((number) => `double ${hex(number)}`),
      ...(await fc.sample(fc.float(), { seed: 2, numRuns: 500 })).map((number) => `float ${hex(number)}`),
      ...[
        'half 1.5',
        'half 0x3E70000000000000',
        'bfloat -2.0',
        'float 0x36A0000000000000',
        'x86_fp80 0xK0',
        'fp128 0xL1',
      ],
    ]
    const text = constants.map((constant, index) => `@g${index} = global ${constant}\n`).join('')
    expect(bare(print(parse(text)))).toEqual(bare(tool('opt-22', ['-S'], text)).slice(1))
  })
})

test('unnamed globals are renumbered where their order of printing demands it', () => {
  const printed = print(parse('define ptr @0() {\n  ret ptr @1\n}\n@1 = global ptr @0\n'))
  expect(bare(printed)).toEqual(['@0 = global ptr @1', 'define ptr @1() {', '  ret ptr @0', '}'])
})

test('lines of one shape keep their own operands, types and attachments', () => {
  const text = `%x = type { i8 }
@a = global i32 0
@b = global i32 0
define void @f(i32 %p, i32 %q, ptr %r) {
  %s = sub i32 %p, %p
  %t = sub i32 %p, %q
  %u = sub i32 %t, %p
  %x = sub i32 %u, %u
  %y = sub i32 %x, %u
  %z = sub i32 %y, %x
  store ptr @a, ptr @b, align 8, !one !0, !two !0
  store ptr @b, ptr @a, align 8, !one !0, !two !1
  store ptr @a, ptr @b, align 8, !one !1, !two !0
  store ptr getelementptr (i8, ptr @a, i64 1), ptr %r, align 8
  store ptr getelementptr (i8, ptr @b, i64 1), ptr %r, align 8
  ret void
}
!0 = !{}
!1 = !{!0}`
  expect(bare(print(parse(text)))).toEqual(bare(text))
  expect(() => parse(text.replace('%t, %p', '%t, %r'))).toThrow('%r has type ptr, but i32 is expected')
  expect(print(parse(text.replace('!two !0\n  store ptr get', '!two !0\n, !three !0\n  store ptr get')))).toContain(
    '!two !0, !three !0',
  )
})

test('tokens come from the walk that prints', () => {
  const module = parse('define i32 @f(i32 %x) {\n  %1 = mul nsw i32 %x, 8\n  ret i32 %1\n}')
  const p = new Printer(module).noteTokens()
  printFunction(p, module.findGlobal('f'))
  const { text, tokens, lineIds } = p.takeCode()
  const spans = Array.from({ length: tokens.length / TOKEN_SIZE }, (_, index) => {
    const [start, end, kind, id] = tokens.subarray(index * TOKEN_SIZE)
    return [text.slice(start, end), kind, id]
  })
  expect(spans.slice(5, 11)).toEqual([
    ['%1', TokenKind.Local, lineIds[1]],
    ['mul', TokenKind.Opcode, 0],
    ['nsw', TokenKind.Keyword, 0],
    ['i32', TokenKind.Type, 0],
    ['%x', TokenKind.Local, 1],
    ['8', TokenKind.Number, 0],
  ])
  expect(lineIds).toHaveLength(4)
})
