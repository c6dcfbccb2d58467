import { expect, test } from 'vitest'
import { TokenKind } from '../../shared/model/code'
import { renamed } from './renamed'
import { segments } from './segments'

/** Every word is a token, and those given are marked. */
function side(text, marked) {
  const words = [...text.matchAll(/@?\w+/g)].map(({ index, 0: word }) => [index, index + word.length, word])
  const kindOf = (word) => (word[0] === '@' ? TokenKind.Global : TokenKind.Keyword)
  const tokens = Int32Array.from(words.flatMap(([start, end, word]) => [start, end, kindOf(word), 0]))
  const marks = words.flatMap(([start, end, word]) => (marked.includes(word) ? [start, end] : []))
  return [{ text, tokens, lineIds: new Int32Array(1) }, Int32Array.from(marks)]
}

function shown(oldText, newText, marked) {
  const [[before, beforeMarks], [after, afterMarks]] = [side(oldText, marked), side(newText, marked)]
  const names = { '@_Z1fi': '@f', '@_Z1fl': '@f', '@_Z1gv': '@a::longer::g' }
  const diff = renamed({ before, after, beforeMarks, afterMarks }, (raw) => names[raw] ?? raw)
  return segments(diff.after, diff.afterMarks, 0, diff.after.text.length)
}

const sketch = (parts) => parts.map(({ text, marked }) => (marked ? `[${text}]` : text)).join('')

test('marks and tokens move with the text, and a name still selects its global', () => {
  const parts = shown('call @_Z1fi(@x, 1) cold', 'call @_Z1fi(@_Z1gv, 2) cold', ['@x', '@_Z1gv', '1', '2'])
  expect(sketch(parts)).toBe('call @f([@a::longer::g], [2]) cold')
  expect(parts.flatMap(({ token }) => token?.target ?? [])).toEqual(['@_Z1fi', '@_Z1gv'])
})

test('a change from one overload to another stays visible', () => {
  expect(sketch(shown('call @_Z1fi()', 'call @_Z1fl()', ['@_Z1fi', '@_Z1fl']))).toBe('call [@_Z1fl]()')
})
