import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { unitOf } from '../log/unit'
import { TraceReader } from './reader'

const unitsIn = (lines: string[]) => unitsOf(lines.map((line) => `Running pass: ${line}\n`).join(''))

function unitsOf(trace: string) {
  const units: unknown[] = []
  const reader = new TraceReader(
    { segment: () => {}, message: () => {}, step: ({ unit }) => units.push(unitOf(unit, null)) },
    null,
    false,
  )
  reader.push(Buffer.from(trace))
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

test.each([[[]], [['-print-after-all']]])(
  "with rustc's flags and %j, LLVM 16 has the units that LLVM 19 names",
  (more) => {
    const input = ['sum', 'other'].map(
      (name) => `define void @${name}(ptr %p) {
entry:
  br label %sum
sum:
  %c = load volatile i1, ptr %p
  br i1 %c, label %sum, label %out
out:
  ret void
}
`,
    )
    const passes = '-passes=sroa,loop-mssa(licm,loop-rotate),loop(loop-deletion),dce'
    const flags = [passes, '-disable-output', '-print-changed', '-filter-passes=none', ...more]
    const [old, now] = ['opt-16', 'opt-19'].map((opt) =>
      unitsOf(spawnSync(opt, flags, { input: input.join(''), encoding: 'utf8' }).stderr),
    )
    expect(old).toEqual(now)
    expect(old).toContainEqual({ scope: 'loop', functions: ['other'], label: '%sum' })
  },
)
