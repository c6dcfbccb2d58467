import { type Stats, unwatchFile, watchFile } from 'node:fs'

const POLL_MS = 250

/**
 * Tells of a change once the file has stayed the same for a moment, since a compiler writes in pieces. Polling also
 * follows a file that is replaced, or that lies on a network drive. Gives the function that stops it.
 */
export function watchForChanges(path: string, onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined
  const listener = (now: Stats, before: Stats): void => {
    if (now.mtimeMs === before.mtimeMs && now.size === before.size && now.ino === before.ino) return
    clearTimeout(timer)
    if (now.size > 0) timer = setTimeout(onChange, 2 * POLL_MS)
  }
  watchFile(path, { interval: POLL_MS, persistent: false }, listener)
  return () => {
    clearTimeout(timer)
    unwatchFile(path, listener)
  }
}
