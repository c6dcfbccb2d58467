import { isLibraryName } from '../../../shared/display/names'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'

/** In bytes of text: enough for the passes to have work, and few enough to read. */
const SIZEABLE = { from: 2000, to: 40_000 }

/** Whether it came from a header or a library, and is not what the user wrote. */
const isBorrowed = (module: Module, global: Global): boolean =>
  /^(linkonce|available_externally)/.test(global.linkage) || isLibraryName(module.nameOf(global))

/**
 * The function to show first: `main`, or the first sizeable one, or else the largest; of the program's own, if it has
 * any. It decodes no body.
 */
export function firstFunction(module: Module, bytes: Buffer): Global | null {
  const definitions = module.definitions()
  const main = definitions.find((global) => module.nameOf(global) === 'main')
  if (main) return main
  const hasOwn = definitions.some((global) => !isBorrowed(module, global))
  let largest: { global: Global; size: number } | undefined
  for (const [index, global] of definitions.entries()) {
    if (hasOwn && isBorrowed(module, global)) continue
    const text = bytes.subarray(global.offset, definitions[index + 1]?.offset)
    const size = text.indexOf('\n}') + 1 || text.length
    if (size >= SIZEABLE.from && size <= SIZEABLE.to) return global
    if (!largest || size > largest.size) largest = { global, size }
  }
  return largest?.global ?? null
}
