import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { byteRows, paddingOf, ROW_BYTES } from './byte-map'

const struct = (size, ...fields) => ({
  type: '%S',
  size,
  align: 8,
  fields: fields.map(([offset, size]) => ({ type: 'T', offset, size })),
})

test('padding shows between and after the fields, and an empty field takes no room', () => {
  const map = struct(24, [0, 1], [4, 0], [8, 8], [16, 2])
  const rows = byteRows(map).map(({ pieces }) =>
    pieces.map(({ stretch, width }) => `${stretch.field ?? 'pad'}×${width}`),
  )
  expect(rows).toEqual([['0×1', 'pad×7'], ['2×8'], ['3×2', 'pad×6']])
  expect(paddingOf(map)).toBe(13)
})

test('a field of a terabyte takes three rows', () => {
  const rows = byteRows(struct(2 ** 40 + 4, [0, 4], [4, 2 ** 40]))
  expect(rows.map(({ offset, folded }) => [offset, folded])).toEqual([
    [0, false],
    [8, true],
    [2 ** 40, false],
  ])
})

test('every byte is drawn once, in its row and column, as part of its field', () => {
  const check = (shape: [number, number][], tail: number) => {
    const owners: (number | null)[] = []
    const fields = shape.map(([gap, size], field) => {
      owners.push(...Array(gap).fill(null), ...Array(size).fill(field))
      return [owners.length - size, size]
    })
    owners.push(...Array(tail).fill(null))

    const drawn: (number | null)[] = []
    for (const { offset, pieces, folded } of byteRows(struct(owners.length, ...fields))) {
      for (const { stretch, start, width } of pieces) {
        expect(offset + start).toBe(drawn.length)
        const rest = stretch.offset + stretch.size - offset
        drawn.push(...Array(folded ? rest - (rest % ROW_BYTES) : width).fill(stretch.field))
      }
    }
    expect(drawn).toEqual(owners)
  }
  return fc.assert(fc.property(fc.array(fc.tuple(fc.nat(20), fc.nat(40))), fc.nat(7), check), { seed: 1 })
})
