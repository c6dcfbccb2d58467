import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Dump } from '../log/dump'
import { splitDump } from '../log/split'

/** The dump folder of one module, while the tool fills it. */
export class DumpFolder {
  /** The names of the files that were there at the last look and are not yet taken, by their number. */
  private files = new Map<number, string[]>()
  /** The highest number among them. Files come in order, so no earlier one can still be missing. */
  private newest = -1

  constructor(private readonly path: string) {}

  /** The dump after a pass that has ended. Its file is removed, so that a listing holds only what is new. */
  take(number: number, pass: string): Dump | null {
    const name = this.find(number, pass) ?? (this.newest > number ? undefined : this.list().find(number, pass))
    if (!name) return null
    const text = readFileSync(join(this.path, name))
    rmSync(join(this.path, name))
    return splitDump(text.subarray(text.indexOf('\n')), false).dump
  }

  /** A file has the number of the pass before: always in LLVM 19, and in LLVM 22 if the pass deleted its loop. */
  private find(number: number, pass: string): string | undefined {
    for (const names of [this.files.get(number - 1), this.files.get(number)]) {
      const index = names?.findIndex((name) => name.includes(`-${pass}-`)) ?? -1
      if (index >= 0) return names?.splice(index, 1)[0]
    }
  }

  private list(): this {
    this.files = new Map()
    for (const name of readdirSync(this.path)) {
      const names = this.files.get(parseInt(name)) ?? []
      names[name.endsWith('-after.ll') ? 'unshift' : 'push'](name)
      this.files.set(parseInt(name), names)
      this.newest = Math.max(this.newest, parseInt(name))
    }
    return this
  }
}
