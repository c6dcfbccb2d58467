import { readdirSync } from 'node:fs'
import { join } from 'node:path'

/** A file that `-ir-dump-directory` wrote. */
export interface DumpFile {
  path: string
  /** The tool's number for the run of the pass. */
  number: number
  /** A hash of the module's name. */
  module: string
  when: 'before' | 'after' | 'invalidated'
}

const NAME = /^(\d+)-([0-9a-f]+)-.*-(before|after|invalidated)\.ll$/s

/** Module by module, in the order of the passes. */
export function dumpFiles(folder: string): DumpFile[] {
  const files = readdirSync(folder).flatMap((name): DumpFile[] => {
    const [, number, module, when] = NAME.exec(name) ?? []
    return module ? [{ path: join(folder, name), number: Number(number), module, when: when as DumpFile['when'] }] : []
  })
  // LLVM 22 can give an invalidated pass the number of the pass before it.
  const finished = new Set(
    files.filter(({ when }) => when === 'after').map(({ module, number }) => `${module} ${number}`),
  )
  for (const file of files)
    if (file.when === 'invalidated' && finished.has(`${file.module} ${file.number}`)) file.number++
  const isLater = (file: DumpFile): number => Number(file.when !== 'before')
  return files.sort(
    (a, b) => (a.module < b.module ? -1 : +(a.module > b.module)) || a.number - b.number || isLater(a) - isLater(b),
  )
}
