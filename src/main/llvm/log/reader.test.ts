import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { compile } from '../../../testing/llvm'
import { LOOPS_IN_C, passLog } from '../../../testing/logs'
import { sameButForNumbers } from './function-text'
import { parseHeader } from './header'
import { LogReader } from './reader'
import { unitOf } from './unit'

function read(log: Buffer, sizes: number[]) {
  const entries = []
  let noise = ''
  const reader = new LogReader({
    entry: (header, dump) =>
      entries.push([header, dump?.kind === 'loop' ? dump.text : dump?.pieces.map((p) => `${p.text}`)]),
    broken: (header) => entries.push([header, 'broken']),
    noise: (lines) => (noise += lines),
  })
  for (let at = 0, turn = 0; at < log.length; turn++) reader.push(log.subarray(at, (at += sizes[turn % sizes.length])))
  reader.end()
  return { entries, noise }
}

test('how a stream is cut into chunks makes no difference, and all that is no dump is noise', async () => {
  const flags = ['-print-changed', '-print-pass-numbers']
  const { log } = passLog(compile(LOOPS_IN_C), flags, { passes: 'function(mem2reg,loop(loop-rotate)),globalopt' })
  const bytes = Buffer.from(`${log}the end`)
  const whole = read(bytes, [bytes.length])
  expect(whole.entries.length).toBe(log.match(/^\*\*\* IR/gm).length)
  expect(whole.entries.flat()).not.toContain('broken')
  expect(whole.noise).toBe(`${log.match(/^ Running pass.*\n/gm).join('')}the end`)
  const sizes = fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1 })
  await fc.assert(
    fc.property(sizes, (some) => void expect(read(bytes, some)).toEqual(whole)),
    { seed: 1, numRuns: 30 },
  )
})

test.each([
  ['Dump After A<B, C<D>> on (f, g)', 'after', 'A<B, C<D>>', 'component', ['f', 'g']],
  ['Dump Before 12-GVNPass on f', 'before', 'GVNPass', 'function', ['f']],
  ['Dump After (anonymous namespace)::P on (f)', 'after', '(anonymous namespace)::P', 'component', ['f']],
  [
    'Dump After Work hard on things (work) on f omitted because no change',
    'unchanged',
    'Work hard on things (work)',
    'function',
    ['f'],
  ],
  ['Dump After P on loop %a in function f (invalidated)', 'invalidated', 'P', 'loop', ['f']],
  ['Dump After P on Parallel Loop at depth 2 containing: %2<header> filtered out', 'filtered', 'P', 'loop', []],
  ['Pass PassManager<Loop> invalidated', 'manager', 'PassManager<Loop>', 'module', []],
  ['Pass FunctionToLoopPassAdaptor on [module] ignored', 'manager', 'FunctionToLoopPassAdaptor', 'module', []],
])('%s', (text, event, pass, scope, functions) => {
  const header = parseHeader(`*** IR ${text} ***`)
  expect({ ...header, ...unitOf(header.unit, null) }).toMatchObject({ event, pass, scope, functions })
})

test.each([
  ['call @f() #1, !a !5, !b !5', 'call @f() #12, !a !100, !b !100', true],
  ['!a !5, !b !5', '!a !5, !b !6', false],
  ['!a !5, !b !6', '!a !7, !b !7', false],
  ['#1 !1', '#2 !3', true],
  ['asm "mov #1"', 'asm "mov #2"', false],
  ['b:  ; preds = %a, %c\n', 'b:  ; preds = %c, %a\n', true],
  ['; Function Attrs: a\n', '; Function Attrs: b\n', false],
  ['i32 1', 'i32 12', false],
])('%j and %j', (a, b, same) => {
  for (const start of ['\n', '\n  same'.repeat(500) + '\n']) {
    expect(sameButForNumbers(Buffer.from(start + a), Buffer.from(start + b), true)).toBe(same)
  }
})
