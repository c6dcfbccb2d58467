import { expect, test } from 'vitest'
import { timelineOf } from '../../testing/steps'
import { stepOf } from './landmark'

const place = (pass, stage, turn) => ({ pass, stage, turn })

test('a stage is awaited while passes run, and then the one before stands in', () => {
  const steps = timelineOf({ pass: 'a' }, { pass: 'b' })
  expect(stepOf(place('b', 1, 0), steps, false).step).toBe(20)
  expect(stepOf(place('c', 2, 0), steps, false)).toBeUndefined()
  expect(stepOf(place('c', 2, 0), steps, true).step).toBe(20)
})

test('a real pipeline has no stages, so the runs of the pass are counted', () => {
  const steps = timelineOf(...['a', 'b', 'a'].map((pass) => ({ pass, stage: null })))
  expect([0, 1, 2].map((turn) => stepOf(place('a', null, turn), steps, true).step)).toEqual([10, 30, 0])
})
