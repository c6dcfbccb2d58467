import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { ExpressionTree } from '../../shared/model/timeline'
import { ladderOf, linesOf } from './ladder'

/** From prefix form, where `~` takes one operand, `+` and `*` two, and `?` three. */
function treeOf(prefix: string): ExpressionTree {
  const open: number[] = []
  return [...prefix].map((text, index) => {
    const parent = open.pop() ?? null
    const arity = { '~': 1, '+': 2, '*': 2, '?': 3 }[text] ?? 0
    open.push(...Array(arity).fill(index))
    return { value: { id: 0, text }, opcode: arity ? text : null, rank: 0, parent }
  })
}

const drawn = (prefix: string) =>
  ladderOf(treeOf(prefix)).map(({ column, nodes, rails }) => {
    const indent = Array.from({ length: column }, (_, at) => (rails.includes(at) ? '|' : ' '))
    return [...indent, ...nodes.map((node) => prefix[node])].join('')
  })

test('a chain runs down one column, whichever way it leans', () => {
  expect(drawn('+++abcd')).toEqual(['+d', '+c', '+b', 'a'])
  expect(drawn('+a+b+cd')).toEqual(['+a', '+b', '+d', 'c'])
})

test('a smaller operand branches off, and the line to the larger passes it', () => {
  expect(drawn('+*xy++abc')).toEqual(['+*y', '|x', '+c', '+b', 'a'])
  expect(drawn('?a~bc')).toEqual(['?a', '|c', '~', 'b'])
})

test('lines join a row to its operator and to its operands', () => {
  const tree = treeOf('+*xy++abc')
  const [first, second] = ladderOf(tree).map((rung) => linesOf(rung, tree, 0))
  expect(first).toBe('M0 .5H2M0 .5V1M1 .5V1')
  expect(second).toBe('M0 0V1M1 0V.5M1 .5H1')
})

test('a sum of 10,000 terms takes two columns', () => {
  const rows = drawn('+'.repeat(9999) + 'x'.repeat(10_000))
  expect(rows).toEqual([...Array(9999).fill('+x'), 'x'])
})

test('any tree has each node drawn once, in few columns', () => {
  const check = (splits: number[]) => {
    const symbols = ['x']
    for (const split of splits) {
      const terms = [...symbols.keys()].filter((at) => symbols[at] === 'x')
      symbols.splice(terms[split % terms.length], 1, '+', 'x', 'x')
    }
    const rungs = ladderOf(treeOf(symbols.join('')))
    expect(rungs.flatMap(({ nodes }) => nodes).sort((a, b) => a - b)).toEqual([...symbols.keys()])
    for (const { column, nodes } of rungs)
      expect(column + nodes.length).toBeLessThanOrEqual(Math.log2(splits.length + 1) + 1)
  }
  return fc.assert(fc.property(fc.array(fc.nat(), { size: 'medium' }), check), { seed: 1 })
})
