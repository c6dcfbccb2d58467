/** Splits a diagram into levels, and each link into the pieces that it has in them. */
import type { Diagram } from './geometry'
import { OUTSIDE } from './grid'
import { forest, groupOf, reversed, successors } from './search'

/** Members are numbered with the nodes first, and then the groups. */
export interface Nest {
  members: number[]
  /** `from` and `to` index `members`; `target` is a node. */
  pieces: { from: number; to: number; target: number; room: number }[]
}

export interface Nesting {
  /** One for each group, and then one for each connected part of the top level. */
  nests: Nest[]
  /** For each link, its pieces from start to end. */
  chains: { nest: number; piece: number }[][]
}

export function nestingOf({ nodes, groups, links }: Diagram): Nesting {
  const parts = [...nodes, ...groups]
  const holder = (member: number): number => nodes.length + parts[member].group
  const depths = new Int32Array(parts.length)
  const tops = new Int32Array(parts.length)
  for (const member of [...groups.map((_, group) => nodes.length + group), ...nodes.keys()]) {
    const isTop = parts[member].group < 0
    depths[member] = isTop ? 0 : depths[holder(member)] + 1
    tops[member] = isTop ? member : tops[holder(member)]
  }
  const joins = links.map(({ from, to }) => ({ from: tops[from], to: tops[to] }))
  const connected = forest(
    successors(parts.length, [...joins, ...joins.map(reversed)]),
    'pre',
    tops.subarray(0, nodes.length),
  )
  const component = groupOf(parts.length, connected)
  const nestOf = (member: number): number => (depths[member] ? parts[member].group : groups.length + component[member])

  // A group takes the turn of its first node.
  const nests = [...groups, ...connected].map((): Nest => ({ members: [], pieces: [] }))
  const seats = new Int32Array(parts.length).fill(-1)
  for (const node of nodes.keys()) {
    for (let member = node; seats[member] < 0; member = depths[member] ? holder(member) : member)
      seats[member] = nests[nestOf(member)].members.push(member) - 1
  }

  const known = nests.map(() => new Map<number, number>())
  const chains = links.map((link) => {
    const pieceIn = (nest: number, from: number, to: number): { nest: number; piece: number } => {
      const key = (from + 1) * nodes.length + link.to
      const piece = known[nest].get(key) ?? nests[nest].pieces.push({ from, to, target: link.to, room: link.room }) - 1
      known[nest].set(key, piece)
      return { nest, piece }
    }
    const [out, into]: Nesting['chains'] = [[], []]
    let { from, to } = link
    while (nestOf(from) !== nestOf(to)) {
      if (depths[from] >= depths[to]) {
        out.push(pieceIn(nestOf(from), seats[from], OUTSIDE))
        from = holder(from)
      } else {
        into.push(pieceIn(nestOf(to), OUTSIDE, seats[to]))
        to = holder(to)
      }
    }
    return [...out, pieceIn(nestOf(from), seats[from], seats[to]), ...into.reverse()]
  })
  return { nests, chains }
}
