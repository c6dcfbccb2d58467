import { expect, test } from 'vitest'
import { timelineOf } from '../../testing/steps'
import { counterpart, rowAt, stepAtStage } from './stages'

// The second stage did not touch this function.
const steps = timelineOf({}, {}, {}).toSpliced(2, 1)

test("another function's step stands for the last one of this function before it", () => {
  expect([0, 10, 29, 99].map((step) => rowAt(steps, step).step)).toEqual([0, 10, 10, 30])
})

test('a stage that has no step here shows the version before it', () => {
  expect([null, -1, 0, 1, 2, 7].map((stage) => stepAtStage(steps, stage))).toEqual([0, 0, 10, 10, 30, 30])
})

test('in a real pipeline, another function opens at the same run of the same pass', () => {
  const real = (passes) =>
    timelineOf(
      ...passes.split(' ').map((pass) => ({ pass, stage: null, scope: pass === 'licm' ? 'loop' : 'function' })),
    )
  const here = real('sroa licm licm gvn sroa sroa')
  const there = real('early sroa licm sroa')
  expect(here.map(({ step }) => counterpart(here, step, there))).toEqual([0, 20, 20, 20, 20, 40, 40])
})
