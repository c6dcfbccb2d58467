import Sqlite from 'better-sqlite3'
import * as fc from 'fast-check'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { describe, expect, test, vi } from 'vitest'
import { copyOf, forged, sql } from '../../testing/recordings'
import { fileWith, scratchFolder, sessionAfter, sessionOn } from '../../testing/session'
import { touches } from './blame/life'
import { searchTimeline } from './blame/search'
import { diffAt } from './diff/steps'
import { textAfter } from './history/step-text'
import { listSteps } from './history/step-summaries'
import { recordCommandToFile } from './record/to-file'
import { readRecording } from './saved'
import { finish } from './work'

const RUNS = 50
const TEXT = `@g = global i32 0
define internal i32 @twice(i32 %a) {
  %r = mul i32 %a, 2
  ret i32 %r
}
define i32 @f(i32 %x, i32 %y) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %v = load i32, ptr %slot
  %a = add i32 %v, 1
  %b = add i32 %a, %y
  %c = add i32 %b, 2
  %t = call i32 @twice(i32 %c)
  ret i32 %t
}
`

async function builtIn() {
  const session = await sessionAfter(TEXT, ['mem2reg', 'reassociate', 'inline', 'instcombine-mul'])
  session.addNote({ at: { function: 'f', step: 0, rewrite: null }, local: 1, text: 'why?' })
  const path = join(scratchFolder(), 'r.irdb')
  await session.saveAs(path)
  return path
}

async function ofOpt() {
  const folder = dirname(fileWith(TEXT))
  vi.stubEnv('XDG_CONFIG_HOME', folder)
  vi.stubEnv('XDG_CACHE_HOME', folder)
  const words = ['opt-22', '-passes=function(sroa),cgscc(inline),instcombine', '-disable-output', 'input.ll']
  const task = { signal: new AbortController().signal, scratch: folder, onProgress: () => {} }
  const path = join(folder, 'r.irdb')
  await recordCommandToFile({ words, folder }, [], { path, kind: 'recording', input: null }, task)
  vi.unstubAllEnvs()
  return path
}

/** What steps, show, diff, blame and search would say of every place. */
const answersOf = (path: string) =>
  readRecording(path, (history) => {
    const { read } = history
    const answers: unknown[] = [read.source().toString(), listSteps(history, { all: true })]
    for (const { id } of read.steps(-1)) if (read.isWhole(id)) answers.push(String(finish(textAfter(history, `${id}`))))
    for (const name of history.names()) {
      for (const { step, rewriteCount, size } of history.timeline(name)) {
        for (const rewrite of size ? [null, ...Array(Math.min(rewriteCount, 20)).keys()] : []) {
          const at = { function: name, step, rewrite }
          answers.push(history.snapshot(at).code.text, history.rewrite(at), diffAt(history, at))
          if (rewrite === null) answers.push(finish(touches(history, at)))
        }
      }
    }
    return JSON.stringify([answers, finish(searchTimeline(history, { by: 'opcode', text: 'shl' }, null))])
  })

/** Statements that set one cell of the recording, or delete one row. */
function editsOf(path: string) {
  const database = new Sqlite(path, { readonly: true })
  const columns = database
    .prepare(
      `SELECT t.name, c.name, c.type FROM pragma_table_list t, pragma_table_info(t.name) c
       WHERE t.strict AND NOT t.wr AND t.name != 'seal' ORDER BY 1, 2`,
    )
    .raw()
    .all()
    .filter(([table]) => database.prepare(`SELECT 1 FROM ${table}`).get())
  database.close()
  const numbers = ['NULL', '-1', '0', '1', '2', '3', '5', '1000000', '2147483647', '9007199254740993']
  const values = {
    INTEGER: numbers,
    REAL: [...numbers, '9e999'],
    TEXT: ['NULL', "''", "'f'", "'{'", "'null'", "'[[]]'", "'[1]'", "'__proto__'"],
    BLOB: ['NULL', "x''", "x'ff'", "x'ffffff3f00'", "x'0901'", "x'09020101'", 'zeroblob(300)'],
  }
  return fc.tuple(fc.constantFrom(...columns), fc.nat(), fc.nat()).map(([[table, column, type], row, choice]) => {
    const choices = values[type].slice(Number(column === 'id'))
    const value = choices[choice % (choices.length + 1)]
    const where = `rowid = (SELECT rowid FROM ${table} LIMIT 1 OFFSET ${row} % (SELECT count(*) FROM ${table}))`
    return `${value ? `UPDATE OR IGNORE ${table} SET "${column}" = ${value}` : `DELETE FROM ${table}`} WHERE ${where}`
  })
}

function outcomeOf(path: string): string | Error {
  try {
    return answersOf(path)
  } catch (error) {
    return error as Error
  }
}

describe.each([builtIn, ofOpt])('a recording by %o', (make) => {
  test('with a flipped bit, a lost end or an edited row gives the right answers, or says that it is damaged', async () => {
    const path = await make()
    const [bytes, right] = [readFileSync(path), answersOf(path)]
    // Most of a small file is empty room.
    const used = [...bytes.keys()].filter((at) => at < 100 || bytes[at] !== 0)
    const flip = fc.tuple(fc.nat(used.length - 1), fc.nat(7)).map(([index, bit]) => (copy: string) => {
      writeFileSync(copy, bytes.with(used[index], bytes[used[index]] ^ (1 << bit)))
    })
    const cut = fc.nat(bytes.length).map((length) => (copy: string) => writeFileSync(copy, bytes.subarray(0, length)))
    const edit = editsOf(path).map((statement) => (copy: string) => sql(copy, statement))
    await fc.assert(
      fc.property(fc.oneof(flip, flip, cut, edit), (damage) => {
        const copy = copyOf(path)
        damage(copy)
        const outcome = outcomeOf(copy)
        if (outcome !== right)
          expect(String(outcome)).toMatch(/^Error: \S+r\.irdb: .*(is damaged|newer|not an irscope)/)
        expect(readdirSync(dirname(copy))).toEqual(['r.irdb'])
      }),
      { seed: 1, numRuns: RUNS },
    )
  })

  test('with a forged row is read or refused, but trips nothing up', async () => {
    const path = await make()
    await fc.assert(
      fc.property(editsOf(path), (statement) => {
        const outcome = outcomeOf(forged(path, statement))
        if (outcome instanceof Error && outcome.constructor !== Error) throw outcome
      }),
      { seed: 1, numRuns: RUNS },
    )
  })
})

test.each([
  '{}',
  '[null]',
  '[["r", 1, "", [9, 1]]]',
  '[["r", 1, "", [4, 1, "x"]]]',
  '[["r", 1, "", [2, 1e300, 1]]]',
  '[["r", 1, "", [], {"bindings": null}]]',
  '[["r", 1, "", [], {"copies": {"pairs": 1}}]]',
  '[["r", 1, "", [], {"before": [[1, "add", 0, 0]]}]]',
])('the rewrites %s are refused', async (json) => {
  const path = forged(
    await builtIn(),
    'UPDATE rewrites SET count = 1, length = ?, data = ?',
    json.length,
    Buffer.from(json),
  )
  expect(() => answersOf(path)).toThrow('damaged (it holds a list that cannot be read)')
})

test('a bomb is refused before it is unpacked, whatever length it declares', async () => {
  const [path, length] = [await builtIn(), 300 << 20]
  const frame = zstdCompressSync(Buffer.alloc(length))
  const bomb = (declared: number) => forged(path, 'UPDATE sources SET length = ?, data = ?', declared, frame)
  expect(() => answersOf(bomb(length))).toThrow('far more than a file of its size can')
  expect(() => answersOf(bomb(1000))).toThrow('does not decompress')
})

test('the window says that a recording is damaged, and keeps the open file', async () => {
  const path = await builtIn()
  const session = await sessionOn(path)
  const edited = copyOf(path)
  sql(edited, 'UPDATE states SET version = 1')
  await session.open(edited)
  expect(session.status()).toMatchObject({ document: { path }, error: expect.stringContaining('its checksum') })
})
