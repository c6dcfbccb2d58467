import { expect, test } from 'vitest'
import { timelineOf } from '../../testing/steps'
import { outcomeOf, outcomeOfSpan } from './step-outcome'

test.each([
  [{ changed: true, sizeChange: -1400 }, '−1,400', '1,409 → 9 instructions'],
  [{ changed: true, sizeChange: 2 }, '+2', '7 → 9 instructions'],
  [{ changed: true }, '~', 'Changed; still 9 instructions'],
  [{}, 'unchanged', 'Changed nothing'],
  [{ rewriteCount: 103 }, 'module', 'Changed the module, but not this function’s text'],
  [{ changed: null, form: 'missing' }, '?', 'Whether it changed anything is not known: there is no dump of it'],
  [{ skipped: 'optnone' }, 'skipped', 'Skipped: optnone'],
  [{ failure: 'boom' }, 'failed', 'Failed: boom'],
])('the outcome of %o is told in words', (row, short, long) => {
  expect(outcomeOf(timelineOf(row)[1])).toMatchObject({ short, long })
})

test('a group is called unchanged only if every step of it is known to be', () => {
  const group = { stepCount: 5, changedCount: 0, unknownCount: 0, failed: false, sizeChange: 0 }
  const cases = [{}, { unknownCount: 1 }, { changedCount: 2, sizeChange: -3 }, { changedCount: 2, failed: true }]
  expect(cases.map((each) => outcomeOfSpan({ ...group, ...each }).short)).toEqual(['unchanged', '?', '−3', 'failed'])
})
