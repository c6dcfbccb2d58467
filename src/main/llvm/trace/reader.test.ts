import { expect, test } from 'vitest'
import { unitOf } from '../log/unit'
import { TraceReader } from './reader'

function unitsIn(lines: string[]) {
  const units: unknown[] = []
  const reader = new TraceReader(
    { segment: () => {}, message: () => {}, step: ({ unit }) => units.push(unitOf(unit, null)) },
    null,
    false,
  )
  reader.push(Buffer.from(lines.map((line) => `Running pass: ${line}\n`).join('')))
  reader.end(false)
  return units
}

const onFunction = (name: string) => ({ scope: 'function', functions: [name], label: null })

test('a loop that LLVM 16 names by its header alone belongs to its function', () => {
  expect(
    unitsIn([
      'LCSSAPass on sum (20 instructions)',
      'LICMPass on <unnamed loop>',
      'LICMPass on for.body',
      'SROAPass on main (1 instruction)',
    ]),
  ).toEqual([
    onFunction('sum'),
    { scope: 'loop', functions: ['sum'], label: '%<unnamed loop>' },
    { scope: 'loop', functions: ['sum'], label: '%for.body' },
    onFunction('main'),
  ])
})

test('a bare name is a function in LLVM 14, which tells no sizes', () => {
  expect(unitsIn(['LCSSAPass on sum', 'SROAPass on main'])).toEqual([onFunction('sum'), onFunction('main')])
})
