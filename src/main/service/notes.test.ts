import { readdirSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { idle, scratchFolder, sessionAfter, sessionOn } from '../../testing/session'
import { createRecording, updateRecording } from './saved'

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

describe('saving loses nobody’s notes', () => {
  const texts = (session) => session.notes().map(({ text }) => text)
  async function saved() {
    const path = join(scratchFolder(), 'r.irdb')
    await (await noted()).saveAs(path)
    return path
  }

  test('two windows on one recording keep each other’s new and edited notes', async () => {
    const path = await saved()
    const [one, two] = [await sessionOn(path), await sessionOn(path)]
    one.addNote({ at, local: null, text: 'from one' })
    one.editNote({ id: one.notes()[0].id, text: 'edited by one' })
    two.addNote({ at, local: 1, text: 'from two' })
    await one.saveAs(path)
    await two.saveAs(path)
    await one.saveAs(path)
    for (const session of [one, two, await sessionOn(path)]) {
      expect(texts(session).sort()).toEqual(['edited by one', 'from one', 'from two', 'why <b>here</b>?'])
      expect(session.status().document.unsavedNotes).toBe(false)
    }
  })

  test('where both edit one note both texts stay, and a removed note stays away', async () => {
    const path = await saved()
    const sessions = [await sessionOn(path), await sessionOn(path)]
    for (const [index, session] of sessions.entries()) session.editNote({ id: session.notes()[1].id, text: `${index}` })
    sessions[1].removeNote(sessions[1].notes()[0].id)
    for (const session of sessions) await session.saveAs(path)
    expect(texts(await sessionOn(path)).sort()).toEqual(['0', '1'])
  })

  test('a note that another window removed stays away, unless it was edited here', async () => {
    const path = await saved()
    const [one, two, three] = [await sessionOn(path), await sessionOn(path), await sessionOn(path)]
    for (const { id } of one.notes()) one.removeNote(id)
    three.editNote({ id: three.notes()[1].id, text: 'edited' })
    for (const session of [one, two]) await session.saveAs(path)
    for (const session of [two, await sessionOn(path)]) expect(texts(session)).toEqual([])
    for (const session of [three, one]) await session.saveAs(path)
    expect(texts(await sessionOn(path))).toEqual(['edited'])
  })

  test('a recording of another input in its place neither removes notes nor adds any', async () => {
    const path = await saved()
    const [own, other] = [await sessionOn(path), await sessionAfter(TEXT.replace('8', '4'))]
    other.addNote({ at, local: null, text: 'foreign' })
    await other.saveAs(path, true)
    await expect(own.saveAs(path)).rejects.toThrow('holds 1 note')
    await own.saveAs(path, true)
    expect(texts(await sessionOn(path))).toEqual(['', 'why <b>here</b>?'])
  })

  test('another recording that holds notes is replaced only by force', async () => {
    const path = await saved()
    const other = await sessionAfter(TEXT)
    await expect(other.saveAs(path)).rejects.toThrow('holds 2 notes')
    expect(texts(await sessionOn(path))).toHaveLength(2)
    await other.saveAs(path, true)
    expect(texts(await sessionOn(path))).toEqual([])
  })

  test('a command that updates a recording keeps its notes, and gives way to a save meanwhile', async () => {
    const path = await saved()
    await updateRecording(path, ({ write }) => write.failStep(1, 'updated'))
    const session = await sessionOn(path)
    expect(texts(session)).toHaveLength(2)
    expect(session.lastFailure()).not.toBeNull()

    session.addNote({ at, local: null, text: 'meanwhile' })
    const elsewhere = join(scratchFolder(), 'r.irdb')
    await session.saveAs(elsewhere)
    await expect(updateRecording(path, () => renameSync(elsewhere, path))).rejects.toThrow('changed by another program')
    expect(texts(await sessionOn(path))).toContain('meanwhile')
    expect(readdirSync(dirname(path))).toEqual(['r.irdb'])
  })

  test('a new recording gives way to notes that were saved while it was made', async () => {
    const [path, withNotes] = [join(scratchFolder(), 'r.irdb'), await saved()]
    const creating = createRecording({ path, kind: 'recording', input: null }, () => renameSync(withNotes, path))
    await expect(creating).rejects.toThrow('holds 2 notes')
  })

  test('of two writers that are ready at once, the later gives way', async () => {
    const path = await saved()
    writeFileSync(join(dirname(path), `.r.irdb.irscope-${process.ppid}.ready`), '')
    await expect((await sessionOn(path)).saveAs(path)).rejects.toThrow('another irscope is saving')
  })
})
