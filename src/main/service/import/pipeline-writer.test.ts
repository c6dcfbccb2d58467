import { expect, test } from 'vitest'
import { emptyRecording, textAt } from '../../../testing/logs'
import { splitDump } from '../../llvm/log/split'
import { unitOf } from '../../llvm/log/unit'
import { History } from '../history/history'
import { StepQueries } from '../history/step-queries'
import { PipelineWriter } from './pipeline-writer'

const definition = (name: string, value: number) => `\ndefine i32 @${name}() {\n  ret i32 ${value}\n}\n`
const dumpOf = (name: string, value: number) => splitDump(Buffer.from(definition(name, value)), false).dump
const STEPS = [
  ['Opt', '[module]'],
  ['Inline', '(f, g)'],
  ['A', 'f'],
  ['B', 'loop %x in function f'],
  ['C', 'loop %x in function f'],
  ['A', 'g'],
  ['D', 'g'],
  ['Opt', '[module]'],
  ['A', 'f'],
]

function outline() {
  const { read, write } = emptyRecording()
  const writer = new PipelineWriter(write)
  writer.startRun({ module: 'm', tool: 'opt', outline: true })
  writer.input(Buffer.from(`; ModuleID = 'm'\n${definition('f', 0)}${definition('g', 0)}`))
  for (const [pass, unit] of STEPS) writer.addStep({ pass, unit: unitOf(unit, null) })
  writer.finish()
  const history = new History(read)
  const fetch = (name: string, values: Record<number, number>, until?: number) => {
    const later = new PipelineWriter(write, read)
    for (const [step, value] of Object.entries(values)) later.after(Number(step), dumpOf(name, value))
    later.markKnown([name], until)
    later.finish()
  }
  return { history, fetch, write, writer, queries: new StepQueries(history) }
}

const changesOf = (history, name) =>
  history
    .timeline(name)
    .map(({ step, changed }) => `${step} ${changed}`)
    .join(', ')

test('an outline knows a function only as far as it was fetched', () => {
  const { history, fetch } = outline()
  expect(changesOf(history, 'g')).toBe('0 false, 1 null, 2 null, 6 null, 7 null, 8 null')
  expect(textAt(history, 'g', 1)).toBe("; 'g' is known only up to step 0")

  fetch('g', { 1: 0, 2: 1 }, 2)
  expect(changesOf(history, 'g')).toBe('0 false, 1 false, 2 true, 6 null, 7 null, 8 null')
  fetch('g', { 1: 0, 2: 1, 6: 1, 7: 2, 8: 2 })
  expect(changesOf(history, 'g')).toBe('0 false, 1 false, 2 true, 6 false, 7 true, 8 false')
  expect([1, 6, 8].map((step) => /ret i32 (\d)/.exec(textAt(history, 'g', step))[1])).toEqual(['0', '1', '2'])

  expect(history.wholeRun.rows().map(({ changed }) => changed)).toEqual([
    false,
    null,
    true,
    null,
    null,
    null,
    false,
    true,
    null,
    null,
  ])
  expect(history.functionRows(['f', 'g']).map(({ complete }) => complete)).toEqual([false, true])
  expect(history.read.states(history.part('f')).length).toBe(1)
})

const ALL = { function: null, passFilter: '', functionFilter: '', fold: false, toggled: [] }
const drawn = (queries, query) =>
  queries.page({ ...ALL, ...query }, 0, 100).rows.map((row) => {
    const text =
      row.kind === 'step' ? `${row.step.step} ${row.step.pass}` : `${row.scope ?? 'fold'} ${row.first}-${row.last}`
    return '.'.repeat(row.depth) + text
  })

test('steps nest by what they ran on, and open down to the one that is asked for', () => {
  const { queries } = outline()
  expect(drawn(queries, {})).toEqual(['0 input', '1 Opt', 'component 2-7', '8 Opt', '9 A'])
  const { toggled, index } = queries.reveal(ALL, 5)
  const rows = drawn(queries, { toggled })
  expect(rows.slice(2, -2)).toEqual([
    'component 2-7',
    '.2 Inline',
    '.function 3-5',
    '..3 A',
    '..loop 4-5',
    '...4 B',
    '...5 C',
    '.function 6-7',
  ])
  expect(rows[index]).toBe('...5 C')
  expect(queries.page({ ...ALL, toggled }, index, 1)).toMatchObject({ total: 12, rows: [{ function: 'f' }] })
})

test('filters choose steps, and a remark keeps its step out of a fold', () => {
  const { queries, fetch, write, writer, history } = outline()
  expect(drawn(queries, { passFilter: 'a' })).toEqual(['function 3-9', '.3 A', '.6 A', '.9 A'])
  expect(drawn(queries, { functionFilter: 'G' })).toEqual([
    'component 2-7',
    '.2 Inline',
    '.function 6-7',
    '..6 A',
    '..7 D',
  ])
  fetch('g', { 1: 0, 2: 0, 6: 0, 7: 0, 8: 1 })
  const ofG = { function: 'g', fold: true }
  expect(drawn(queries, ofG)).toEqual(['0 input', 'fold 1-7', '8 Opt'])
  expect(queries.next({ ...ALL, ...ofG }, 0, true, true)).toEqual({ step: 8, function: 'g' })

  const remark = { function: 'g', kind: 'missed', origin: 'x', message: 'Too Big', file: null, line: 0, column: 0 }
  writer.remark(9, { ...remark, function: 'f' })
  const later = new PipelineWriter(write, history.read)
  later.remark(2, remark)
  expect(drawn(queries, ofG)).toEqual(['0 input', '1 Opt', 'component 2-7', '.2 Inline', '.fold 6-7', '8 Opt'])
  const page = { offset: 0, limit: 9 }
  expect(queries.remarks(null, null, 'MISSED inline big', page).rows).toEqual([{ ...remark, step: 2, pass: 'Inline' }])
  expect(queries.remarks('f', null, '', page).total).toBe(1)
})
