import { expect, test } from 'vitest'
import { FLAG_WORDS, OPCODES } from '../../main/ir/opcodes'
import { meaningOf } from './meanings'

test('every opcode and flag has a meaning', () => {
  const words = [...OPCODES.map(({ name }) => name).filter((name) => /^[#a-z]/.test(name)), ...FLAG_WORDS.keys()]
  expect(words.length).toBeGreaterThan(80)
  expect(words.filter((word) => !meaningOf(word, ''))).toEqual([])
})

test('a predicate means what its comparison makes of it', () => {
  expect(meaningOf('ult', '%c = icmp samesign ')).toBe('Less, as unsigned numbers.')
  expect(meaningOf('ult', '%c = fcmp fast ')).toBe('Less; true if either is a NaN.')
  expect(meaningOf('one', '%c = fcmp ')).toBe('Not equal; false if either is a NaN.')
  expect(meaningOf('constructor', '')).toBeUndefined()
})
