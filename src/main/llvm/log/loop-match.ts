/** Finds the loop that a dump shows, and which of its blocks were there before. Numbers have shifted, so it goes by shape. */
import { differing } from '../../diff/sequences'
import { findLoops, isNumbered, type Block, type DumpedLoop, type Loop } from './blocks'

/** Below this, a dump is taken for a new loop. A header of nearly the same number is enough. */
const LEAST_LIKENESS = 0.1

/** The likest loop. A likeness of 1 says that the lines are the same, and more that the header's label is too. */
export function likestLoop(blocks: readonly Block[], dumped: DumpedLoop): { loop: Loop | null; likeness: number } {
  const lines = dumped.blocks.flatMap((block) => block.shapes)
  const shapes = new Set(lines)
  const label = dumped.blocks[0]?.label ?? ''
  const hits = new Map<Block, number>()
  let best: { loop: Loop | null; likeness: number } = { loop: null, likeness: LEAST_LIKENESS }
  for (const loop of findLoops(blocks)) {
    let [common, total, likeness] = [0, lines.length, 0]
    for (const block of loop.blocks) {
      if (!hits.has(block)) hits.set(block, block.shapes.filter((shape) => shapes.has(shape)).length)
      common += hits.get(block) ?? 0
      total += block.shapes.length
      if (block.label === label && !isNumbered(label)) likeness = 1
    }
    // Of twins, the nearest.
    likeness += 0.2 / (1 + Math.abs(Number(label) - Number(loop.header.label)) / 4) || 0
    likeness += (2 * Math.min(common, lines.length)) / total
    if (likeness > best.likeness) best = { loop, likeness }
  }
  return best
}

/** From each old block that is still there to its new self. */
export function pairBlocks(blocks: readonly Block[], loop: Loop | null, dumped: DumpedLoop): Map<Block, Block> {
  const pairs = new Map<Block, Block>()
  const named = new Map(allOf(dumped).flatMap((block) => (isNumbered(block.label) ? [] : [[block.label, block]])))
  for (const old of blocks) {
    const block = named.get(old.label)
    if (block) pairs.set(old, block)
  }
  const { preheader } = dumped
  if (preheader?.text.startsWith(' ')) pairs.set(blocks[0], preheader)
  else if (preheader && loop?.preheader && loop.preheader !== blocks[0]) {
    const isSplitOff = preheader.predecessors.includes(loop.preheader.label)
    if (isNumbered(preheader.label) && isNumbered(loop.preheader.label) && !isSplitOff)
      pairs.set(loop.preheader, preheader)
  }
  if (!loop) return pairs
  const pairNumbered = (olds: Block[], news: Block[], same: (old: Block, block: Block) => boolean): void => {
    const [left, right] = [olds, news].map((list) => list.filter((block) => isNumbered(block.label)))
    right.sort((a, b) => Number(a.label) - Number(b.label))
    for (const [old, block] of inCommon(left, right, same)) if (!pairs.has(old)) pairs.set(old, block)
  }
  pairNumbered([...loop.blocks], dumped.blocks, areAlike)
  // An exit that only passes values on was put before the old one.
  pairNumbered(loop.exits, dumped.exits, (old, block) => areAlike(old, block) && (passesOn(old) || !passesOn(block)))
  return pairs
}

export const allOf = ({ preheader, blocks, exits }: DumpedLoop): Block[] => [
  ...(preheader ? [preheader] : []),
  ...blocks,
  ...exits,
]

/** The pairs of a longest common subsequence. */
export function inCommon<Item>(left: Item[], right: Item[], same: (a: Item, b: Item) => boolean): [Item, Item][] {
  const odd = differing(left.length, right.length, (a, b) => same(left[a], right[b]))
  const [oddLeft, oddRight] = [new Set(odd.left), new Set(odd.right)]
  const kept = right.filter((_, index) => !oddRight.has(index))
  return left.filter((_, index) => !oddLeft.has(index)).map((item, index) => [item, kept[index]])
}

function areAlike(a: Block, b: Block): boolean {
  const shapes = new Set(a.shapes)
  return 2 * b.shapes.filter((shape) => shapes.has(shape)).length >= Math.min(a.shapes.length, b.shapes.length)
}

const passesOn = (block: Block): boolean =>
  block.shapes.every((shape) => /^ {2}(?:\S+ = phi |br label | {2}#)/.test(shape))
