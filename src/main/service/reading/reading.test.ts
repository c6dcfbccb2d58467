import { expect, test } from 'vitest'
import { WHOLE_MODULE } from '../../../shared/api/reading'
import { sessionAfter } from '../../../testing/session'

const TEXT = `%pair = type { i8, i32 }
@count = global i32 0
@counter = global ptr @count
@text = constant [6 x i8] c"@count" ; @count

define i32 @_ZN3app5twiceEi(i32 %x) #0 {
  ; only in the file
  %pair = alloca %pair
  store volatile i32 %x, ptr @count, !tbaa !1

  store volatile i32 %x, ptr @count, !tbaa !1
  %m = mul i32 %x, 2
  ret i32 %m
}

define %"a@b" @"é \\22q"() {
  ret %"a@b" zeroinitializer
}

define void @busy(i32 %x) {
  %a = alloca i32
  store i32 %x, ptr %a
  %v = load i32, ptr %a
  ret void
}

declare void @_RNvCs1234_7mycrate3foo()
%"a@b" = type { i8 }
attributes #0 = { nounwind "k"="v" }
!1 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"root"}
`
const TWICE = '_ZN3app5twiceEi'
const at = (name = TWICE, step = 0) => ({ function: name, step, rewrite: null })
const lineOf = (text) => TEXT.split('\n').findIndex((line) => line.startsWith(text)) + 1

test('C++, Rust and MSVC names are demangled, and others are left alone', async () => {
  const session = await sessionAfter('')
  const names = [
    TWICE,
    '_RNvCs1234_7mycrate3foo',
    '_ZN4core3fmt5write17h0123456789abcdefE',
    '?f@@YAHH@Z',
    '_Z9',
    'main',
  ]
  expect(session.demangle(names)).toEqual([
    'app::twice(int)',
    'mycrate::foo',
    'core::fmt::write',
    expect.stringContaining('f(int)'),
    '_Z9',
    'main',
  ])
  const malformed = ['__Z9', '_Reset', '__Rx', '_ZN3app', '?f']
  expect(session.demangle(malformed)).toEqual(malformed)
  const deep = `_Z1f${'P'.repeat(4000)}i`
  expect(session.demangle([deep, '_Z1gv'])).toEqual([expect.any(String), 'g()'])
})

test('each kind of name has a definition', async () => {
  const session = await sessionAfter(TEXT)
  const find = (name) => session.definition({ at: at(), name })
  for (const name of ['%pair', '@count', '@counter', '!1', '!10', '%"a@b"']) {
    expect(await find(name)).toEqual({ step: 0, line: lineOf(`${name} =`) })
  }
  expect(await find('#0')).toEqual({ step: 0, line: lineOf('attributes') })
  expect(await find('@_RNvCs1234_7mycrate3foo')).toEqual({ step: 0, line: lineOf('declare') })
  expect(await find('@"\\C3\\A9 \\22q"')).toEqual({ function: 'é "q' })
  expect(await find('@nowhere')).toBeNull()
})

test('uses leave out the definition, longer names, strings, comments and a local named like a type', async () => {
  const session = await sessionAfter(TEXT)
  const uses = async (name) => (await session.uses({ at: at(), name })).rows.map((row) => [row.line, row.function])
  expect(await uses('@count')).toEqual([
    [3, null],
    [9, TWICE],
    [11, TWICE],
  ])
  expect(await uses('%pair')).toEqual([[8, TWICE]])
  expect(await uses('!1')).toEqual([
    [9, TWICE],
    [11, TWICE],
  ])
  expect(await uses('#0')).toEqual([[6, TWICE]])
  expect(await uses(`@${TWICE}`)).toEqual([])
})

test('text is found in the module as it is at the step, and a line leads to its instruction', async () => {
  const session = await sessionAfter(TEXT)
  const last = session.timeline({ function: TWICE }).at(-1).step
  const count = async (text, step) => (await session.findText({ at: at(TWICE, step), text })).rows.length
  expect([await count('shl', 0), await count('shl', last), await count('SHL', last), await count('é', 0)]).toEqual([
    0, 1, 0, 1,
  ])

  const { text, lineIds } = session.code(at())
  const stores = text.split('\n').flatMap((line, index) => (line.includes('store') ? lineIds[index] : []))
  expect(await session.locate({ step: 0, line: 9 })).toMatchObject({ function: TWICE, lineId: stores[0] })
  expect(await session.locate({ step: 0, line: 11, local: '%x' })).toMatchObject({ lineId: stores[1], localId: 1 })
  expect(await session.locate({ step: 0, line: 2 })).toBeNull()
})

test('a search stops at its limit, and says so', async () => {
  const session = await sessionAfter('; needle\n'.repeat(150_000))
  const { rows, more } = await session.findText({ at: at(WHOLE_MODULE), text: 'needle' })
  expect([rows.length, rows.at(-1).line, more]).toEqual([5000, 5000, true])
})

test('a hover gives layout, attributes and the metadata behind a node, also with no function', async () => {
  const session = await sessionAfter(TEXT)
  for (const name of [TWICE, WHOLE_MODULE]) {
    const describe = (target) => session.describe({ at: at(name), target })
    expect(describe('%pair').layout).toMatchObject({ size: 8, fields: [{ offset: 0 }, { offset: 4 }] })
    expect(describe('#0').text).toBe('attributes #0 = { nounwind "k"="v" }')
    expect(describe('!1').expansions).toEqual(['!10 = !{!"int", !11, i64 0}', '!11 = !{!"root"}'])
    expect(describe('!99')).toBeNull()
  }
  expect(session.inspect({ at: at(WHOLE_MODULE), target: '@count' }).useCount).toBe(3)
})

test('symbols and the filter match demangled names', async () => {
  const session = await sessionAfter(TEXT)
  expect((await session.symbols('aptwi'))[0]).toMatchObject({ kind: 'function', name: TWICE, text: 'app::twice' })
  expect((await session.symbols('count')).map(({ name }) => name)).toEqual(['count', 'counter'])
  expect((await session.symbols('%')).map(({ name }) => name)).toEqual(['pair', 'a@b'])
  expect(session.functions({ filter: 'app::', offset: 0, limit: 9 }).total).toBe(1)
})

test('functions sort by size and by change, and the overview adds up', async () => {
  const session = await sessionAfter(TEXT)
  const first = (order) => session.functions({ filter: '', order, offset: 0, limit: 1 }).rows[0].name
  expect(['size', 'change', 'name'].map(first)).toEqual([TWICE, 'busy', 'busy'])
  const { inputSize, size, passes } = await session.overview()
  expect([inputSize, size]).toEqual([10, 6])
  expect(passes[0]).toMatchObject({
    pass: 'mem2reg',
    removed: 4,
    added: 0,
    top: [{ function: 'busy', change: -3 }, { change: -1 }],
  })
})

test("an allocation has its own count and alignment, and not its type's", async () => {
  const session = await sessionAfter(`@g = global [64 x i8] zeroinitializer, align 16
define void @f(i32 %n) {
  %bytes = alloca [64 x i8], align 8
  %four = alloca i32, i32 4
  %some = alloca i64, i32 %n, align 32
  ret void
}`)
  const at = { function: 'f', step: 0, rewrite: null }
  const fact = (target, label) =>
    [session.describe({ at, target }), session.inspect({ at, target })].map(
      ({ facts }) => facts.find((each) => each.label === label).value,
    )
  const { lineIds } = session.code(at)
  expect([...[1, 2, 3].map((line) => fact(lineIds[line], 'Allocates')), fact('@g', 'Size')]).toEqual(
    [
      '[64 x i8]: 64 bytes, align 8',
      '4 × i32: 16 bytes, align 4',
      '%n × i64: each 8 bytes, align 32',
      '64 bytes, align 16',
    ].map((text) => [text, text]),
  )
})
