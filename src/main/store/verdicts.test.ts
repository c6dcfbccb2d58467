import { expect, onTestFinished, test } from 'vitest'
import { Database } from './database'
import { MIGRATIONS } from './schema'
import { StepReader } from './step-reader'
import { VerdictTable } from './verdicts'

const details = { reason: 'why', counterexample: null, inputs: 3, bound: null, sourceUb: null }

function table() {
  const database = new Database(':memory:', 'r.irdb')
  for (const migration of MIGRATIONS) database.execute(migration)
  onTestFinished(() => database.close())
  database.run("INSERT INTO steps VALUES (1, 1, NULL, NULL, 'pass', 0, NULL, NULL, 1, 1, 0, NULL, NULL)")
  return { database, verdicts: new VerdictTable(database) }
}

test("a function's own verdict comes before that of the whole step, and one without a step is none", () => {
  const { verdicts } = table()
  verdicts.put({ ...details, step: 1, function: null, verdict: 'unknown' })
  verdicts.put({ ...details, step: 1, function: null, verdict: 'tested' })
  verdicts.put({ ...details, step: 1, function: 'f', verdict: 'proved' })
  verdicts.put({ ...details, step: 2, function: null, verdict: 'refuted' })
  expect(verdicts.all().map(({ verdict }) => verdict)).toEqual(['tested', 'proved'])
  expect(verdicts.get(1, 'f')).toEqual({ ...details, step: 1, function: 'f', verdict: 'proved' })
  expect(verdicts.get(1, 'g')).toMatchObject({ function: null, verdict: 'tested' })
})

test('a verdict does not outdate what was read of the steps', () => {
  const { database, verdicts } = table()
  const read = new StepReader(database)
  const before = read.revision()
  verdicts.put({ ...details, step: 1, function: null, verdict: 'tested' })
  expect(read.revision()).toBe(before)
})

test.each([
  ['<b>', JSON.stringify(details)],
  ['proved', '{'],
  ['proved', 'null'],
  ['proved', JSON.stringify({ ...details, reason: {} })],
  ['refuted', JSON.stringify({ ...details, counterexample: { args: 1 } })],
])('the row %s %s is damage', (verdict, json) => {
  const { database, verdicts } = table()
  database.run("INSERT INTO verdicts VALUES (1, '', ?, ?)", verdict, json)
  expect(() => verdicts.all()).toThrow('the recording is damaged (the verdict on step 1 cannot be read)')
})
