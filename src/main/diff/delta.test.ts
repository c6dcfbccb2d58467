import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DEFAULT_DIFF_OPTIONS as options } from '../../shared/api/changes'
import { ROW_SIZE, RowKind, type Code } from '../../shared/model/code'
import { compareFunctions, type Operand } from './functions'
import { inheritIds } from './inherit'
import { readVersion } from './version'

const define = (lines: string[]) => {
  const body = lines.map((line) => (line.endsWith(':') ? `\n${line}` : `  ${line}`))
  return ['define void @f(i32 %a, ptr %p) {', 'entry:', ...body, '}'].join('\n')
}

/** Each line is its id and its text. */
const withIds = (...lines: [number, string][]) =>
  readVersion(define(lines.map(([, line]) => line)), {
    limit: 100,
    argumentCount: 2,
    order: [99, ...lines.map(([id]) => id)],
  })
const dump = (...lines: string[]) => readVersion(define(lines))

const SIGNS = { added: '+', removed: '-', changed: '~', moved: '>' }

function compare(before: Operand, after: Operand, shareIds = false) {
  const comparison = compareFunctions(before, after, { shareIds, options, meanings: () => 'unknown' })
  const diff = comparison.diff()
  const marked = ({ text }: Code, marks: Int32Array) =>
    [...marks].flatMap((at, index) => (index % 2 ? [] : text.slice(at, marks[index + 1])))
  return {
    diff,
    changes: comparison.changes().map(({ kind, before, after }) => `${SIGNS[kind]} ${after ?? before}`),
    marks: [marked(diff.before, diff.beforeMarks), marked(diff.after, diff.afterMarks)],
  }
}

describe.each([true, false])('with ids: %s', (shareIds) => {
  const of = (before: [number, string][], after: [number, string][]) =>
    compare(withIds(...before, [98, 'ret void']), withIds(...after, [98, 'ret void']), shareIds)

  test('names and numbers are no change', () => {
    const { changes, diff } = of(
      [
        [3, '%0 = add i32 %a, 1'],
        [4, '%1 = add i32 %a, 2'],
        [5, '%x = call i32 @g(i32 %1)'],
      ],
      [
        [4, '%0 = add i32 %a, 2'],
        [5, '%y = call i32 @g(i32 %0)'],
      ],
    )
    expect(changes).toEqual(['- %0 = add i32 %a, 1'])
    expect(diff.pairing).toBe(shareIds ? 'exact' : 'inferred')
  })

  test('the same number for another value is a change', () => {
    const found = of(
      [
        [3, '%0 = add i32 %a, 1'],
        [4, '%1 = add i32 %a, 2'],
        [5, 'call void @g(i32 %0)'],
      ],
      [
        [4, '%0 = add i32 %a, 2'],
        [5, 'call void @g(i32 %0)'],
      ],
    )
    expect(found).toMatchObject({
      changes: ['- %0 = add i32 %a, 1', '~ call void @g(i32 %0)'],
      marks: [['%0'], ['%0']],
    })
  })

  test('a replacement in place is one change, and its users do not change with it', () => {
    const found = of(
      [
        [3, '%0 = mul nsw i32 %a, 8'],
        [4, 'call void @g(i32 %0)'],
      ],
      [
        [9, '%0 = shl i32 %a, 3'],
        [4, 'call void @g(i32 %0)'],
      ],
    )
    expect(found).toMatchObject({
      changes: ['~ %0 = shl i32 %a, 3'],
      marks: [
        ['mul', 'nsw', '8'],
        ['shl', '3'],
      ],
    })
  })

  test('of two equal loads, the first is the one that stays', () => {
    const found = of(
      [
        [3, '%0 = load i32, ptr %p'],
        [4, '%1 = load i32, ptr %p'],
        [5, 'call void @g(i32 %0, i32 %1)'],
      ],
      [
        [3, '%0 = load i32, ptr %p'],
        [5, 'call void @g(i32 %0, i32 %0)'],
      ],
    )
    expect(found.changes).toEqual(['- %1 = load i32, ptr %p', '~ call void @g(i32 %0, i32 %0)'])
  })

  test.each([
    ['%x = alloca { i8 }', '%x = alloca <{ i8 }>'],
    ['%x = sub i32 %a, 1', '%x = sub i32 1, %a'],
    ['store i32 1, ptr @g, align 4', 'store i32 2, ptr @g, align 4'],
    ['%x = load i32, ptr %p, !range !1', '%x = load i32, ptr %p, !noundef !1'],
    ['call void @g() #1', 'call void @g()'],
    ['call void @g(i32 %a)', 'call void @h(i32 %a)'],
  ])('%s to %s is one change', (before, after) => {
    expect(of([[3, before]], [[3, after]]).changes).toEqual([`~ ${after}`])
  })

  test('hoisted instructions move, and not the branch that they pass', () => {
    const hoisted: [number, string][] = [
      [5, '%x = add i32 %a, 1'],
      [6, '%y = mul i32 %x, 3'],
      [7, '%z = xor i32 %y, 5'],
    ]
    const edge: [number, string][] = [
      [3, 'br label %next'],
      [4, 'next:'],
    ]
    const use: [number, string] = [8, 'store i32 %z, ptr %p']
    expect(of([...edge, ...hoisted, use], [...hoisted, ...edge, use]).changes).toEqual(
      hoisted.map(([, line]) => `> ${line}`),
    )
  })

  test('a block moves as one', () => {
    const block = (id: number, name: string, count: number): [number, string][] => [
      [id, `${name}:`],
      ...Array.from({ length: count }, (_, at): [number, string] => [id + at + 1, `store i32 ${id + at}, ptr %p`]),
      [id + 9, 'br label %end'],
    ]
    const [start, end]: [number, string][] = [
      [3, 'br i1 true, label %one, label %two'],
      [4, 'end:'],
    ]
    const [one, two] = [block(10, 'one', 2), block(20, 'two', 3)]
    expect(of([start, ...one, ...two, end], [start, ...two, ...one, end]).changes).toEqual(['> one:'])
  })

  test("a switch's cases are compared one by one", () => {
    const cases = (...values: number[]): [number, string][] => [
      [3, `switch i32 %a, label %out [\n${values.map((value) => `    i32 ${value}, label %out\n`).join('')}  ]`],
      [4, 'out:'],
    ]
    const { diff } = of(cases(1, 2, 3), cases(1, 3))
    const rows = [...diff.rows].flatMap((old, at) =>
      at % ROW_SIZE === 0 && diff.rows[at + 2] !== RowKind.Same ? [[old, diff.rows[at + 2]]] : [],
    )
    expect(rows).toEqual([[4, RowKind.Removed]])
    expect(diff.counts).toEqual({ added: 0, removed: 0, changed: 1, moved: 0 })
  })

  test('the rows hold each line of each side once, in order', async () => {
    const ids = fc.shuffledSubarray([3, 4, 5, 6, 7, 8, 9, 10])
    const lines = (order: number[]) =>
      order.map((id): [number, string] => [id, id % 4 ? `%v${id} = add i32 %a, ${id}` : `b${id}:`])
    await fc.assert(
      fc.property(ids, ids, (old, now) => {
        const { rows, before, after } = of(lines(old), lines(now)).diff
        for (const [side, code] of [before, after].entries()) {
          expect([...rows].filter((line, index) => index % ROW_SIZE === side && line >= 0)).toEqual([
            ...code.lineIds.keys(),
          ])
        }
      }),
      { seed: 1 },
    )
  })
})

test('in a fragment a shifted number is unknown and no change, but the attributes in its comment count', () => {
  const fragment = (attributes: string, number: number) =>
    readVersion(`; Function Attrs: ${attributes}\ndefine void @f() #${number} {\n  ret void, !dbg !${number}\n}`)
  expect(compare(fragment('nounwind', 0), fragment('nounwind', 1))).toMatchObject({
    changes: [],
    diff: { unknown: true },
  })
  const { changes, marks } = compare(fragment('nounwind', 0), fragment('nofree nounwind', 0))
  expect([changes.length, marks]).toEqual([1, [[], ['nofree']]])
})

test('an argument that is dropped changes the signature alone', () => {
  const before = readVersion('define i32 @f(i32 %0, i32 %1) {\n  %3 = add i32 %1, 1\n  ret i32 %3\n}')
  const after = readVersion('define i32 @f(i32 %0) {\n  %2 = add i32 %0, 1\n  ret i32 %2\n}')
  expect(compare(before, after).changes).toEqual(['~ define i32 @f(i32 %0) {'])
  expect(compare(before, inheritIds(before, after), true).changes).toEqual(['~ define i32 @f(i32 %0) {'])
})

test('addresses tell equal instructions apart, unless one was used again', () => {
  const store = 'store volatile i32 0, ptr %p'
  const idsAfter = (lines: string[], addresses: number[]) =>
    inheritIds(
      { ...dump(store, store, 'ret void'), addresses: [10, 20, 30] },
      { ...dump(...lines, 'ret void'), addresses },
    ).ids.order
  expect(idsAfter([store], [20, 30])).toEqual([3, 5, 6])
  expect(idsAfter([store], [40, 30])).toEqual([3, 7, 6])
  expect(idsAfter(['%x = add i32 %a, 1'], [20, 30])).toEqual([3, 7, 6])
  expect(idsAfter(['store double 1.0, ptr @g, align 8'], [20, 30])).toEqual([3, 7, 6])
})

test('a value that keeps its name stays itself, though another looked more like its new form', () => {
  const rest = ['%next = add i32 %i, 1', 'br label %loop']
  const start = '%start = phi i32 [ 0, %entry ], [ %a, %other ]'
  const before = dump(
    'ready:',
    start,
    'br label %loop',
    'loop:',
    '%i = phi i32 [ %start, %ready ], [ %next, %loop ]',
    ...rest,
  )
  const merged = '%i = phi i32 [ 0, %entry ], [ %a, %other ], [ %next, %loop ]'
  const { changes } = compare(before, dump('loop:', merged, ...rest))
  expect(changes.filter((change) => change.includes(' = '))).toEqual([`- ${start}`, `~ ${merged}`])
})

test('machine IR is compared as text, and says so', () => {
  const machine = (line: string) => readVersion(`# Machine code for function f: IsSSA\nbb.0:\n  ${line}\n  RET 0`)
  const { diff, marks } = compare(machine('%1:gr32 = COPY $edi'), machine('%1:gr32 = COPY killed $edi'))
  expect(diff).toMatchObject({ pairing: 'text', counts: { changed: 1 }, notices: [expect.stringContaining('as text')] })
  expect(marks).toEqual([[], ['killed']])
})

test('random edits of renumbered code are found exactly', async () => {
  const instruction = fc.record({ opcode: fc.constantFrom('add', 'sub', 'mul'), operand: fc.nat() })
  const places = fc.uniqueArray(fc.nat(199), { maxLength: 6 })
  await fc.assert(
    fc.property(
      fc.noBias(fc.array(instruction, { minLength: 200, maxLength: 200 })),
      places,
      places,
      (code, flagged, inserted) => {
        const write = (flagged: number[], inserted: number[]) => {
          const [names, lines] = [['%a'], [] as string[]]
          for (const [at, { opcode, operand }] of code.entries()) {
            if (inserted.includes(at)) lines.push(`%${lines.length} = xor i32 %a, ${at}`)
            const flag = flagged.includes(at) ? ' nsw' : ''
            names.push(`%${lines.length}`)
            lines.push(`%${lines.length} = ${opcode}${flag} i32 ${names[at]}, ${names[operand % (at + 1)]}`)
          }
          return dump(...lines, `store i32 ${names.at(-1)}, ptr %p`, 'ret void')
        }
        const { counts } = compare(write([], []), write(flagged, inserted)).diff
        expect(counts).toEqual({ added: inserted.length, removed: 0, changed: flagged.length, moved: 0 })
      },
    ),
    { seed: 1 },
  )
})
