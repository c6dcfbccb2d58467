import { expect, test } from 'vitest'
import { verdictOfSpan } from './rows'

test('a group is cleared only once all of its changes are, and refuted by any one', () => {
  const marks = [
    { step: 2, verdict: 'proved' },
    { step: 4, verdict: 'tested' },
    { step: 9, verdict: 'refuted' },
  ]
  const of = (first, last, changedCount) => verdictOfSpan(marks, { first, last, changedCount, unknownCount: 0 })
  expect([of(1, 3, 1), of(1, 5, 2), of(1, 5, 3), of(1, 9, 8), of(5, 8, 0)]).toEqual([
    'proved',
    'tested',
    undefined,
    'refuted',
    undefined,
  ])
})
