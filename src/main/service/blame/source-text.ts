/** The text of a file that debug information names. */

import { hash } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import { messageOf } from '../../../shared/message-of'
import type { SourceText } from '../../../shared/model/changes'
import { attemptTo } from '../errors'

const LARGEST_SOURCE = 32 << 20

export interface DebugFile {
  path: string
  checksum: { kind: string; value: string } | null
  /** Where the compiler put the text into the module. */
  embedded: string | null
}

/** Anyone may have written the path, so it reads only what `allowed` gives for it. */
export function sourceText(file: DebugFile, allowed: ReadonlyMap<string, string>): SourceText {
  if (file.embedded !== null) return { allowed: true, text: file.embedded, notice: null }
  const path = allowed.get(file.path)
  if (path === undefined) return { allowed: false, text: null, notice: null }
  try {
    const bytes = attemptTo(`read ${path}`, () => readSource(path))
    const isStale = file.checksum && hash(file.checksum.kind, bytes) !== file.checksum.value
    return {
      allowed: true,
      text: bytes.toString(),
      notice: isStale ? `${path} has changed since it was compiled.` : null,
    }
  } catch (error) {
    return { allowed: true, text: null, notice: messageOf(error) }
  }
}

function readSource(path: string): Buffer {
  if (path.startsWith('\\\\')) throw new Error(`${path} is on the network, so it is not read`)
  const stats = statSync(path)
  if (!stats.isFile() || stats.size > LARGEST_SOURCE) throw new Error(`${path} is not a file of up to 32 MB`)
  return readFileSync(path)
}
