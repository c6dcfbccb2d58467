import type { Position } from '../../shared/api'
import type { Note } from '../../shared/api/notes'
import type { NoteTable, StoredNote } from '../store/notes'
import type { History } from './history/history'

const LONGEST_LABEL = 200

const contentOf = ({ at, local, label, text }: StoredNote): string =>
  JSON.stringify([at.function, at.step, at.rewrite, local, label, text])

/** Those of `notes` that are not among the `others`. Ids differ from window to window, so they do not count. */
function lacking(notes: readonly StoredNote[], others: readonly StoredNote[]): StoredNote[] {
  const known = new Set(others.map(contentOf))
  return notes.filter((note) => !known.has(contentOf(note)))
}

/** A document's bookmarks and notes. They outlive a rerun of the pipeline, which may leave them stale. */
export class Notes {
  /** Those that the document's recording had when it was last opened or saved. */
  saved: readonly StoredNote[]

  constructor(
    readonly table: NoteTable,
    private readonly history: History,
  ) {
    this.saved = table.all()
  }

  get unsaved(): boolean {
    const all = this.table.all()
    return all !== this.saved && (all.length !== this.saved.length || lacking(all, this.saved).length > 0)
  }

  /** Whether each of those is here too. */
  include(others: readonly StoredNote[]): boolean {
    return lacking(others, this.table.all()).length === 0
  }

  restore(all: readonly StoredNote[], saved: readonly StoredNote[]): void {
    this.table.replaceAll(all)
    this.saved = saved
  }

  /**
   * Takes in what others have added, edited and removed in the saved recording. An edit is a removal and an addition,
   * so an edited text always stays.
   */
  merge(inFile: readonly StoredNote[]): void {
    const added = lacking(inFile, this.saved)
    const removed = lacking(this.saved, inFile)
    this.table.replaceAll(lacking(this.table.all(), removed))
    for (const note of lacking(added, this.table.all())) this.table.add(note)
    this.saved = inFile
  }

  list(): Note[] {
    return this.table.all().map((note) => ({ ...note, stale: this.label(note.at, note.local) !== note.label }))
  }

  add(at: Position, local: number | null, text: string): void {
    const label = this.label(at, local)
    if (label === null) throw new Error('That does not exist at this step, so it cannot be marked.')
    this.table.add({ at, local, label, text })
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
