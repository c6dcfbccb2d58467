import { expect, test } from 'vitest'
import { eventAt } from './life'

const life = [
  { step: 2, rewrite: { index: 3 }, event: 'created', pass: 'inline', inlinedFrom: { function: 'f', id: 1 } },
  { step: 5, rewrite: null, event: 'moved', pass: 'licm' },
  { step: 9, rewrite: { index: 1 }, event: 'removed', pass: 'early-cse', replacedBy: { id: 0, text: '7' } },
]

test.each([
  [1, null, -1],
  [2, 2, -1],
  [2, 3, 0],
  [5, null, 1],
  [9, 0, 1],
  [9, null, 2],
])('at step %s, rewrite %s, the newest event is %s', (step, rewrite, index) => {
  expect(eventAt(life, { step, rewrite })).toBe(life[index])
})
