import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../testing/ir'
import { CallGraph } from './call-graph'

function graphOf(calls: number[][]) {
  const functions = calls.map(
    (callees, n) =>
      `define void @f${n}() {\n${callees.map((callee) => `call void @f${callee}()\n`).join('')}ret void\n}\n`,
  )
  const module = parse(functions.join(''))
  return { graph: new CallGraph(module), globals: module.definitions() }
}

test('orders callees first, and knows the cycles', () => {
  const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 })
  const holds = (calls: number[][]) => {
    const { graph, globals } = graphOf(calls)
    const reaches = (from: number, to: number) => {
      const reached = new Set(calls[from])
      for (const each of reached) for (const callee of calls[each]) reached.add(callee)
      return reached.has(to)
    }
    const place = (n: number) => graph.calleesFirst.indexOf(globals[n])
    expect(calls.map((_, n) => place(n)).sort()).toEqual([...calls.keys()])
    for (const [n, callees] of calls.entries()) {
      expect(graph.isRecursive(globals[n])).toBe(reaches(n, n))
      for (const callee of callees) expect(place(callee) < place(n) || reaches(callee, n)).toBe(true)
    }
  }
  return fc.assert(fc.property(graphs, holds), { seed: 1, numRuns: 200 })
})

test('follows a chain of 30,000 calls', () => {
  const { graph, globals } = graphOf(Array.from({ length: 30_000 }, (_, n) => (n < 29_999 ? [n + 1] : [])))
  expect(graph.calleesFirst.every((global, n) => global === globals[29_999 - n])).toBe(true)
})
