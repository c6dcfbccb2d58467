import { expect, test } from 'vitest'
import { drawnRows, rowAfterKey, topToReveal } from './rows'

const viewport = { count: 100_000, rowHeight: 20, top: 2000, height: 200 }

test('only the rows in view and a few beside them are drawn', () => {
  expect(drawnRows(viewport)).toEqual([97, 113])
  expect(drawnRows({ ...viewport, count: 0 })).toEqual([0, 0])
})

test('a list that shrank under its scroll position shows its end', () => {
  expect(drawnRows({ ...viewport, count: 30 })).toEqual([17, 30])
})

test('revealing leaves a visible row, nudges a near one and centres a far one', () => {
  expect([100, 109, 110, 99, 5000, 0].map((row) => topToReveal(viewport, row))).toEqual([
    2000, 2000, 2020, 1980, 99_910, 0,
  ])
})

test('keys stay within the list', () => {
  const keys = ['ArrowDown', 'ArrowUp', 'PageDown', 'PageUp', 'Home', 'End', 'x']
  expect(keys.map((key) => rowAfterKey(key, 3, 10, 8))).toEqual([4, 2, 9, 0, 0, 9, null])
  expect(rowAfterKey('End', -1, 0, 8)).toBe(null)
})
