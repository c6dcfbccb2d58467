import { expect, test } from 'vitest'
import { TokenKind } from '../model/code'
import { lineStarts, targetAt, tokensIn } from './tokens'

const text = '%m = load %T, ptr @g, !dbg !12\n}'
const token = (spelling, kind, id = 0) => [text.indexOf(spelling), text.indexOf(spelling) + spelling.length, kind, id]
const tokens = [
  token('%m', TokenKind.Local, 5),
  token('load', TokenKind.Opcode),
  token('%T', TokenKind.NamedType),
  token('@g', TokenKind.Global),
  token('!dbg', TokenKind.Metadata),
  token('!12', TokenKind.Metadata),
]
const code = { text, tokens: Int32Array.from(tokens.flat()), lineIds: Int32Array.of(5, 0) }

test('a local is named by its id, and a type, global or node by its spelling', () => {
  expect(tokensIn(code, 0, text.length).map(({ target }) => target)).toEqual([5, null, '%T', '@g', null, '!12'])
  expect(tokensIn(code, 2, 11).map(({ start }) => start)).toEqual([5, 10])
})

test('a click on anything else selects the line, if it has an id', () => {
  expect([6, 11, 12].map((position) => targetAt(code, position, 0))).toEqual([5, '%T', 5])
  expect(targetAt(code, text.length - 1, 1)).toBe(null)
})

test('each line has a start, and so has the end', () => {
  expect(lineStarts('ab\n\nc')).toEqual([0, 3, 4, 6])
})
