import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { clip, wrap } from './fit-text'

test('clip marks what it cuts, within the room', () => {
  expect(clip('abcd', 4)).toBe('abcd')
  expect(clip('abcde', 4)).toBe('abc…')
})

test('wrap breaks after a comma before it breaks at a space', () => {
  expect(wrap('load i32, ptr %pointer, align 4', 30, 3)).toEqual(['load i32, ptr %pointer,', 'align 4'])
  expect(wrap('x'.repeat(10_000), 4, 2)).toEqual(['xxxx', 'xxx…'])
})

test('wrapped text fits, and loses only spaces while there are rows to spare', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', ','), size: 'medium' })
  const check = (text: string, columns: number) => {
    const rows = wrap(text, columns, Infinity)
    expect(rows.every((row) => row.length <= columns)).toBe(true)
    expect(rows.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''))
  }
  return fc.assert(fc.property(text, fc.integer({ min: 2, max: 30 }), check), { seed: 1 })
})
