import { expect, it } from 'vitest'
import { optimize } from '../../testing/ir'
import { LARGE_FUNCTIONS } from '../../testing/large-functions'
import { findPasses } from './table'

const N = 10_000

const COUNTS: Record<keyof typeof LARGE_FUNCTIONS, Record<string, number>> = {
  'one long block': { alloca: 0, xor: 0 },
  'a chain of constant branches, laid out backwards': { br: 0, call: N, 'ret i32 1': 1 },
  'a switch': { phi: 1, switch: 1, br: N / 2 },
  'nested conditions': { phi: 1, br: N + 1 },
  'nested loops': { phi: N, alloca: 0 },
  'slots that live across every block': { select: N, br: 0 },
  'slots before many early exits': { phi: 0, alloca: 0, 'call void @g\\(i32 9999': 1 },
  'slots that one loop carries': { phi: N, alloca: 0 },
  arrays: { alloca: 1, store: N },
}

it.each(Object.keys(COUNTS) as (keyof typeof COUNTS)[])('gets through %s', (shape) => {
  const passes = ['merge-alloca-arrays', 'mem2reg', 'simplifycfg', 'early-cse', 'dce']
  const result = optimize(LARGE_FUNCTIONS[shape](N), findPasses(passes))
  const count = (word: string) => result.match(new RegExp(` ${word}\\b`, 'g'))?.length ?? 0
  expect(Object.fromEntries(Object.keys(COUNTS[shape]).map((word) => [word, count(word)]))).toEqual(COUNTS[shape])
})
