import { expect, test } from 'vitest'
import { pageAround, turnPage } from './pages'

test.each([1, 4000, 4001, 3_000_000])(
  'line %i is fetched with its neighbours, within what one call may ask',
  (line) => {
    const { offset, limit } = pageAround(line)
    expect(offset).toBeLessThanOrEqual(Math.max(0, line - 40))
    expect(offset + limit).toBeGreaterThan(line + 40)
    expect(limit).toBeLessThanOrEqual(5000)
  },
)

test('pages turn until the ends of the file', () => {
  expect([turnPage(17, -1, 8001), turnPage(17, 1, 8001), turnPage(8000, -1, 8001)]).toEqual([null, 4001, 1])
  expect([turnPage(4001, 1, 8001), turnPage(4001, 1, 8000)]).toEqual([8001, null])
})
