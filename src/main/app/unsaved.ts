/** While a window has unsaved notes, a file holds what the next start would need to bring that window back. */
import { app } from 'electron'
import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs'
import { uptime } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { writeText } from '../service/output'
import type { Keepsake } from '../service/recovery'

export interface Unsaved {
  keepsake: Keepsake
  scratch: string
  /** The file that the user opened, if the document has one. */
  path: string | null
  recordedIn?: string
}

export const rescueFolder = (): string => join(app.getPath('userData'), 'rescued-notes')

export class UnsavedFile {
  constructor(private readonly file = join(rescueFolder(), `${randomUUID()}.json`)) {}

  /** Only one app runs at a time, so at its start they are all of one that was killed. */
  static left(): UnsavedFile[] {
    const folder = rescueFolder()
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : []
    return names.map((name) => new UnsavedFile(join(folder, name)))
  }

  /** Null removes it. A full disk must not refuse a note, so a failure is only logged. */
  write(unsaved: Unsaved | null): void {
    try {
      if (!unsaved) return rmSync(this.file, { force: true })
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 })
      writeText({ path: this.file, input: null }, JSON.stringify(unsaved))
    } catch (error) {
      console.error(`irscope: the copy of the unsaved notes is out of date: ${String(error)}`)
    }
  }

  /** Reads it, and moves the killed window's private files into `scratch`. */
  adopt(scratch: string): Unsaved {
    const old = JSON.parse(readFileSync(this.file, 'utf8')) as Unsaved
    // Private files are never flushed, so those from before the machine last started may be torn.
    const isWhole = statSync(this.file).mtimeMs > Date.now() - uptime() * 1000 && existsSync(old.scratch)
    const moved = (path: string): string => (dirname(path) === old.scratch ? join(scratch, basename(path)) : path)
    for (const name of isWhole ? readdirSync(old.scratch) : []) renameSync(join(old.scratch, name), join(scratch, name))
    const { path, privatePath } = old.keepsake
    const keepsake = { ...old.keepsake, path: moved(path), privatePath: privatePath && moved(privatePath) }
    return { ...old, keepsake, scratch, path: old.path && moved(old.path) }
  }
}
