import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ROW_SIZE, RowKind, type Code } from '../../shared/code'
import { functionCode } from '../service/history/function-code'
import { diffCode } from './diff'
import { differing, longestIncreasing } from './sequences'

/** Each instruction is its id and its text. `%a` has the id 1. */
function code(...lines: [number, string][]): Code {
  const text = ['define void @f(i32 %a) {', 'entry:', ...lines.map(([, line]) => `  ${line}`), '}'].join('\n')
  return functionCode(text, { limit: 100, argumentCount: 1, order: [2, ...lines.map(([id]) => id)] })
}

const SIGNS = { [RowKind.Added]: '+', [RowKind.Removed]: '-', [RowKind.Changed]: '~', [RowKind.Moved]: '>' }

function changes(before: Code, after: Code) {
  const diff = diffCode(before, after)
  const rows: string[] = []
  for (let row = 0; row < diff.rows.length; row += ROW_SIZE) {
    const [old, line, kind] = diff.rows.subarray(row)
    const text = line < 0 ? before.text.split('\n')[old] : after.text.split('\n')[line]
    if (kind !== RowKind.Same) rows.push(`${SIGNS[kind as keyof typeof SIGNS]} ${text.trim()}`)
  }
  const marked = ({ text }: Code, marks: Int32Array) =>
    [...marks].flatMap((at, index) => (index % 2 ? [] : text.slice(at, marks[index + 1])))
  return { rows, before: marked(before, diff.beforeMarks), after: marked(after, diff.afterMarks) }
}

test('renumbering is no change', () => {
  const before = code([3, '%0 = add i32 %a, 1'], [4, '%1 = add i32 %a, 2'], [5, 'call void @f(i32 %1)'])
  const after = code([4, '%0 = add i32 %a, 2'], [5, 'call void @f(i32 %0)'])
  expect(changes(before, after).rows).toEqual(['- %0 = add i32 %a, 1'])
})

test('the same number for another value is a change', () => {
  const before = code([3, '%0 = add i32 %a, 1'], [4, '%1 = add i32 %a, 2'], [5, 'call void @f(i32 %0)'])
  const after = code([4, '%0 = add i32 %a, 2'], [5, 'call void @f(i32 %0)'])
  expect(changes(before, after)).toEqual({
    rows: ['- %0 = add i32 %a, 1', '~ call void @f(i32 %0)'],
    before: ['%0'],
    after: ['%0'],
  })
})

test('a replacement in place is one change, and its users do not change with it', () => {
  const before = code([3, '%0 = mul nsw i32 %a, 8'], [4, 'call void @f(i32 %0)'])
  const after = code([9, '%0 = shl i32 %a, 3'], [4, 'call void @f(i32 %0)'])
  expect(changes(before, after)).toEqual({
    rows: ['~ %0 = shl i32 %a, 3'],
    before: ['mul', 'nsw', '8'],
    after: ['shl', '3'],
  })
})

test('a replacement is known by its name, and a terminator by its place', () => {
  const before = code([3, '%m = mul i32 %a, 8'], [4, 'unreachable'])
  const after = code([8, '%m = shl i32 %a, 3'], [9, 'ret void'])
  expect(changes(before, after).rows).toEqual(['~ %m = shl i32 %a, 3', '~ ret void'])
})

test('a new name and new punctuation are changes', () => {
  expect(changes(code([3, '%x = alloca { i8 }']), code([3, '%y = alloca { i8 }'])).after).toEqual(['%y'])
  expect(changes(code([3, '%x = alloca { i8 }']), code([3, '%x = alloca <{ i8 }>'])).rows).toHaveLength(1)
})

test('what left its order has moved', () => {
  const lines: [number, string][] = [
    [3, '%x = alloca i8'],
    [4, '%y = alloca i8'],
    [5, '%z = alloca i8'],
  ]
  expect(changes(code(...lines), code(lines[2], lines[0], lines[1])).rows).toEqual([
    '> %z = alloca i8',
    '> %z = alloca i8',
  ])
})

test("a switch's cases are compared one by one", () => {
  const cases = (...values: number[]) =>
    code([3, `switch i32 %a, label %entry [\n${values.map((value) => `    i32 ${value}, label %entry\n`).join('')}  ]`])
  expect(changes(cases(1, 2, 3), cases(1, 3)).rows).toEqual(['- i32 2, label %entry'])
})

test('the rows hold each line of each side once, in order', async () => {
  const ids = fc.shuffledSubarray([3, 4, 5, 6, 7, 8, 9, 10])
  const of = (order: number[]) => code(...order.map((id): [number, string] => [id, `%v${id} = add i32 %a, ${id}`]))
  await fc.assert(
    fc.property(ids, ids, (old, now) => {
      const { rows } = diffCode(of(old), of(now))
      for (const [side, order] of [old, now].entries()) {
        const lines = [...rows].filter((line, index) => index % ROW_SIZE === side && line >= 0)
        expect(lines).toEqual([...Array(order.length + 3).keys()])
      }
    }),
    { seed: 1 },
  )
})

test('both searches find as much as plain recursion does', async () => {
  const common = (a: number[], b: number[]): number =>
    !a.length || !b.length
      ? 0
      : a[0] === b[0]
        ? 1 + common(a.slice(1), b.slice(1))
        : Math.max(common(a.slice(1), b), common(a, b.slice(1)))
  const items = fc.array(fc.nat(3), { maxLength: 7 })
  await fc.assert(
    fc.property(items, items, fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6]), (a, b, order) => {
      const { left, right } = differing(a.length, b.length, (l, r) => a[l] === b[r])
      const kept = a.filter((_, index) => !left.includes(index))
      expect(kept).toEqual(b.filter((_, index) => !right.includes(index)))
      expect(kept).toHaveLength(common(a, b))
      const members = longestIncreasing(Int32Array.from(order))
      const run = order.filter((_, index) => members[index])
      expect(run).toEqual(run.toSorted())
      expect(run).toHaveLength(common(order, order.toSorted()))
    }),
    { seed: 1 },
  )
})
