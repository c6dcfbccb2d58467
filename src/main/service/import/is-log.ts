import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { extname } from 'node:path'
import { hasLineOfIr } from '../../text/source'

/** How far into a file to look. A file of IR has no header, or one at its very start. */
const SNIFFED = 8 << 20
const SNIFFED_IN_IR = 1 << 16
const HEADER_LINE = /^(?:[;#] )?\*\*\* IR Dump .* \*\*\*/gm
const LOG_ENDINGS = ['.log', '.txt', '.err']

/** Whether it is a folder or a log, rather than IR. One dump that is saved as `.ll` is IR. A pipe is left unread. */
export function isLog(path: string): boolean {
  const stats = statSync(path)
  if (!stats.isFile()) return stats.isDirectory()
  const ending = extname(path).toLowerCase()
  if (ending === '.ll' && !startOf(path, SNIFFED_IN_IR).match(HEADER_LINE)) return false
  const text = startOf(path, Math.min(stats.size, SNIFFED))
  const headers = text.match(HEADER_LINE)?.length ?? 0
  return headers > (ending === '.ll' ? 1 : 0) || (LOG_ENDINGS.includes(ending) && !hasLineOfIr(text))
}

function startOf(path: string, length: number): string {
  const bytes = Buffer.allocUnsafe(length)
  const file = openSync(path, 'r')
  try {
    return bytes.toString('latin1', 0, readSync(file, bytes))
  } finally {
    closeSync(file)
  }
}
