import { expect, test } from 'vitest'
import { holds, lineOf, slotAt } from './rows'

test('the rewrites of the open step come between it and the next row', () => {
  const opened = { index: 1, count: 2 }
  const slots = [0, 1, 2, 3, 4].map((line) => slotAt(line, opened))
  expect(slots.map(({ index, rewrite }) => `${index}.${rewrite ?? ''}`)).toEqual(['0.', '1.', '1.0', '1.1', '2.'])
  expect(slots.map((slot) => lineOf(slot, opened))).toEqual([0, 1, 2, 3, 4])
})

test('a rewrite that is not listed has the line of its step', () => {
  expect(lineOf({ index: 3, rewrite: 1 }, null)).toBe(3)
  expect(lineOf({ index: 3, rewrite: 1 }, { index: 1, count: 2 })).toBe(5)
})

test('a closed row stands for the steps in it, and an open one for none', () => {
  const fold = { kind: 'fold', first: 10, last: 20, open: false }
  expect([9, 10, 20, 21].map((step) => holds(fold, step))).toEqual([false, true, true, false])
  expect(holds({ ...fold, open: true }, 15)).toBe(false)
})
