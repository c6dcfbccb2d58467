import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { between, NODE_GAP, overlap, type Diagram, type Link } from './geometry'
import { layout } from './layout'

function diagramOf(count: number, pairs: number[][], rest: Partial<Diagram> = {}): Diagram {
  return {
    nodes: Array.from({ length: count }, (_, key) => ({ key: `n${key}`, width: 120, height: 40, group: -1 })),
    groups: [],
    links: pairs.map(([from, to]) => ({ from, to, room: 0 })),
    ports: 'source',
    wraps: false,
    ...rest,
  }
}

/** Any edges between any nodes in any nesting: so irreducible loops, self-loops, hubs and groups with many entries. */
const anyDiagram = fc
  .record({
    sizes: fc.array(fc.tuple(fc.integer({ min: 20, max: 400 }), fc.integer({ min: 16, max: 200 }), fc.nat()), {
      minLength: 1,
      maxLength: 30,
      size: 'max',
    }),
    parents: fc.array(fc.nat(), { maxLength: 4 }),
    pairs: fc.array(fc.tuple(fc.oneof(fc.nat(), fc.nat(), fc.constant(0)), fc.nat()), { maxLength: 45, size: 'max' }),
    ports: fc.constantFrom('source' as const, 'target' as const),
    wraps: fc.boolean(),
  })
  .map(({ sizes, parents, pairs, ports, wraps }) => {
    const groups = parents
      .slice(0, sizes.length)
      .map((pick, index) => ({ key: `g${index}`, width: 90, height: 20, group: (pick % (index + 1)) - 1 }))
    const nodes = sizes.map(([width, height, pick], index) => {
      return {
        key: `n${index}`,
        width,
        height,
        group: index < groups.length ? index : (pick % (groups.length + 1)) - 1,
      }
    })
    const ends = pairs.map((pair) => pair.map((end) => end % nodes.length))
    return diagramOf(0, ends, { nodes, groups, ports, wraps })
  })

/** Drawn afresh, and then with the memory of an unrelated diagram that has the same keys. */
const forAllDrawings = (check: (diagram: Diagram, drawing: ReturnType<typeof layout>) => void) =>
  fc.assert(
    fc.property(anyDiagram, anyDiagram, (diagram, other) => {
      check(diagram, layout(diagram))
      check(diagram, layout(diagram, layout(other).memory))
    }),
    { seed: 7, numRuns: 120 },
  )

const within = (a, b) =>
  a.x > b.x - 1e-6 && a.y > b.y - 1e-6 && a.x + a.width < b.x + b.width + 1e-6 && a.y + a.height < b.y + b.height + 1e-6
const shrunk = ({ x, y, width, height }) => ({ x: x + 0.1, y: y + 0.1, width: width - 0.2, height: height - 0.2 })

function reaches(links: Link[], from: number, to: number) {
  const seen = new Set([from])
  for (const node of seen) for (const link of links) if (link.from === node) seen.add(link.to)
  return seen.has(to)
}

describe('any diagram', () => {
  test('has each node and group within what holds it, and apart from its siblings', () =>
    forAllDrawings((diagram, { nodes, groups, width, height }) => {
      const [parts, boxes] = [
        [...diagram.nodes, ...diagram.groups],
        [...nodes, ...groups],
      ]
      parts.forEach(({ group }, a) => {
        expect(within(boxes[a], groups[group] ?? { x: 0, y: 0, width, height })).toBe(true)
        expect(parts.some((other, b) => a !== b && other.group === group && overlap(boxes[a], boxes[b]))).toBe(false)
      })
    }))

  test('has its edges run at right angles from bottom to top, through no node', () =>
    forAllDrawings(({ links }, { nodes, routes }) => {
      links.forEach(({ from, to }, index) => {
        const { points } = routes[index]
        const { y, height } = nodes[from]
        expect(within(between(points[0], points[0]), { ...nodes[from], y: y + height, height: 0 })).toBe(true)
        expect(within(between(points.at(-1)!, points.at(-1)!), { ...nodes[to], height: 0 })).toBe(true)
        const spans = points.slice(1).map((point, hop) => between(points[hop], point))
        expect(spans.every((span) => span.width === 0 || span.height === 0)).toBe(true)
        expect(spans.some((span) => nodes.some((box) => overlap(span, shrunk(box))))).toBe(false)
      })
    }))

  test('has its edges run down, but for those that close a cycle', () =>
    forAllDrawings(({ links, groups }, { routes }) => {
      links.forEach(({ from, to }, index) => {
        const { points, back } = routes[index]
        expect(points.some(({ y }, at) => at > 0 && y < points[at - 1].y)).toBe(back)
        if (back && groups.length === 0) expect(reaches(links, to, from)).toBe(true)
      })
    }))

  test('stays as it is when it is drawn again from memory', () =>
    forAllDrawings((diagram, first) => {
      const { nodes } = layout(diagram, first.memory)
      expect(Math.max(...nodes.map(({ x }, node) => Math.abs(x - first.nodes[node].x)))).toBeLessThan(0.01)
    }))
})

test('a new block beside the others moves none by more than its width, and swaps none', () => {
  const picks = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 6, maxLength: 25, size: 'max' })
  const check = (picked: number[][], at: number) => {
    const pairs = picked.flatMap((ends, node) => ends.map((pick) => [node - (pick % Math.min(node + 1, 4)), node + 1]))
    const count = picked.length + 1
    const before = layout(diagramOf(count, pairs))
    const after = layout(diagramOf(count + 1, [[at % count, count], ...pairs]), before.memory)
    const shift = (node) => after.nodes[node].x - before.nodes[node].x
    const shifts = before.nodes.map((_, node) => shift(node))
    expect(Math.max(...shifts) - Math.min(...shifts)).toBeLessThanOrEqual(120 + 2 * NODE_GAP)
    for (const [i, a] of before.nodes.entries())
      for (const [j, b] of before.nodes.entries())
        if (a.y === b.y && a.x < b.x && after.nodes[i].y === after.nodes[j].y)
          expect(after.nodes[i].x).toBeLessThan(after.nodes[j].x)
  }
  return fc.assert(fc.property(picks, fc.nat(), check), { seed: 7 })
})

test('swapping the arms of a branch moves nothing', () => {
  const before = layout(
    diagramOf(4, [
      [0, 1],
      [0, 2],
      [1, 3],
      [2, 3],
    ]),
  )
  const swapped = diagramOf(4, [
    [0, 2],
    [0, 1],
    [1, 3],
    [2, 3],
  ])
  expect(layout(swapped, before.memory).nodes).toEqual(before.nodes)
  expect(layout(swapped).nodes).not.toEqual(before.nodes)
})

test('what follows a loop lies below all of it, also where the loop has two entries and two latches', () => {
  const diagram = diagramOf(6, [
    [0, 1],
    [0, 2],
    [1, 5],
    [1, 2],
    [2, 3],
    [2, 4],
    [3, 1],
    [4, 1],
  ])
  diagram.groups.push({ key: 'loop', width: 50, height: 20, group: -1 })
  for (const node of diagram.nodes.slice(1, 5)) node.group = 0
  const { nodes, groups, routes } = layout(diagram)
  expect(nodes[5].y).toBeGreaterThan(groups[0].y + groups[0].height)
  expect(routes.map(({ back }) => Number(back)).join('')).toBe('00000011')
})

test('loops in a row stand in one column', () => {
  const heads = Array.from({ length: 20 }, (_, loop) => 2 * loop)
  const diagram = diagramOf(
    41,
    heads.flatMap((head) => [
      [head, head + 1],
      [head + 1, head],
      [head, head + 2],
    ]),
  )
  diagram.groups = heads.map((head) => ({ key: `loop${head}`, width: 50, height: 20, group: -1 }))
  diagram.nodes.slice(0, 40).forEach((node, index) => (node.group = index >> 1))
  expect(layout(diagram).width).toBeLessThan(300)
})

test('a tall node does not hold down the branch beside it', () => {
  const diagram = diagramOf(5, [
    [0, 1],
    [0, 2],
    [1, 3],
    [2, 4],
  ])
  diagram.nodes[1].height = 2000
  expect(layout(diagram).nodes[4].y).toBeLessThan(300)
})

test('with ports at the targets, operands keep their order and a phi closes its cycle', () => {
  // A phi, a constant, and the add that takes both and feeds the phi.
  const { nodes, routes } = layout(
    diagramOf(
      3,
      [
        [2, 0],
        [0, 2],
        [1, 2],
      ],
      { ports: 'target' },
    ),
  )
  expect(routes.map(({ back }) => back)).toEqual([true, false, false])
  expect(nodes[0].x).toBeLessThan(nodes[1].x)
})

test('an empty diagram takes no room', () => {
  expect(layout(diagramOf(0, []))).toMatchObject({ width: 0, height: 0, nodes: [], routes: [] })
})

test.each([
  ['lone nodes', []],
  ['users of one value', Array.from({ length: 299 }, (_, index) => [0, index + 1])],
])('300 %s fill a page, not a strip', (_, pairs) => {
  const { width, height } = layout(diagramOf(300, pairs, { wraps: true }))
  expect(width / height).toBeGreaterThan(1)
  expect(width / height).toBeLessThan(5)
})

test('a cycle of 20,000 nodes needs no deep stack', () => {
  const pairs = Array.from({ length: 20_000 }, (_, from) => [from, (from + 1) % 20_000])
  expect(layout(diagramOf(20_000, pairs)).routes.filter(({ back }) => back)).toHaveLength(1)
})
