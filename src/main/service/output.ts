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
  force?: boolean
}

/** Throws if `path` may not or cannot be written, so that long work is not done in vain. */
export function checkDestination({ path, kind, input, force }: Destination): void {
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
    if (force || existing.size === 0 || isRecording(path) === (kind === 'recording')) return
    const what = kind === 'recording' ? 'is not a recording' : 'is a recording'
    throw new Error(`${path} exists and ${what}; choose another name, or give --force on the command line`)
  })
}

/** `write` fills a new file, which then takes the place of the old one in one step. */
export function replaceFile<Result>(destination: Destination, write: (temporary: string) => Result): Result {
  checkDestination(destination)
  return attemptTo(`write ${destination.path}`, () => {
    const existing = fs.statSync(destination.path, { throwIfNoEntry: false })
    if (existing && !existing.isFile()) return write(destination.path)
    const path = existing ? fs.realpathSync(destination.path) : destination.path
    const prefix = `.${basename(path).slice(0, 50)}.irscope-`
    const temporary = join(dirname(path), `${prefix}${process.pid}`)
    removeLeftovers(dirname(path), prefix)
    const file = fs.openSync(temporary, 'wx', existing?.mode)
    try {
      const result = write(temporary)
      if (existing) fs.fchmodSync(file, existing.mode)
      // Text can be made again, and waiting for the disk would slow every command.
      if (destination.kind === 'recording') fs.fsyncSync(file)
      fs.renameSync(temporary, path)
      return result
    } finally {
      fs.closeSync(file)
      fs.rmSync(temporary, { force: true })
    }
  })
}

export function writeText(destination: Omit<Destination, 'kind'>, text: Buffer | string): void {
  replaceFile({ ...destination, kind: 'text' }, (temporary) => fs.writeFileSync(temporary, text))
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
