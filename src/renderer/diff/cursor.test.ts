import { expect, test } from 'vitest'
import { TokenKind } from '../../shared/model/code'
import { firstStop, stopsOn } from './cursor'

const code = {
  text: '%m = call @f',
  tokens: Int32Array.of(0, 2, TokenKind.Local, 7, 5, 9, TokenKind.Opcode, 0, 10, 12, TokenKind.Global, 0),
  lineIds: Int32Array.of(7),
}
const piece = (side) => ({ side, code, line: 0, start: 0, end: 12 })
const line = { left: piece('before'), right: piece('after') }

test('the cursor stops on an instruction and then on each name, of the sides that can be selected', () => {
  const sketch = (sides) => stopsOn(line, sides).map(({ piece, start, target }) => [piece.side, start, target])
  expect(sketch(['before'])).toEqual([
    ['before', null, 7],
    ['before', 0, 7],
    ['before', 10, '@f'],
  ])
  expect(stopsOn({ row: 0, hidden: 9 }, ['before'])).toEqual([])
})

test('it keeps its side where the line has one', () => {
  expect(firstStop(stopsOn(line, ['before', 'after']), 'after')).toBe(3)
  expect(firstStop(stopsOn(line, ['before']), 'after')).toBe(0)
})
