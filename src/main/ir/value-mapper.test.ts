import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, print } from '../../testing/ir'
import { tool } from '../../testing/llvm'
import { NodeState } from './metadata'
import type { Module } from './module'
import { liveNodes, NodeEditor } from './node-editor'
import { TypeMapper } from './type-mapper'
import { uniquedNode } from './uniquing'
import { NULL_METADATA, Tag, tagged } from './value'
import { ValueMapper, type MapperOptions } from './value-mapper'

const GLOBALS = '@a = global i8 0\n@b = global i8 0\n@c = global i8 0\n'
const global = (module: Module, name: string) => module.findGlobal(name)!

function mapping(text: string, options?: MapperOptions) {
  const module = parse(GLOBALS + text)
  const mapper = new ValueMapper(module, options)
  mapper.set(global(module, 'a').value, global(module, 'b').value)
  return { module, mapper, metadata: module.metadata, node: (number: number) => module.metadata.find(number) }
}

test('rebuilds a constant whose last operand alone changes, each operand in its place', () => {
  const { module, mapper } = mapping(`
    @old = global { i32, ptr, ptr } { i32 7, ptr @c, ptr getelementptr inbounds (i8, ptr @a, i64 1) }
    @new = global { i32, ptr, ptr } { i32 7, ptr @c, ptr getelementptr inbounds (i8, ptr @b, i64 1) }`)
  const [before, after] = ['old', 'new'].map((name) => global(module, name).initializer)
  expect([mapper.value(before), mapper.value(after)]).toEqual([after, after])
})

test('gives nothing for a local without an entry', () => {
  const { mapper } = mapping('')
  mapper.set(1, 2)
  expect([mapper.value(1), mapper.value(3)]).toEqual([2, 0])
})

test('keeps a node that does not change, and finds one that exists', () => {
  const { mapper, node } = mapping('!0 = !{ptr @a}\n!1 = !{ptr @b}\n!2 = !{!0, !"s"}\n!3 = !{!1, !"s"}')
  expect([0, 1, 2, 3].map((number) => mapper.value(node(number)))).toEqual([1, 1, 3, 3].map(node))
})

test('leaves nodes alone under "no module-level changes"', () => {
  const { mapper, node } = mapping('!0 = !{ptr @a}', { noModuleLevelChanges: true })
  expect(mapper.value(node(0))).toBe(node(0))
})

test('copies a distinct node only on request', () => {
  const text = '!0 = distinct !{!0, ptr @a}'
  const kept = mapping(text)
  expect(kept.mapper.value(kept.node(0))).toBe(kept.node(0))
  const { module, mapper, node } = mapping(text, { copiesDistinct: () => true })
  mapper.value(node(0))
  expect(print(module)).toContain('!0 = distinct !{!0, ptr @a}\n!1 = distinct !{!1, ptr @b}\n')
})

test('maps a cycle of uniqued nodes through a temporary node, which it deletes', () => {
  const { module, mapper, metadata, node } = mapping('!0 = !{!1, ptr @a}\n!1 = !{!0}\n!2 = !{!3}\n!3 = !{!2, ptr @c}')
  const mapped = mapper.value(node(0))
  expect(metadata.operands(mapped)).toEqual([mapper.value(node(1)), global(module, 'b').value])
  expect(metadata.operands(mapper.value(node(1)))).toEqual([mapped])
  expect(liveNodes(metadata).map((each) => metadata.state(each))).toEqual(Array(6).fill(NodeState.Uniqued))
  expect(mapper.value(node(2))).toBe(node(2))
})

test('drops a local from a node, which becomes distinct', () => {
  const { module, mapper, metadata, node } = mapping('!0 = !{ptr @c}')
  mapper.set(global(module, 'c').value, 1)
  const mapped = mapper.value(node(0))
  expect([metadata.isDistinct(mapped), metadata.operands(mapped)]).toEqual([true, [NULL_METADATA]])
})

test.each(['', 'distinct '])('maps a chain of 50,000 %snodes', (distinct) => {
  const links = Array.from({ length: 50_000 }, (_, n) => `!${n} = ${distinct}!{!${n + 1}}\n`).join('')
  const { module, mapper, metadata, node } = mapping(`${links}!50000 = !{ptr @a}`, { copiesDistinct: () => true })
  let end = mapper.value(node(0))
  for (let n = 0; n <= 50_000; n++) end = metadata.operand(end, 0)
  expect(end).toBe(global(module, 'b').value)
})

test('moves a blockaddress with its function', () => {
  const code = (name: string) => `define void @${name}() {\n br label %x\nx:\n ret void\n}\n`
  const module = parse(`
    @old = global ptr blockaddress(@f, %x)
    @new = global ptr blockaddress(@g, %x)
    ${code('f')}${code('g')}`)
  const mapper = new ValueMapper(module)
  mapper.set(global(module, 'f').value, global(module, 'g').value)
  expect(mapper.value(global(module, 'old').initializer)).toBe(global(module, 'new').initializer)
})

test('copies inline assembly only where its type is remapped', () => {
  const module = parse(`%A = type { i8 }\n%B = type { i8 }
    define void @f(%A %a, %B %b) {
      call void asm "", "r"(%A %a)
      call void asm "", "r"(%B %b)
      ret void
    }`)
  const { body } = global(module, 'f')
  const [a, b] = body.instructions().map((call) => body.callee(call))
  const mapper = new ValueMapper(module, { types: new TypeMapper(module, new Map([[body.type(1), body.type(2)]])) })
  expect(a).not.toBe(b)
  expect([mapper.value(a), mapper.value(b)]).toEqual([b, b])
})

test('uniques by kind and operands, and never to a distinct node', () => {
  const { metadata, node } = mapping('!0 = distinct !{}\n!1 = !{!0}')
  const empty = uniquedNode(metadata, 'Tuple', [])
  expect(new Set([node(0), empty, uniquedNode(metadata, 'DIExpression', [])]).size).toBe(3)
  expect(uniquedNode(metadata, 'Tuple', [node(0)])).toBe(node(1))
  const many = () => Array.from({ length: 5000 }, (_, n) => uniquedNode(metadata, 'Tuple', [tagged(Tag.Number, n)]))
  expect(many()).toEqual(many())
  expect(metadata.size).toBe(5004)
})

test('replacing a node with itself does nothing', () => {
  const { module, metadata, node } = mapping('!0 = !{}\n!1 = !{!0}')
  const before = print(module)
  new NodeEditor(metadata, null).replace(node(0), node(0))
  expect(print(module)).toBe(before)
})

test('maps random graphs to what LLVM makes of the same text with the global renamed', async () => {
  const operands = (below: number) =>
    fc.array(fc.constantFrom('ptr @a', 'ptr @b', 'null', ...Array.from({ length: below }, (_, n) => `!${n}`)), {
      maxLength: 2,
    })
  const graphs = fc.tuple(...Array.from({ length: 30 }, (_, n) => operands(n)))
  for (const graph of await fc.sample(graphs, { seed: 3, numRuns: 8 })) {
    const nodes = graph.map((each, n) => `!${n} = !{${each}}\n`).join('')
    const text = `!all = !{${graph.map((_, n) => `!${n}`)}}\n${nodes}`
    const { module, mapper, metadata } = mapping(text)
    for (const named of metadata.named.values()) named.nodes = named.nodes.map((node) => mapper.value(node))
    expect(tool('opt-22', ['-S'], print(module))).toBe(tool('opt-22', ['-S'], GLOBALS + text.replaceAll('@a', '@b')))
  }
})
