/** Writes files so that nothing is lost: not the input, not someone else's file, and not the old one after a kill. */
import * as fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isRecording } from '../store/identify'
import { attemptTo } from './errors'

export interface Destination {
  path: string
  /** A recording replaces only a recording, and text anything but one, unless `force` is set. */
  kind: 'recording' | 'text'
  /** The file that was read, which is never replaced; `-` is standard input. */
  input: string | null
  /** Whether it replaces no file at all, unless `force` is set. */
  isNew?: boolean
  force?: boolean
}

/** Throws if `path` may not or cannot be written, so that long work is not done in vain. */
export function checkDestination({ path, kind, input, isNew, force }: Destination): void {
  attemptTo(`write ${path}`, () => {
    const existing = fs.statSync(path, { throwIfNoEntry: false })
    if (!existing) return fs.accessSync(dirname(path), fs.constants.W_OK)
    if (existing.isDirectory()) throw new Error(`cannot write ${path}: it is a folder`)
    if (!existing.isFile()) {
      if (kind === 'recording') throw new Error(`cannot write ${path}: a recording needs an ordinary file`)
      return
    }
    const read = input === '-' ? fs.fstatSync(0) : input && fs.statSync(input, { throwIfNoEntry: false })
    if (read && read.dev === existing.dev && read.ino === existing.ino) {
      throw new Error(`${path} is the input, which is never overwritten; choose another name`)
    }
    fs.accessSync(path, fs.constants.W_OK)
    if (force || existing.size === 0) return
    if (isNew) throw new Error(`${path} exists; choose another name, or give --force`)
    if (isRecording(path) === (kind === 'recording')) return
    const what = kind === 'recording' ? 'is not a recording' : 'is a recording'
    throw new Error(`${path} exists and ${what}; choose another name, or give --force on the command line`)
  })
}

/** A new file, which takes the place of the old one in one step. */
export class Replacement {
  /** The file to fill. For a device or a pipe, it is the destination itself. */
  readonly temporary: string
  private readonly target: string

  constructor(private readonly destination: Destination) {
    checkDestination(destination)
    const existing = fs.statSync(destination.path, { throwIfNoEntry: false })
    this.temporary = this.target = destination.path
    if (existing && !existing.isFile()) return
    if (existing) this.target = fs.realpathSync(destination.path)
    const prefix = `.${basename(this.target).slice(0, 50)}.irscope-`
    this.temporary = join(dirname(this.target), `${prefix}${process.pid}`)
    this.attempt(() => {
      removeLeftovers(dirname(this.target), prefix)
      fs.writeFileSync(this.temporary, '', { flag: 'wx', mode: existing?.mode })
      if (existing) fs.chmodSync(this.temporary, existing.mode)
    })
  }

  commit(): void {
    if (this.temporary === this.target) return
    this.attempt(() => {
      // Text can be made again, and waiting for the disk would slow every command.
      if (this.destination.kind === 'recording') fs.appendFileSync(this.temporary, '', { flush: true })
      fs.renameSync(this.temporary, this.target)
    })
  }

  /** Harmless after `commit`. */
  discard(): void {
    if (this.temporary !== this.target) fs.rmSync(this.temporary, { force: true })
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

export function writeText(destination: Omit<Destination, 'kind'>, text: Buffer | string): void {
  new Replacement({ ...destination, kind: 'text' }).fill((temporary) => fs.writeFileSync(temporary, text))
}

/** Removes the temporary files of writers that were killed. */
function removeLeftovers(folder: string, prefix: string): void {
  for (const name of fs.readdirSync(folder)) {
    const pid = name.startsWith(prefix) ? Number(name.slice(prefix.length)) : NaN
    if (pid > 0 && (pid === process.pid || hasEnded(pid))) fs.rmSync(join(folder, name), { force: true })
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}
