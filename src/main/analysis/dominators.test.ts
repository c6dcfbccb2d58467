import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../testing/ir'
import { Dominators } from './dominators'

function bodyOf(edges) {
  const blocks = edges.map(
    (targets, index) => `b${index}:\n  indirectbr ptr %p, [${targets.map((to) => `label %b${to}`)}]`,
  )
  return parse(`define void @f(ptr %p) {\n${blocks.join('\n')}\n}`).findGlobal('f').body
}

function reachableWithout(edges, removed) {
  const seen = new Set(removed === 0 ? [] : [0])
  for (const block of seen) for (const to of edges[block]) if (to !== removed) seen.add(to)
  return seen
}

test('a block dominates those that cannot be reached without it', async () => {
  const graphs = fc
    .integer({ min: 2, max: 14 })
    .chain((size) =>
      fc.array(fc.array(fc.integer({ min: 1, max: size - 1 }), { maxLength: 3 }), { minLength: size, maxLength: size }),
    )
  const property = fc.property(graphs, (edges) => {
    const body = bodyOf(edges)
    const blocks = body.blocks()
    const tree = new Dominators(body)
    const reachable = reachableWithout(edges, -1)
    expect(tree.order).toHaveLength(reachable.size)
    for (const dominator of reachable) {
      const rest = reachableWithout(edges, dominator)
      for (const block of reachable) expect(tree.dominates(blocks[dominator], blocks[block])).toBe(!rest.has(block))
    }
  })
  await fc.assert(property, { seed: 3, numRuns: 600 })
})

test('a chain of 50,000 blocks needs no recursion', () => {
  const body = bodyOf(Array.from({ length: 50_000 }, (_, index) => (index < 49_999 ? [index + 1] : [1])))
  expect(new Dominators(body).depth(body.blocks().at(-1))).toBe(50_000)
})
