import { describe, expect, test } from 'vitest'
import type { GraphNode } from '../../shared/inspection'
import { layout } from '../../shared/layout/layout'
import { cardToward, fitted, inView, opening, revealing, seating, seatOf, ZOOM } from './camera'
import { elementsOf } from './elements'
import { sceneOf } from './scene'

/** `edges` is such as `a>b b>c`. */
function scene(edges: string, nodes: Record<string, Partial<GraphNode>> = {}) {
  const pairs = edges.split(' ').map((edge) => edge.split('>'))
  const node = (key): GraphNode => ({ key, kind: 'node', title: key, lines: [], target: key, expandable: false })
  const graph = {
    nodes: [...new Set(pairs.flat())].map((key) => ({ ...node(key), ...nodes[key] })),
    edges: pairs.map(([from, to], index) => ({ from, to, label: `e${index}` })),
    omitted: 0,
  }
  return sceneOf(graph, 7, layout)
}

describe('cards', () => {
  test('stay small whatever their text', async () => {
    const long = 'x'.repeat(10_000)
    const { cards } = await scene('a>b', { a: { title: long, lines: [long] }, b: { lines: Array(500).fill(long) } })
    for (const { width, height } of cards.values()) expect(Math.max(width, height)).toBeLessThan(300)
    expect(cards.get('b')!.rows.at(-1)).toBe('… 488 more rows')
  })

  test('do not repeat their title', async () => {
    const { cards } = await scene('ret>b', { ret: { lines: ['ret i32 %x'] }, b: { lines: ['br label %b'] } })
    expect([...cards.values()].map(({ rows }) => rows)).toEqual([['i32 %x'], ['br label %b']])
  })

  test('state an edge to themselves', async () => {
    const { cards, edges } = await scene('a>a a>b')
    expect(cards.get('a')!.rows).toEqual(['↺ itself: e0'])
    expect(edges.map(({ to }) => to)).toEqual(['b'])
  })
})

describe('elements', () => {
  test('have ids of their own, also for parallel edges, and a badge only where a node can grow', async () => {
    const elements = elementsOf(await scene('a>b a>b b>a', { b: { expandable: true } }))
    expect(new Set(elements.map(({ data }) => data.id)).size).toBe(8)
    expect(elements.filter(({ classes }) => classes === 'badge').map(({ data }) => data.key)).toEqual(['b'])
  })

  test('carry an edge’s label at the end that has room for it', async () => {
    const edges = elementsOf(await scene('a>e b>e c>e d>e e>f')).filter(({ group }) => group === 'edges')
    expect(edges.map(({ data }) => data.sourceLabel)).toEqual(['e0', 'e1', 'e2', 'e3', ''])
    expect(edges.map(({ data }) => data.targetLabel)).toEqual(['', '', '', '', 'e4'])
  })
})

describe('the camera', () => {
  const view = { width: 600, height: 400 }
  const chain = () => scene(Array.from({ length: 40 }, (_, index) => `${index}>${index + 1}`).join(' '))

  test('opens on all of a small graph, at full size', async () => {
    const small = await scene('a>b a>c')
    const camera = opening(small, view, small.cards.get('c')!)
    expect(camera).toEqual(fitted(small, view))
    expect(camera.zoom).toBe(1)
  })

  test('opens on the selection of a large graph, readably, and can fit it all', async () => {
    const large = await chain()
    const camera = opening(large, view, large.cards.get('30')!)
    expect(camera.zoom).toBe(ZOOM.readable)
    expect(inView(large, camera, view)[0].node.key).toBe('30')
    expect(inView(large, fitted(large, view), view)).toHaveLength(41)
  })

  test('reveals a card by the shortest move', async () => {
    const large = await chain()
    const camera = revealing({ zoom: 1, pan: { x: 100, y: 0 } }, view, large.cards.get('20')!)
    expect(camera.pan.x).toBe(100)
    expect(Math.max(...inView(large, camera, view).map(({ node }) => Number(node.key)))).toBe(20)
  })

  test('holds a card still while the graph changes around it', async () => {
    const before = (await scene('a>b')).cards.get('b')!
    const after = (await scene('x>a a>b a>c')).cards.get('b')!
    const { pan } = seating(2, after, seatOf({ zoom: 2, pan: { x: 5, y: 7 } }, before))
    expect(after.x * 2 + pan.x).toBeCloseTo(before.x * 2 + 5)
    expect(after.y * 2 + pan.y).toBeCloseTo(before.y * 2 + 7)
  })
})

test('arrow keys follow edges and rows, and pass over what cannot be selected', async () => {
  const graph = await scene('k>d a>b a>c b>d', { k: { target: null } })
  const toward = (key, arrow) => cardToward(graph, graph.cards.get(key)!, arrow)?.node.key
  expect(toward('d', 'ArrowUp')).toBe('b')
  expect(toward('b', 'ArrowDown')).toBe('d')
  expect(toward('b', 'ArrowRight')).toBe('c')
  expect(toward('a', 'ArrowUp')).toBeUndefined()
})
