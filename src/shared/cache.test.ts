import { expect, test } from 'vitest'
import { Cache } from './cache'

function keptOf(cache, weights) {
  weights.forEach((weight, key) => cache.get(key, () => weight))
  return weights.flatMap((_, key) => (cache.has(key) ? key : []))
}

test('the oldest values go once the weights pass the capacity', () => {
  expect(keptOf(new Cache(10, (weight) => weight), [4, 4, 4])).toEqual([1, 2])
})

test('the newest few stay however heavy they are', () => {
  expect(keptOf(new Cache(10, (weight) => weight, 3), [50, 50, 50, 50])).toEqual([1, 2, 3])
})
