import { expect, test } from 'vitest'
import { anchorLine } from './anchor'

const before = Int32Array.of(0, 1, 2, 3, 4, 5, 6, 0)
const after = Int32Array.of(0, 1, 4, 9, 6, 0)

test('the first surviving line from the top holds the view', () => {
  expect(anchorLine(before, after, [2, 6], null)).toEqual({ from: 4, to: 2 })
  expect(anchorLine(before, Int32Array.of(0, 9, 0), [2, 6], null)).toBe(null)
})

test('the selected line holds it, if that is in view and survives', () => {
  expect(anchorLine(before, after, [2, 6], 6)).toEqual({ from: 6, to: 4 })
  expect(anchorLine(before, after, [2, 5], 6)).toEqual({ from: 4, to: 2 })
  expect(anchorLine(before, after, [2, 6], 5)).toEqual({ from: 4, to: 2 })
})
