import { expect, test } from 'vitest'
import { timelineOf } from '../../testing/steps'
import { nextStep, previousStep, stepBack, stepInto, stepOut, stepOver, stopAfter } from './moves'

const steps = timelineOf(
  {},
  { changed: true, rewriteCount: 2 },
  { skipped: 'optnone' },
  { failure: 'boom' },
  { changed: true },
)

function walk(move, step, rewrite = null) {
  const stops = []
  for (let stop = stopAfter(move, steps, { step, rewrite }); stop; stop = stopAfter(move, steps, stop)) {
    stops.push(stop.rewrite === null ? `${stop.step}` : `${stop.step}.${stop.rewrite}`)
  }
  return stops.join(' ')
}

test('the bracket keys stop at changes, failures and the input', () => {
  expect(walk(nextStep, 0)).toBe('20 40 50')
  expect(walk(previousStep, 50)).toBe('40 20 0')
  expect(walk(nextStep, 25)).toBe('40 50')
})

test('they stop at a step that may have changed something only if it has a text', () => {
  const unknown = timelineOf({ changed: null, form: 'missing' }, { changed: null, form: 'fragment' })
  expect(stopAfter(nextStep, unknown, { step: 0, rewrite: null })).toEqual({ step: 20, rewrite: null })
})

test('into visits every rewrite, and over only those of a step that it is in', () => {
  expect(walk(stepInto, 0)).toBe('20 20.0 20.1 40 50')
  expect(walk(stepOver, 0)).toBe('20 40 50')
  expect(walk(stepOver, 20, 0)).toBe('20.1 40 50')
})

test('back retraces the rewrites, and out leaves them', () => {
  expect(walk(stepBack, 20, 1)).toBe('20.0 20 0')
  expect(walk(stepOut, 20, 1)).toBe('20')
})
