import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Dump } from '../log/dump'
import { splitDump } from '../log/split'

/** The dump folder of one module, while the tool fills it. */
export class DumpFolder {
  private files = new Map<string, string>()

  constructor(private readonly path: string) {}

  /** The dump after a pass that has ended. Its file is removed, so that a listing holds only what is new. */
  take(number: number): Dump | null {
    // LLVM 22 gives the dump of a pass that deleted its loop the number of the pass before.
    const keys = [`${number} after`, `${number - 1} invalidated`, `${number} invalidated`]
    if (!this.files.has(keys[0])) this.list()
    const name = keys.map((key) => this.files.get(key)).find(Boolean)
    if (!name) return null
    const text = readFileSync(join(this.path, name))
    rmSync(join(this.path, name))
    return splitDump(text.subarray(text.indexOf('\n')), false).dump
  }

  private list(): void {
    const keyOf = (name: string): string => `${parseInt(name)} ${name.slice(name.lastIndexOf('-') + 1, -'.ll'.length)}`
    this.files = new Map(readdirSync(this.path).map((name) => [keyOf(name), name]))
  }
}
