import { expect, it } from 'vitest'
import { parse } from '../../testing/ir'
import { randomFlowProgram } from '../../testing/random-flow'
import { Dominators } from './dominators'
import { Frontiers } from './frontiers'

it('finds the iterated frontiers that the definition gives', async () => {
  for (const { body } of parse(await randomFlowProgram(5, 200)).definitions()) {
    const tree = new Dominators(body)
    const frontiers = new Frontiers(body, tree)
    const frontierOf = (block: number) =>
      tree.order
        .filter((each) => tree.dominates(block, each))
        .flatMap((each) => body.successors(each))
        .filter((target) => target === block || !tree.dominates(block, target))
    for (const [index, block] of tree.order.entries()) {
      const blocks = [block, tree.order[(index * 7) % tree.order.length]]
      const wanted = new Set(blocks.flatMap(frontierOf))
      for (const each of wanted) for (const target of frontierOf(each)) wanted.add(target)
      expect(frontiers.iterated(blocks, 0)).toEqual(wanted)
    }
  }
})
