import type { Position } from '../../shared/api'
import type { Note } from '../../shared/api/notes'
import type { NoteTable } from '../store/notes'
import type { History } from './history/history'

const LONGEST_LABEL = 200

/** A document's bookmarks and notes. They outlive a rerun of the pipeline, which may leave them stale. */
export class Notes {
  private saved: string

  constructor(
    readonly table: NoteTable,
    private readonly history: History,
  ) {
    this.saved = this.contents()
  }

  get unsaved(): boolean {
    return this.contents() !== this.saved
  }

  markSaved(): void {
    this.saved = this.contents()
  }

  list(): Note[] {
    return this.table.all().map((note) => ({ ...note, stale: this.label(note.at, note.local) !== note.label }))
  }

  add(at: Position, local: number | null, text: string): void {
    const label = this.label(at, local)
    if (label === null) throw new Error('That does not exist at this step, so it cannot be marked.')
    this.table.add({ at, local, label, text })
  }

  private contents(): string {
    return JSON.stringify(this.table.all())
  }

  /** Null where there is no such place. */
  private label(at: Position, local: number | null): string | null {
    const { history } = this
    const pass = history.read.step(at.step)?.pass
    if (!pass || !history.definitions.has(at.function)) return null
    const step = at.rewrite === null ? pass : `${pass}, rewrite ${at.rewrite + 1}`
    if (local === null) return step
    const { code, ids } = history.snapshot(at)
    const line = code.text.split('\n')[code.lineIds.indexOf(local)] as string | undefined
    const subject = local <= ids.argumentCount ? `argument ${local}` : line?.trim().slice(0, LONGEST_LABEL)
    return subject ? `${step}: ${subject}` : null
  }
}
