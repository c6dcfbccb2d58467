import { expect, test } from 'vitest'
import { cutAtColumn, idsByLine } from './places'

test('a line has the instructions of its own file, and line 0 is no line', () => {
  const place = (id, file, line) => ({ id, file, line })
  const map = { files: ['a.c', 'b.h'], places: [place(1, 0, 4), place(2, 1, 4), place(3, 0, 0), place(4, 0, 4)] }
  expect([...idsByLine(map, 'a.c')]).toEqual([[4, [1, 4]]])
})

test.each([
  ['return x * 8;', 1, 'return'],
  ['return x * 8;', 10, '*'],
  ['/* é */ go();', 10, 'go'],
  ['short', 40, ''],
  ['short', 0, ''],
])('in %s, column %s is "%s"', (text, column, word) => {
  const parts = cutAtColumn(text, column)
  expect([parts[1], parts.join('')]).toEqual([word, text])
})
