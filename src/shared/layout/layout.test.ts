import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { Link, Size } from './geometry'
import { layout } from './layout'

const size = fc.record({ width: fc.integer({ min: 20, max: 400 }), height: fc.integer({ min: 16, max: 200 }) })
const graph = fc.array(size, { minLength: 1, maxLength: 40, size: 'max' }).chain((nodes) => {
  const node = fc.nat(nodes.length - 1)
  const links = fc.array(fc.record({ from: node, to: node }), { maxLength: 2 * nodes.length, size: 'max' })
  return fc.record({ nodes: fc.constant(nodes), links })
})

const forAllGraphs = (check: (nodes: Size[], links: Link[]) => void) =>
  fc.assert(
    fc.property(graph, ({ nodes, links }) => void check(nodes, links)),
    { seed: 7, numRuns: 200 },
  )

const cards = (count) => Array.from({ length: count }, () => ({ width: 120, height: 40 }))
const linked = (...pairs) => pairs.map(([from, to]) => ({ from, to }))

function drawn(nodes: Size[], links: Link[]) {
  const drawing = layout(nodes, links)
  const boxes = drawing.centres.map(({ x, y }, index) => {
    const { width, height } = nodes[index]
    return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 }
  })
  return { ...drawing, boxes }
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom

function reaches(links: Link[], from: number, to: number) {
  const seen = new Set([from])
  for (const node of seen) for (const link of links) if (link.from === node) seen.add(link.to)
  return seen.has(to)
}

describe('any graph', () => {
  test('has its nodes apart and within the stated size', () =>
    forAllGraphs((nodes, links) => {
      const { boxes, width, height } = drawn(nodes, links)
      expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([])
      const inside = (box) => box.left > -1e-6 && box.top >= 0 && box.right < width + 1e-6 && box.bottom <= height
      expect(boxes.every(inside)).toBe(true)
    }))

  test('has its edges run down, but for those that close a cycle', () =>
    forAllGraphs((nodes, links) => {
      const { boxes, routes } = drawn(nodes, links)
      links.forEach(({ from, to }, index) => {
        expect(boxes[from].bottom < boxes[to].top).toBe(!routes[index].back)
        if (routes[index].back) expect(reaches(links, to, from)).toBe(true)
      })
    }))

  test('has its edges run from border to border, through no node', () =>
    forAllGraphs((nodes, links) => {
      const { boxes, routes } = drawn(nodes, links)
      const on = ({ x, y }, box, side) => y === box[side] && box.left < x && x < box.right
      links.forEach(({ from, to }, index) => {
        const { points, back } = routes[index]
        if (from === to) return expect(points).toEqual([])
        expect(on(points[0], boxes[from], back ? 'top' : 'bottom')).toBe(true)
        expect(on(points.at(-1)!, boxes[to], back ? 'bottom' : 'top')).toBe(true)
        const spans = points.slice(1).map(({ x, y }, hop) => {
          const start = points[hop]
          const [left, right] = [Math.min(x, start.x), Math.max(x, start.x)]
          return { left, right, top: Math.min(y, start.y), bottom: Math.max(y, start.y) }
        })
        expect(spans.some((span) => boxes.some((box) => overlap(span, box)))).toBe(false)
      })
    }))

  test('is drawn the same each time', () =>
    forAllGraphs((nodes, links) => expect(layout(nodes, links)).toEqual(layout(nodes, links))))
})

test('an empty graph takes no room', () => {
  expect(layout([], [])).toEqual({ width: 0, height: 0, centres: [], routes: [] })
})

test('a cycle is entered at its earliest node, whichever is reached first', () => {
  // A constant, a phi, and the add that takes both and feeds the phi.
  const { routes } = layout(cards(3), linked([0, 2], [1, 2], [2, 1]))
  expect(routes.map(({ back }) => back)).toEqual([false, false, true])
})

test('a source sits right above its only user', () => {
  const { centres } = layout(cards(5), linked([0, 1], [1, 2], [2, 3], [4, 3]))
  expect(centres[4].y).toBe(centres[2].y)
})

test('a tree keeps its order, without crossings, when it gains a leaf', () => {
  const parents = fc.array(fc.nat(), { minLength: 5, maxLength: 14 })
  const check = (picks: number[]) => {
    const links = picks.map((pick, index) => ({ from: pick % (index + 1), to: index + 1 }))
    const small = (count) => Array.from({ length: count }, () => ({ width: 40, height: 20 }))
    const before = layout(small(links.length), links.slice(0, -1)).centres
    const after = layout(small(links.length + 1), links).centres
    before.forEach((a, i) =>
      before.forEach((b, j) => {
        expect(after[i].y).toBe(a.y)
        if (a.y === b.y) expect(after[i].x < after[j].x).toBe(a.x < b.x)
      }),
    )
    const cross = (a, b) =>
      after[a.from].y === after[b.from].y && after[a.from].x < after[b.from].x && after[a.to].x > after[b.to].x
    expect(links.some((a) => links.some((b) => cross(a, b)))).toBe(false)
  }
  return fc.assert(fc.property(parents, check), { seed: 7 })
})

test.each([
  ['lone nodes', []],
  ['the users of one value', Array.from({ length: 299 }, (_, index) => ({ from: 0, to: index + 1 }))],
])('300 %s fill a page, not a strip', (_, links) => {
  const { width, height } = layout(cards(300), links)
  expect(width / height).toBeGreaterThan(1)
  expect(width / height).toBeLessThan(5)
})

test('a cycle of 50,000 nodes needs no deep stack', () => {
  const links = cards(50_000).map((_, from) => ({ from, to: (from + 1) % 50_000 }))
  expect(layout(cards(50_000), links).routes.filter(({ back }) => back)).toHaveLength(1)
})
