import { join } from 'node:path'
import { expect, test } from 'vitest'
import { idle, scratchFolder, sessionAfter, sessionOn } from '../../testing/session'

const TEXT = 'define i32 @f(i32 %x) {\n  %m = mul i32 %x, 8\n  ret i32 %m\n}\n'
const at = { function: 'f', step: 1, rewrite: null }

async function noted() {
  const session = await sessionAfter(TEXT, ['instcombine-mul'])
  session.addNote({ at, local: session.code(at).lineIds[1], text: 'why <b>here</b>?' })
  session.addNote({ at: { ...at, step: 0 }, local: null, text: '' })
  return session
}

test('notes are saved with the recording, and are unsaved until then', async () => {
  const session = await noted()
  expect(session.status().document.unsavedNotes).toBe(true)
  const path = join(scratchFolder(), 'noted.irdb')
  await session.saveAs(path)
  expect(session.status().document.unsavedNotes).toBe(false)

  const reopened = await sessionOn(path)
  expect(reopened.notes()).toMatchObject([
    { label: 'input', local: null, stale: false },
    { label: 'instcombine-mul: %m = shl i32 %x, 3', text: 'why <b>here</b>?', stale: false },
  ])
  expect(reopened.status().document.unsavedNotes).toBe(false)
  reopened.removeNote(reopened.notes()[0].id)
  expect(reopened.status().document.unsavedNotes).toBe(true)
})

test('another pipeline leaves a note stale, and the same one brings it back', async () => {
  const session = await noted()
  for (const [passes, stale] of [
    [['dce'], true],
    [[], true],
    [['instcombine-mul'], false],
  ]) {
    session.run({ keep: 0, passes, overrideOptnone: false })
    await idle(session)
    expect(session.notes().map((note) => note.stale)).toEqual([false, stale])
  }
})

test('what does not exist cannot be marked', async () => {
  const session = await noted()
  expect(() => session.addNote({ at, local: 999, text: '' })).toThrow('does not exist')
})
