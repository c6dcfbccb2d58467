import { appendFileSync, cpSync, readdirSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fileWith, idle, scratchFolder } from '../../testing/session'
import { findTools } from '../llvm/tools'
import type { Keepsake } from './recovery'
import { Session } from './session'

const TEXT = Array.from(
  { length: 300 },
  (_, index) => `define i32 @f${index}(i32 %x) {\n  %m = mul i32 %x, 8\n  ret i32 %m\n}\n`,
).join('')
const at = { function: 'f0', step: 0, rewrite: null }

/** `die` gives the session that takes over from the files and the keepsake as they are at that moment. */
async function mortal(path: string) {
  const scratch = scratchFolder()
  let keepsake: Keepsake
  const session = new Session({ scratch, onStatus: () => {}, onKeepsake: (newest) => (keepsake = newest) })
  onTestFinished(() => session.close())
  await session.open(path)
  async function die(reopened: string | null = path) {
    const copy = scratchFolder()
    cpSync(scratch, copy, { recursive: true })
    const privatePath = keepsake.privatePath && join(copy, basename(keepsake.privatePath))
    const next = new Session({ scratch: copy, onStatus: () => {} })
    onTestFinished(() => next.close())
    const outcome = await next.takeOver(session.status(), { ...keepsake, privatePath }, reopened)
    return Object.assign(next, next.calls, { outcome })
  }
  return Object.assign(session, session.calls, { die, scratch })
}

test('a what-if, the notes and the document itself outlive the engine', async () => {
  const session = await mortal(fileWith(TEXT))
  await idle(session)
  await session.replaceUses({ at, target: 1, replacement: '7' })
  await idle(session)
  session.addNote({ at, local: null, text: 'mine' })
  const next = await session.die()
  expect(next.outcome).toBe('resumed')
  expect(next.status()).toMatchObject({ document: session.status().document, job: null })
  expect(next.status().generation).toBeGreaterThan(session.status().generation)
  expect(next.timeline(at)).toEqual(session.timeline(at))
  expect(next.notes()).toEqual(session.notes())
})

test('work that was under way is not started again, and can be finished', async () => {
  const session = await mortal(fileWith(TEXT))
  await idle(session)
  session.run({ keep: 0, passes: Array(20).fill('instcombine-mul'), overrideOptnone: false })
  await setImmediate()
  const next = await session.die()
  expect(next.status().job).toBeNull()
  next.run({ keep: 0, passes: ['instcombine-mul'], overrideOptnone: false })
  await idle(next)
  expect(next.code({ ...at, function: 'f299', step: 300 }).text).toContain('shl')
})

test("a real tool's steps outlive the engine, and so does the choice of its pipeline", async () => {
  for (const name of ['XDG_CONFIG_HOME', 'XDG_CACHE_HOME']) vi.stubEnv(name, scratchFolder())
  onTestFinished(() => void vi.unstubAllEnvs())
  const session = await mortal(fileWith(TEXT.slice(0, TEXT.indexOf('}') + 2)))
  const choice = { tool: findTools('opt')[0], pipeline: { passes: 'instcombine' } }
  await session.recordPipeline(choice)
  await idle(session)
  const next = await session.die()
  expect(next.recordedCommand()).toMatchObject({ pipeline: choice, trusted: true })
  expect(next.code({ ...at, step: 1 }).text).toContain('shl')
})

test('before the input is recorded, the file is opened again with its notes, if there is one', async () => {
  const session = await mortal(fileWith(TEXT))
  session.addNote({ at, local: null, text: 'early' })
  const [next, without] = await Promise.all([session.die(), session.die(null)])
  expect([next.outcome, without.outcome]).toEqual(['reopened', null])
  expect(next.notes()).toMatchObject([{ text: 'early', stale: false }])
  expect(next.status().document.unsavedNotes).toBe(true)
})

test.each([
  ['nothing else changed', 'reopened', () => {}],
  ['the file changed', null, (_, path) => appendFileSync(path, '; more')],
  ['other passes ran', null, (session) => session.run({ keep: 0, passes: ['dce'], overrideOptnone: false })],
])('the private recording is gone and %s: the outcome for notes is %s', async (_, outcome, change) => {
  const path = fileWith(TEXT.slice(0, TEXT.indexOf('}') + 2))
  const session = await mortal(path)
  await idle(session)
  session.addNote({ at: { ...at, step: 1 }, local: null, text: 'mine' })
  change(session, path)
  await idle(session)
  for (const name of readdirSync(session.scratch)) rmSync(join(session.scratch, name))
  const next = await session.die()
  expect(next.outcome).toBe(outcome)
  await idle(next)
  expect(next.status().document && next.notes()).toEqual(outcome && session.notes())
})

test('a document that is closed leaves nothing behind', async () => {
  const session = await mortal(fileWith(TEXT))
  await idle(session)
  await session.close()
  expect(readdirSync(session.scratch)).toEqual([])
})
