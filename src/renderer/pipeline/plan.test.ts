import { expect, test } from 'vitest'
import { moved, typedPasses, unchangedStages } from './plan'

test('only the stages before the first edit are kept', () => {
  const edits = ['abc', 'ab', 'abcd', 'acb', 'bc', '']
  expect(edits.map((edited) => unchangedStages([...'abc'], [...edited]))).toEqual([3, 2, 3, 1, 0, 0])
})

test('a stage moves either way', () => {
  expect(moved([...'abcd'], 0, 2).join('')).toBe('bcad')
  expect(moved([...'abcd'], 3, 1).join('')).toBe('adbc')
})

test.each(['dce,gvn<pre>', ' -passes=dce,gvn<pre> ', "--passes='dce,gvn<pre>'", '"-passes=dce,gvn<pre>"'])(
  'the passes are found in %s',
  (text) => expect(typedPasses(text)).toBe('dce,gvn<pre>'),
)
