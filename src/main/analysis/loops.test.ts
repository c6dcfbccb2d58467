import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../testing/ir'
import { attempt } from '../../testing/llvm'
import { Analyses } from './analyses'
import { loops } from './loops'

function define(edges, name) {
  const blocks = edges.map(
    (targets, index) => `b${index}:\n  indirectbr ptr %p, [${targets.map((to) => `label %b${to}`)}]`,
  )
  return `define void @f${name}(ptr %p) {\n${blocks.join('\n')}\n}\n`
}

const spell = (depth, [header, ...entries], blocks) => `${depth} ${header} (${entries.sort()}) ${blocks.sort()}`

test('loops are the cycles that LLVM finds, with the same headers, entries and nesting', async () => {
  const graph = fc
    .integer({ min: 2, max: 14 })
    .chain((size) =>
      fc.array(fc.array(fc.integer({ min: 1, max: size - 1 }), { maxLength: 3 }), { minLength: size, maxLength: size }),
    )
  const text = (await fc.sample(graph, { seed: 5, numRuns: 400 })).map(define).join('')
  const { stderr } = attempt('opt-22', ['-passes=print<cycles>', '-disable-output'], text)
  const theirs = stderr
    .split('CycleInfo for function')
    .slice(1)
    .map((part) =>
      [...part.matchAll(/depth=(\d+): entries\((.*)\)(.*)/g)]
        .map(([, depth, entries, rest]) => spell(depth, entries.split(' '), (entries + rest).split(' ')))
        .sort(),
    )

  const ours = parse(text)
    .definitions()
    .map(({ body }) => {
      const { all, innermost } = new Analyses().get(loops, body)
      const name = (block) => `b${body.blocks().indexOf(block)}`
      const around = (loop) => (loop ? [loop, ...around(loop.parent)] : [])
      const blocksOf = (loop) => body.blocks().filter((block) => around(innermost.get(block)).includes(loop))
      return all.map((loop) => spell(around(loop).length, loop.entries.map(name), blocksOf(loop).map(name))).sort()
    })
  expect(ours).toEqual(theirs)
  expect(ours.flat().filter((loop) => /^2 .*\(b/.test(loop)).length).toBeGreaterThan(5)
})

test('a loop of 30,000 blocks needs no recursion', () => {
  const edges = Array.from({ length: 30_000 }, (_, index) => [index < 29_999 ? index + 1 : 1])
  const { all, innermost } = new Analyses().get(loops, parse(define(edges, '')).findGlobal('f').body)
  expect([all.length, innermost.size]).toEqual([1, 29_999])
})
