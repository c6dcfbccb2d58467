import { describe, expect, test } from 'vitest'
import { strokeOf, STROKES } from '../../shared/drawing/looks'
import { layout } from '../../shared/layout/layout'
import type { Graph, GraphNode } from '../../shared/model/graph'
import { cardToward, DIRECTIONS, fitted, inView, opening, revealing, seating, seatOf, viewOf, ZOOM } from './camera'
import { badgesOf, rowBox, rowsOf, textOf } from '../../shared/drawing/cards'
import { castIn, hitAt } from './culling'
import { dotOf, svgOf } from './exporting'
import { foldedAtFirst } from '../../shared/drawing/fold'
import { sceneOf } from '../../shared/drawing/scene'

/** `edges` is such as `a>b b>c`. */
function graphOf(edges: string, nodes: Record<string, Partial<GraphNode>> = {}, groups: Graph['groups'] = []): Graph {
  const pairs = edges.split(' ').map((edge) => edge.split('>'))
  const node = (key): GraphNode => ({ key, kind: 'node', title: key, target: key, ...nodes[key] })
  const links = pairs.map(([from, to], index) => ({ from, to, label: `e${index}` }))
  return { nodes: [...new Set(pairs.flat())].map(node), edges: links, groups, omitted: 0 }
}

function drawn(graph: Graph, folded: string[] = [], opened: string[] = []) {
  return sceneOf({ graph, ports: 'source', wraps: false, noun: 'block', characterWidth: 7, folded, opened }, layout)
}

const scene = (edges: string, nodes = {}) => drawn(graphOf(edges, nodes))
const spaced = (count, piece) => Array.from({ length: count }, (_, index) => piece(index)).join(' ')
const chain = (count = 40) => spaced(count, (index) => `${index}>${index + 1}`)

const NESTED = graphOf(
  'entry>head head>inner inner>inner inner>latch latch>head head>exit latch>exit',
  { head: { group: 'outer' }, latch: { group: 'outer' }, inner: { group: 'within', change: 'added' } },
  [
    { key: 'outer', title: 'loop head' },
    { key: 'within', title: 'loop inner', group: 'outer' },
  ],
)

describe('cards', () => {
  test('stay small whatever their text, until they are opened', async () => {
    const long = 'x'.repeat(10_000)
    const graph = graphOf('a>b', { a: { title: long, lines: [long] }, b: { lines: Array(500).fill(long) } })
    const { cards } = await drawn(graph)
    for (const { width, height } of cards.values()) expect(Math.max(width, height)).toBeLessThan(360)
    expect(textOf(rowsOf(cards.get('b')!).at(-1)!)).toBe('… 486 more rows')
    expect((await drawn(graph, [], ['b'])).cards.get('b')!.rows.count).toBe(500)
  })

  test('do not repeat their title', async () => {
    const { cards } = await scene('ret>b', { ret: { lines: ['ret i32 %x'] }, b: { lines: ['br label %b'] } })
    expect([...cards.values()].flatMap(rowsOf).map(textOf)).toEqual(['i32 %x', 'br label %b'])
  })
})

test('a label is at the start of its edge, or at the end of one of many', async () => {
  const few = await scene('a>b a>c')
  expect(few.labels.map(({ y }) => y - few.edges[0].points[0].y)).toEqual([10, 10])
  const many = await scene(spaced(9, (index) => `a>${index}`))
  expect(many.labels.map(({ x }) => x - 5)).toEqual(many.edges.map(({ points }) => points.at(-1)!.x))
})

describe('folding', () => {
  test('makes a loop one node, with the edges and the changes of all that it holds', async () => {
    const folded = await drawn(NESTED, ['outer', 'within'])
    expect(folded.edges.map(({ from, to }) => `${from}>${to}`)).toEqual(['entry>outer', 'outer>exit'])
    expect(folded.cardOf('inner')!.node).toMatchObject({ key: 'outer', lines: ['3 blocks'], change: 'changed' })
    expect([...(await drawn(NESTED, ['within'])).groups.keys()]).toEqual(['outer'])
  })

  test('is how a large graph opens, but for a loop that is most of it', () => {
    const large = graphOf(chain(1200), {}, NESTED.groups)
    large.nodes.forEach((node, index) => (node.group = index < 10 ? 'within' : 'outer'))
    expect(foldedAtFirst(large)).toEqual(['within'])
    expect(foldedAtFirst(NESTED)).toEqual([])
  })
})

describe('culling', () => {
  test('keeps one of the edges that run together through a region', async () => {
    const ladder = await scene(`${chain()} ${spaced(30, (index) => `${index}>end`)} 40>end`)
    const { cards, edges } = castIn(ladder, { ...ladder.cards.get('35')!, x: 0, width: ladder.width })
    expect(cards.map(({ node }) => node.key)).toEqual(['35'])
    expect(edges.filter(({ to }) => to === 'end')).toHaveLength(1)
  })

  test('finds the row, the badge or the heading under the pointer', async () => {
    const nodes = NESTED.nodes.map((node) => ({ ...node, lines: ['one', 'two'], hidden: { above: 0, below: 7 } }))
    const nested = await drawn({ ...NESTED, nodes })
    const all = { x: 0, y: 0, width: nested.width, height: nested.height }
    const hit = ({ x, y }) => hitAt(castIn(nested, all), { x: x + 3, y: y + 3 }, all, true)
    const card = nested.cards.get('latch')!
    expect(hit(rowBox(card, 1))).toMatchObject({ card, row: { runs: [{ text: 'two' }] } })
    expect(hit(badgesOf(card)[0])).toEqual({ card, badge: 'below' })
    expect(hit(nested.groups.get('within')!)).toMatchObject({ group: { key: 'within' } })
    expect(hit({ x: -50, y: -50 })).toBeNull()
  })
})

describe('the camera', () => {
  const size = { width: 600, height: 400 }

  test('opens on all of a small graph, at full size', async () => {
    const small = await scene('a>b a>c')
    const camera = opening(small, size, small.cards.get('c')!)
    expect(camera).toEqual(fitted(small, size))
    expect(camera.zoom).toBe(1)
  })

  test('opens on the selection of a large graph, readably, and can fit it all', async () => {
    const large = await scene(chain())
    const camera = opening(large, size, large.cards.get('30')!)
    expect(camera.zoom).toBe(ZOOM.readable)
    expect(inView(large, viewOf(camera, size))[0].node.key).toBe('30')
    expect(inView(large, viewOf(fitted(large, size), size))).toHaveLength(41)
  })

  test('reveals a card by the shortest move', async () => {
    const large = await scene(chain())
    const camera = revealing({ zoom: 1, pan: { x: 100, y: 0 } }, size, large.cards.get('20')!)
    expect(camera.pan.x).toBe(100)
    expect(Math.max(...inView(large, viewOf(camera, size)).map(({ node }) => Number(node.key)))).toBe(20)
  })

  test('holds a card still while the graph changes around it', async () => {
    const before = (await scene('a>b')).cards.get('b')!
    const after = (await scene('x>a a>c a>b')).cards.get('b')!
    const { pan } = seating(2, after, seatOf({ zoom: 2, pan: { x: 5, y: 7 } }, before))
    expect(after.x * 2 + pan.x).toBeCloseTo(before.x * 2 + 5)
    expect(after.y * 2 + pan.y).toBeCloseTo(before.y * 2 + 7)
  })
})

test('arrow keys follow edges and rows, and pass over what cannot be selected', async () => {
  const graph = await scene('a>b a>c b>d k>d', { k: { target: null } })
  const toward = (key, arrow) => cardToward(graph, graph.cards.get(key)!, DIRECTIONS[arrow]!)?.node.key
  expect(toward('d', 'ArrowUp')).toBe('b')
  expect(toward('b', 'ArrowDown')).toBe('d')
  expect(toward('b', 'ArrowRight')).toBe('c')
  expect(toward('a', 'ArrowUp')).toBeUndefined()
})

test('markup in a name stays text in an export', async () => {
  const marked = await scene('a>b', { a: { title: '</text>"\\N&\u0001' } })
  const svg = await svgOf(marked, { colour: () => '#000', font: '"Mono"', characterWidth: 7 })
  expect(svg).toContain('>□ &#60;/text&#62;&#34;\\N&#38;\uFFFD</tspan>')
  expect(await dotOf(marked, 'g')).toContain('label="□ </text>\\"\\\\N&amp;\uFFFD\\l"')
})

test('an added edge that closes a cycle keeps its dash, and has its mark in DOT', async () => {
  const graph = graphOf('a>b b>a')
  const added = await drawn({ ...graph, edges: graph.edges.map((edge) => ({ ...edge, change: 'added' })) })
  expect(added.edges.map(strokeOf)).toEqual([STROKES.added, { ...STROKES.added, dash: STROKES.back.dash }])
  expect(await dotOf(added, 'g')).toContain('n0 -> n1 [label="+ e0"]\nn1 -> n0 [label="+ e1" style=dashed]')
})

test('DOT has no string too long for Graphviz', async () => {
  const long = 'x'.repeat(20_000)
  const graph = graphOf('a>b', { a: { title: long, group: 'g' } }, [{ key: 'g', title: long }])
  graph.edges[0].label = long
  expect((await dotOf(await drawn(graph), 'g')).length).toBeLessThan(1000)
})

test('DOT nests its clusters', async () => {
  const dot = await dotOf(await drawn(NESTED), 'g')
  expect(dot).toMatch(/label="loop head"[^}]*latch[^}]*label="loop inner"[^}]*inner[^}]*}\n}/)
  expect(dot.match(/ -> /g)).toHaveLength(7)
})
