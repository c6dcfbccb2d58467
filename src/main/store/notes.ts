import { isDeepStrictEqual } from 'node:util'
import type { Note } from '../../shared/api/notes'
import { Database } from './database'
import { checkFormat } from './vetting'

export type StoredNote = Omit<Note, 'stale'>

const byPlace = (a: StoredNote, b: StoredNote): number =>
  a.at.step - b.at.step || (a.at.rewrite ?? -1) - (b.at.rewrite ?? -1) || a.id - b.id

/** The bookmarks and notes of a recording. They stay in memory until it is written, so no full disk refuses one. */
export class NoteTable {
  private notes: readonly StoredNote[]

  constructor(private readonly database: Database) {
    this.notes = readNotes(database)
  }

  /** A new list after any change. */
  all(): readonly StoredNote[] {
    return this.notes
  }

  replaceAll(notes: readonly StoredNote[]): void {
    this.notes = notes.toSorted(byPlace)
  }

  add(note: Omit<StoredNote, 'id'>): void {
    const id = this.notes.reduce((most, each) => Math.max(most, each.id), 0) + 1
    this.replaceAll([...this.notes, { ...note, id }])
  }

  edit(id: number, text: string): void {
    this.notes = this.notes.map((note) => (note.id === id ? { ...note, text } : note))
  }

  remove(id: number): void {
    this.notes = this.notes.filter((note) => note.id !== id)
  }

  /** Whether a saved recording is of the same input, so that its notes are about the same things. */
  hasInputOf(path: string): boolean {
    return isDeepStrictEqual(readSaved(path, readInput), readInput(this.database))
  }

  writeTo(database: Database): void {
    database.run('DELETE FROM notes')
    for (const { id, at, local, label, text } of this.notes) {
      const sql = 'INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?)'
      database.run(sql, id, at.step, at.function, at.rewrite, local, label, text)
    }
  }
}

/** Those of a saved recording, whose other tables are not read. */
export const notesIn = (path: string): StoredNote[] =>
  readSaved(path, (database) => {
    if (database.value('PRAGMA quick_check(notes)') !== 'ok') throw database.damaged('its notes cannot be read')
    return readNotes(database)
  })

function readSaved<Result>(path: string, read: (database: Database) => Result): Result {
  const database = Database.openForeign(path, path, true)
  try {
    checkFormat(database)
    return read(database)
  } finally {
    database.close()
  }
}

const readInput = (database: Database): unknown[] =>
  database.all('SELECT name, data FROM modules LEFT JOIN sources ON module = id ORDER BY id, position')

function readNotes(database: Database): StoredNote[] {
  return database
    .all<Omit<StoredNote, 'at'> & Note['at']>(
      'SELECT id, step, function, rewrite, local, label, text FROM notes WHERE function NOT NULL',
    )
    .map(({ id, local, label, text, ...at }) => ({ id, at, local, label, text }))
    .sort(byPlace)
}
