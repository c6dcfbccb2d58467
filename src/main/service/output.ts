/** Writes files so that a kill, a full disk or a second writer leaves the old one or the new one, whole. */
import * as fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { checkDestination, type Destination } from './destination'
import { attemptTo } from './errors'
import { removeLeftovers } from './leftovers'

const TEMPORARY = /^\..+\.irscope-(\d+)(?:\.ready)?$/s
const READY = '.ready'

/** A new file, which takes the place of the old one in one step. */
export class Replacement {
  /** The file to fill. For a device or a pipe, it is the destination itself. */
  readonly temporary: string
  private readonly target: string
  /** Of the temporary files of all who write to the target. */
  private readonly prefix: string = ''

  constructor(private readonly destination: Destination) {
    checkDestination(destination)
    const existing = fs.statSync(destination.path, { throwIfNoEntry: false })
    this.temporary = this.target = destination.path
    if (existing && !existing.isFile()) return
    if (existing) this.target = fs.realpathSync(destination.path)
    this.prefix = join(dirname(this.target), `.${basename(this.target).slice(0, 50)}.irscope-`)
    this.temporary = `${this.prefix}${process.pid}`
    this.attempt(() => {
      removeLeftovers(dirname(this.target), TEMPORARY)
      this.discard()
      fs.writeFileSync(this.temporary, '', { flag: 'wx', mode: existing?.mode })
      if (existing) fs.chmodSync(this.temporary, existing.mode)
    })
  }

  commit(): void {
    if (this.temporary === this.target) return
    // Text can be made again, and waiting for the disk would slow every command.
    if (this.destination.kind === 'text') return this.attempt(() => fs.renameSync(this.temporary, this.target))
    this.attempt(() => {
      fs.appendFileSync(this.temporary, '', { flush: true })
      // Each writer says that it is ready and then looks for another, so no two are between the check and the rename.
      const ready = this.temporary + READY
      fs.renameSync(this.temporary, ready)
      const isRival = (path: string): boolean => path !== ready && path.startsWith(this.prefix) && path.endsWith(READY)
      if (removeLeftovers(dirname(this.target), TEMPORARY).some(isRival)) {
        throw new Error(`another irscope is saving ${this.destination.path} just now; try again`)
      }
      // Notes may have been saved there meanwhile, or a recorded command's own output.
      checkDestination(this.destination)
      fs.renameSync(ready, this.target)
    })
  }

  /** Harmless after `commit`. */
  discard(): void {
    if (this.temporary === this.target) return
    for (const path of [this.temporary, this.temporary + READY]) fs.rmSync(path, { force: true })
  }

  /** Fills the file and commits it, or else discards it. */
  fill(write: (temporary: string) => void): void {
    try {
      this.attempt(() => write(this.temporary))
      this.commit()
    } finally {
      this.discard()
    }
  }

  private attempt(work: () => void): void {
    attemptTo(`write ${this.destination.path}`, work)
  }
}

export function writeText(destination: Omit<Destination, 'kind'>, text: Uint8Array | string): void {
  new Replacement({ ...destination, kind: 'text' }).fill((temporary) => fs.writeFileSync(temporary, text))
}
