import { expect, test } from 'vitest'
import { timelineOf } from '../../testing/steps'
import { outcomeOf } from './outcome'
import { indexOfRow, treeRows } from './tree'

const steps = timelineOf(
  {},
  {},
  { changed: true, rewriteCount: 2 },
  {},
  { skipped: 'optnone' },
  { failure: 'boom' },
  {},
  {},
  {},
)
const sketch = (rows) => rows.map((row) => `${row.kind} ${row.rewrite ?? row.steps?.length ?? row.step.step}`)

test('runs of idle steps fold, but not the input, a lone step, a skip or a failure', () => {
  expect(sketch(treeRows(steps, null, true))).toEqual([
    'step 0',
    'fold 2',
    'step 30',
    'step 40',
    'step 50',
    'step 60',
    'fold 3',
  ])
  expect(treeRows(steps, null, false)).toHaveLength(steps.length)
})

test('a step that may have changed something is not folded', () => {
  expect(sketch(treeRows(timelineOf({ changed: null }, { changed: null }), null, true))).toEqual([
    'step 0',
    'step 10',
    'step 20',
  ])
})

test('the current row is the rewrite, the step, or what hides them', () => {
  const open = treeRows(steps, 30, true)
  expect(sketch(open).slice(2, 6)).toEqual(['step 30', 'rewrite 0', 'rewrite 1', 'step 40'])
  expect([null, 0, 1].map((rewrite) => indexOfRow(open, 30, rewrite))).toEqual([2, 3, 4])
  expect(indexOfRow(treeRows(steps, null, true), 30, 1)).toBe(2)
  expect([10, 20, 80].map((step) => indexOfRow(open, step, null))).toEqual([1, 1, 8])
})

test.each([
  [{ changed: true, sizeChange: -1400 }, '−1,400', '1,409 → 9 instructions'],
  [{ changed: true, sizeChange: 2 }, '+2', '7 → 9 instructions'],
  [{ changed: true }, '~', 'Changed; still 9 instructions'],
  [{}, 'unchanged', 'Changed nothing'],
  [{ skipped: 'optnone' }, 'skipped', 'Skipped: optnone'],
  [{ failure: 'boom' }, 'failed', 'Failed, and changed nothing: boom'],
])('the outcome of %o is told in words', (row, short, long) => {
  expect(outcomeOf(timelineOf(row)[1])).toMatchObject({ short, long })
})
