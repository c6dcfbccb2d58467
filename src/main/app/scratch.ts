/** Folders for unsaved recordings. Each is named after the process that owns it. */
import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { ownPrefix, sweepFolders } from '../service/leftovers'

const PURPOSE = 'scratch'

export function makeScratch(): string {
  return mkdtempSync(ownPrefix(tmpdir(), PURPOSE))
}

export const isScratch = (folder: string): boolean => folder.startsWith(ownPrefix(tmpdir(), PURPOSE))

export function removeScratch(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 })
}

/** Removes what killed runs left behind. */
export function sweepScratch(): void {
  sweepFolders(tmpdir(), PURPOSE)
}
