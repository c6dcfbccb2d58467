import { expect, test } from 'vitest'
import { fillOf } from './fills'
import { bytePaths, compareFrames } from './frame'

const frame = (size, ...slots) => ({
  size,
  length: 10,
  slots: slots.map(([id, offset, size]) => ({
    value: { id, text: `%${id}` },
    type: 'T',
    offset,
    size,
    align: 4,
    live: [],
  })),
})

test('a slot keeps its colour across the step, and those on one side only are marked', () => {
  const [before, after] = compareFrames(frame(24, [1, 0, 1], [2, 4, 8], [3, 12, 12]), frame(21, [9, 0, 20], [1, 20, 1]))
  expect(before.slots.map(({ only }) => only)).toEqual([false, true, true])
  expect(after.slots.map(({ only }) => only)).toEqual([true, false])
  expect(after.slots.map(({ colour }) => colour)).toEqual([3, before.slots[0].colour])
  expect([before.padding, after.padding]).toEqual([3, 0])
})

test('slots of one fill share a path', () => {
  const many = frame(4000, ...Array.from({ length: 1000 }, (_, index) => [index + 1, 4 * index, 4]))
  const paths = bytePaths(compareFrames(many, many)[0])
  expect(paths).toHaveLength(6)
  expect(paths[1]).toEqual([fillOf(1), expect.stringMatching(/^M4 0H8V1H4zM28 0H32V1H28z/)])
})
