import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { align, differing, heaviestIncreasing } from './sequences'

const common = (a: number[], b: number[]): number =>
  !a.length || !b.length
    ? 0
    : a[0] === b[0]
      ? 1 + common(a.slice(1), b.slice(1))
      : Math.max(common(a.slice(1), b), common(a, b.slice(1)))

test('each search finds as much as plain recursion does', async () => {
  const items = fc.array(fc.nat(3), { maxLength: 7 })
  await fc.assert(
    fc.property(items, items, fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6]), (a, b, order) => {
      const { left, right } = differing(a.length, b.length, (l, r) => a[l] === b[r])
      const kept = a.filter((_, index) => !left.includes(index))
      expect(kept).toEqual(b.filter((_, index) => !right.includes(index)))
      expect(kept).toHaveLength(common(a, b))
      expect(align(a, b).filter((old) => old >= 0)).toHaveLength(common(a, b))
      const members = heaviestIncreasing(order, 7)
      const run = order.filter((_, index) => members[index])
      expect(run).toEqual(run.toSorted())
      expect(run).toHaveLength(common(order, order.toSorted()))
    }),
    { seed: 1 },
  )
})

test('weight beats length', () => {
  expect([...heaviestIncreasing([1, 2, 0], 3, (index) => (index === 2 ? 3 : 1))]).toEqual([0, 0, 1])
})

test.each([1000, 3])('long sequences of %i kinds lose only what was taken out', (kinds) => {
  const before = Array.from({ length: 1000 }, (_, index) => index % kinds)
  const after = before.filter((_, index) => Math.floor(index / 3) % 100 !== 7)
  const pairs = [...align([-1, ...before, -1], [-2, ...after, -2])].slice(1, -1)
  expect(pairs.map((old) => before[old - 1])).toEqual(after)
  expect(pairs).toEqual(pairs.toSorted((a, b) => a - b))
})
