import { expect, test } from 'vitest'
import { TokenKind } from '../../shared/model/code'
import { segments } from './segments'

const code = { text: 'shl i32 %x, 3', tokens: Int32Array.of(0, 3, TokenKind.Opcode, 0, 8, 10, TokenKind.Local, 4) }
const sketch = (marks, from, to) =>
  segments(code, Int32Array.from(marks), from, to).map(({ text, token, marked }) => [text, token?.kind, marked])

test('the text is cut at each edge of a token or a mark', () => {
  expect(sketch([0, 3, 9, 13], 0, 13)).toEqual([
    ['shl', TokenKind.Opcode, true],
    [' i32 ', undefined, false],
    ['%', TokenKind.Local, false],
    ['x', TokenKind.Local, true],
    [', 3', undefined, true],
  ])
})

test('a wrapped line can start and end within a token', () => {
  expect(sketch([], 1, 9).map(([text]) => text)).toEqual(['hl', ' i32 ', '%'])
})
