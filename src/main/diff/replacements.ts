import { Fingerprints } from './fingerprints'
import { Role, type Item, type Outline } from './outline'
import type { Pairing } from './pairing'
import { align } from './sequences'

/**
 * Adds the pairs of an erased instruction and the new one that stands in its place: with its users, its name or its
 * text, or as the end of its block. A reader takes `mul` to `shl` for one change, and so do its users.
 */
export function pairReplacements(pairing: Pairing): void {
  const { before, after } = pairing
  const gaps = pairing.gaps()
  if (gaps.length === 0) return
  const oldGaps = new Int32Array(before.count)
  const newGaps = new Int32Array(after.count)
  for (const [index, { olds, news }] of gaps.entries()) {
    for (const old of olds) oldGaps[old] = index + 1
    for (const item of news) newGaps[item] = index + 1
  }
  const replace = (old: Item, item: Item): void => {
    if (oldGaps[old] !== 0 && oldGaps[old] === newGaps[item] && family(before, old) === family(after, item)) {
      pairing.add(old, item)
    }
  }
  const byUsers = (): void => {
    for (let item = after.count - 1; item > after.firstBlock; item--) {
      if (after.roles[item] === Role.Instruction) pairing.freeOperands(item, replace)
    }
  }

  byUsers()
  const [was, now] = [Fingerprints.of(before), Fingerprints.of(after)]
  for (const { olds, news } of gaps) {
    const named = new Map(olds.map((old) => [was.names[old], old]))
    for (const item of news) if (now.names[item] !== 0) replace(named.get(now.names[item]) ?? 0, item)

    const ends = new Map(olds.filter((old) => before.isTerminator(old)).map((old) => [before.blocks[old], old]))
    for (const item of news)
      if (after.isTerminator(item)) replace(ends.get(pairing.olds[after.blocks[item]]) ?? 0, item)

    const shapes = align(
      olds.map((old) => was.shapes[old]),
      news.map((item) => now.shapes[item]),
    )
    for (const [index, item] of news.entries()) {
      if (shapes[index] >= 0 && after.roles[item] > Role.Block && pairing.hasSameOperands(olds[shapes[index]], item))
        replace(olds[shapes[index]], item)
    }
  }
  byUsers()
}

/** A phi that takes over a load's users, or inlined code that takes over a call's, is another thing and no change. */
function family(outline: Outline, item: Item): string {
  const callee = outline.callee(item).replace(/^@llvm\..*/, '')
  return `${outline.roles[item]} ${outline.isTerminator(item)} ${outline.opcode(item) === 'phi'} ${callee}`
}
