import type { Note } from '../../shared/api/notes'
import type { Database } from './database'

export type StoredNote = Omit<Note, 'stale'>

/** The bookmarks and notes of a recording. */
export class NoteTable {
  constructor(private readonly database: Database) {}

  all(): StoredNote[] {
    return this.database
      .all<Omit<StoredNote, 'at'> & Note['at']>(
        'SELECT id, step, function, rewrite, local, label, text FROM notes WHERE function NOT NULL ORDER BY step, rewrite, id',
      )
      .map(({ id, local, label, text, ...at }) => ({ id, at, local, label, text }))
  }

  add({ at, local, label, text }: Omit<StoredNote, 'id'>): void {
    const sql = 'INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?)'
    this.database.run(sql, at.step, at.function, at.rewrite, local, label, text)
  }

  edit(id: number, text: string): void {
    this.database.run('UPDATE notes SET text = ? WHERE id = ?', text, id)
  }

  remove(id: number): void {
    this.database.run('DELETE FROM notes WHERE id = ?', id)
  }
}
