import { describe, expect, test } from 'vitest'
import { DEFAULT_DIFF_OPTIONS } from '../../../shared/api/changes'
import { listingOf } from '../../../shared/drawing/listing'
import type { Graph } from '../../../shared/model/graph'
import { sessionAfter } from '../../../testing/session'

const MARKS = { added: '+', removed: '-', changed: '~' }
const mark = ({ change }) => MARKS[change] ?? ''
const nodesOf = ({ nodes }: Graph) => nodes.map((node) => mark(node) + node.title)
function edgesOf({ nodes, edges }: Graph) {
  const title = (key) => nodes.find((node) => node.key === key)!.title
  return edges.map((edge) => `${mark(edge)}${title(edge.from)} ${title(edge.to)} ${edge.label}`.trim()).sort()
}

/** Queries on `@f` after the one pass, or with none on the input. */
async function opened(text: string, pass?: string) {
  const session = await sessionAfter(text, pass ? [pass] : [])
  const at = { function: 'f', step: session.timeline({ function: 'f' }).at(-1)!.step, rewrite: null }
  const query = { at, focus: null, expanded: [], changes: true }
  const idOf = (title) => session.useDefGraph(query).nodes.find((node) => node.title === title && node.target)!.target
  return { session, query, idOf }
}

describe('the CFG', () => {
  const FLOW = `declare void @g()
define i32 @f(i32 %x, i1 %c) personality ptr @g {
entry:
  switch i32 %x, label %outer [ i32 1, label %"a, label %b" i32 2, label %"a, label %b" ]
"a, label %b":
  %v = callbr i32 asm "", "=r,!i"() to label %outer [label %done]
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  invoke void @g() to label %outer unwind label %pad
pad:
  %e = landingpad i32 cleanup
  br label %done
done:
  ret i32 0
dead:
  br label %done
}`

  test('labels each branch, and tells the kinds of block and the nest of loops', async () => {
    const { session, query } = await opened(FLOW)
    const graph = session.flowGraph(query)
    expect(edgesOf(graph)).toEqual([
      '%"a, label %b" %done indirect',
      '%"a, label %b" %outer',
      '%dead %done',
      '%entry %"a, label %b" 1, 2',
      '%entry %outer default',
      '%inner %inner T',
      '%inner %latch F',
      '%latch %outer',
      '%latch %pad unwind',
      '%outer %inner',
      '%pad %done',
    ])
    expect(graph.nodes.map(({ kind }) => kind).join()).toBe('entry,block,block,block,block,pad,exit,unreachable')
    const [outer, inner] = graph.groups
    expect([outer.title, inner.title, inner.group]).toEqual(['loop %outer', 'loop %inner', outer.key])
    expect(graph.nodes.filter(({ group }) => group === outer.key).map(({ title }) => title)).toEqual([
      '%outer',
      '%latch',
    ])
  })

  test('gives the dominator tree', async () => {
    const { session, query } = await opened(FLOW)
    expect(edgesOf(session.flowGraph({ ...query, dominators: true })).join()).toBe(
      '%entry %"a, label %b",%entry %done,%entry %outer,%inner %latch,%latch %pad,%outer %inner',
    )
  })

  test('keeps the blocks and edges that the step removed', async () => {
    const text = 'define void @f() {\nentry:\n  br i1 true, label %a, label %b\na:\n  br label %a\nb:\n  ret void\n}'
    const { session, query } = await opened(text, 'simplifycfg')
    expect(nodesOf(session.flowGraph(query))).toEqual(['%entry', '%a', '-%b'])
    expect(edgesOf(session.flowGraph(query))).toEqual(['%a %a', '%entry %a', '-%entry %b F'])
    expect(nodesOf(session.flowGraph({ ...query, changes: false }))).toEqual(['%entry', '%a'])
  })

  test('tells the old number of a removed block from the block that has it now', async () => {
    const text = 'define void @f() {\n  br i1 false, label %1, label %2\n1:\n  ret void\n2:\n  br label %2\n}'
    const { session, query } = await opened(text, 'simplifycfg')
    expect(nodesOf(session.flowGraph(query))).toEqual(['%0', '%1', '-was %1'])
  })

  test('leaves out the loops and the rows of the blocks that it leaves out', async () => {
    const blocks = Array.from({ length: 10_002 }, (_, n) => `b${n}:\n  br i1 %c, label %b${n}, label %b${n + 1}\n`)
    const text = `define void @f(i1 %c) {\n  br label %b0\n${blocks.join('')}b10002:\n  ret void\n}`
    const { session, query } = await opened(text)
    const graph = session.flowGraph(query)
    expect([graph.groups.length, graph.omitted]).toEqual([9999, 4])
    const listing = listingOf(graph, session.diff({ ...query.at, options: DEFAULT_DIFF_OPTIONS }), true, new Map())
    expect(new Set([...listing.blocks.values()].map(({ count }) => count))).toEqual(new Set([1]))
  })
})

describe('the use-def graph', () => {
  test('marks what the step did, and takes a new number for no change', async () => {
    const text = `define i32 @f(i32 %x, i32 %y) {
  %1 = add i32 %x, 0
  %2 = udiv i32 %1, %y
  %3 = sdiv i32 %y, %2
  ret i32 %3
}`
    const { session, query } = await opened(text, 'instsimplify')
    const graph = session.useDefGraph(query)
    expect(nodesOf(graph).sort()).toEqual(['%2', '%x', '%y', '-was %1', 'ret', '~%1'])
    expect(edgesOf(graph).filter((edge) => /^[-+]/.test(edge))).toEqual(['+%x %1 0', '-%x was %1 0', '-was %1 %1 0'])
  })

  test('has no group for a block whose values all moved to another', async () => {
    const text = 'define i32 @f(i32 %x) {\na:\n  br label %b\nb:\n  %y = add i32 %x, 1\n  ret i32 %y\n}'
    const { session, query } = await opened(text, 'simplifycfg')
    expect(session.useDefGraph(query).groups).toHaveLength(1)
  })

  test('shows a call with its callee demangled, and without attributes', async () => {
    const text =
      'declare void @_ZN2ns3outEi(i32)\ndefine void @f() {\n  call void @_ZN2ns3outEi(i32 noundef 1)\n  ret void\n}'
    const { session, query } = await opened(text)
    expect(session.useDefGraph({ ...query, demangles: true }).nodes.at(-1)!.lines).toEqual([
      'call void @ns::out(i32 1)',
    ])
  })

  test('slices all the way, on one side', async () => {
    const steps = Array.from({ length: 50 }, (_, index) => `  %v${index + 1} = udiv i32 %v${index}, %v${index}`)
    const { session, query, idOf } = await opened(`define i32 @f(i32 %v0) {\n${steps.join('\n')}\n  ret i32 %v50\n}`)
    const slice = (side) => nodesOf(session.useDefGraph({ ...query, focus: idOf('%v48'), slice: side }))
    expect(slice('above')).toHaveLength(49)
    expect(slice('below')).toEqual(['%v48', '%v49', '%v50', 'ret'])
  })
})

test('the call graph has callers and callees, and marks a call that was inlined', async () => {
  const { session, query } = await opened(
    `declare void @_ZN2ns3outEi(i32)
define internal void @small() {\n  call void @_ZN2ns3outEi(i32 1)\n  call void @_ZN2ns3outEi(i32 2)\n  ret void\n}
define void @f(ptr %p) noinline {\n  call void @small()\n  call void %p()\n  ret void\n}
define void @main() {\n  call void @f(ptr null)\n  ret void\n}`,
    'inline',
  )
  const graph = session.callGraph({ ...query, demangles: true })
  expect(edgesOf(graph)).toEqual(expect.arrayContaining(['+@f out ×2', '-@f @small', '@main @f']))
  expect(graph.nodes[0]).toMatchObject({ lines: ['4 instructions', '1 indirect call'], opens: 'f' })
  expect(nodesOf(session.callGraph({ ...query, demangles: true, search: 'NS::' }))[0]).toBe('out')
})

test('the type graph has every struct, with sizes and padding, and finds one by name', async () => {
  const structs = Array.from({ length: 300 }, (_, index) => `%s${index} = type { i8, [${index + 1} x i32], i16 }`)
  const { session, query } = await opened(`${structs.join('\n')}\ndefine void @f() {\n  ret void\n}`)
  expect(session.typeGraph(query).nodes).toHaveLength(300)
  expect(session.typeGraph({ ...query, search: 'S299' }).nodes.map(({ lines }) => lines)).toEqual([
    [
      '1208 bytes, align 4',
      '   +0    1B i8',
      '   +1    3B (padding)',
      '   +4 1200B [300 x i32]',
      '+1204    2B i16',
      '+1206    2B (padding)',
    ],
  ])
})

test('the graphs of a fragment say what is not defined', async () => {
  const text = 'define void @f(ptr %p) {\n  %v = load %struct.T, ptr %p, !tbaa !12\n  ret void\n}'
  const session = await sessionAfter(text)
  const query = { at: { function: 'f', step: 0, rewrite: null }, focus: null, expanded: [] }
  expect(session.typeGraph(query).nodes).toMatchObject([{ title: '%struct.T', lines: ['not defined here'] }])
  expect(session.metadataGraph(query).nodes).toMatchObject([{ title: '!12', lines: ['not defined here'] }])
})
