import { expect, test } from 'vitest'
import { alignedRow } from './rows'

const rows = [
  { main: { step: 0 }, mainAt: 0, otherAt: 0 },
  { main: { step: 4 }, mainAt: 4, otherAt: 3 },
  { main: null, mainAt: 4, otherAt: 6 },
  { main: { step: 9 }, mainAt: 9, otherAt: 6 },
]

test('the aligned row follows the timeline, but keeps a row in which only the other run moved', () => {
  expect([0, 4, 7, 9].map((step) => alignedRow(rows, step, undefined))).toEqual([0, 1, 1, 3])
  expect([4, 9].map((step) => alignedRow(rows, step, { ...rows[2] }))).toEqual([2, 3])
})
