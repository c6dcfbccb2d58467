import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sql } from '../../testing/recordings'
import { fileWith, idle, scratchFolder, sessionOn } from '../../testing/session'
import { History } from '../service/history/history'
import { readOrigin } from '../service/record/origin'
import { withRecording } from '../service/saved'
import type { Recording } from './recording'
import { FORMAT_VERSION } from './schema'

const folder = join(import.meta.dirname, 'fixtures')
const fixtures = readdirSync(folder).filter((name) => name.endsWith('.irdb'))
const copyOf = (name: string) => fileWith(readFileSync(join(folder, name)), 'r.irdb')

/** Every row and every text, and each function after each rewrite. */
function contents(recording: Recording): string {
  const { read, notes, verdicts } = recording
  const history = new History(read)
  const rows = (title: string, list: readonly unknown[]) => [`# ${title}`, ...list.map((row) => JSON.stringify(row))]
  const lines = [
    ...rows('module, problems, command', [
      read.module(),
      ...read.problems(0, 99).rows,
      readOrigin(read)?.words ?? null,
    ]),
    ...['# source', read.source()],
    ...rows('stages', read.stages()),
    ...rows('remarks', read.remarks({ part: null, step: null }, 0, 99).rows),
    ...rows('notes and verdicts', [...notes.all(), ...verdicts.all()]),
  ]
  for (const step of read.steps(-1)) {
    lines.push(...rows(`step ${step.id}`, [step, read.members(step.id)]))
    for (const { id, name, defined } of read.allParts()) {
      const state = read.state(id, step.id)
      if (state?.step !== step.id) continue
      const { ids, addresses } = read.functionState(id, step.id) ?? {}
      lines.push(JSON.stringify({ name, ...state, ids, addresses }), state.version ? read.text(state.version) : 'gone')
      for (const rewrite of defined ? history.replay(name, step.id).rewrites.keys() : []) {
        const at = { function: name, step: step.id, rewrite }
        lines.push(JSON.stringify(history.rewrite(at)), history.snapshot(at).code.text)
      }
    }
  }
  return `${lines.join('\n')}\n`
}

test('every format has a fixture', () => {
  const formats = new Set(fixtures.map((name) => sql(copyOf(name), 'PRAGMA user_version')))
  expect([...formats].sort()).toEqual(Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1))
})

test.each(fixtures)('%s holds what it held, also once it is saved again', async (name) => {
  const [path, saved] = [copyOf(name), join(scratchFolder(), 'saved.irdb')]
  const held = await withRecording(path, contents)
  await expect(held).toMatchFileSnapshot(join(folder, name.replace('.irdb', '.txt')))
  await (await sessionOn(path)).saveAs(saved)
  expect(await withRecording(saved, contents)).toBe(held)
  expect(readFileSync(path).equals(readFileSync(join(folder, name)))).toBe(true)
})

test('a recording of format 1 shows what it showed, and runs again', async () => {
  const session = await sessionOn(copyOf('format-1.irdb'))
  expect(session.status()).toMatchObject({ error: null, document: { pipeline: ['mem2reg', 'instcombine-mul'] } })
  expect(session.timeline({ function: 'f' }).map(({ step, size, rewriteCount }) => [step, size, rewriteCount])).toEqual(
    [
      [0, 5, 0],
      [1, 2, 1],
      [2, 2, 2],
    ],
  )
  const at = { function: 'f', step: 2, rewrite: 0 }
  expect(session.code(at).text).toContain('  %1 = mul i32 %the_only_argument, 8\n  ret i32 %1\n}')
  expect(session.rewrite({ ...at, rewrite: 1 })).toMatchObject({ rule: 'power-of-two', subject: { text: '%1' } })
  expect((await session.source({ step: 0, offset: 1, limit: 1 })).code.text).toBe('  %slot = alloca i32, align 4')
  session.run({ keep: 1, passes: ['instcombine-mul'], overrideOptnone: false })
  await idle(session)
  expect(session.code({ ...at, rewrite: null }).text).toContain('shl i32 %the_only_argument, 3')
})
