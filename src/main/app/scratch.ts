/** Folders for unsaved recordings. Each is named after the process that owns it. */
import { mkdtempSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { removeLeftovers } from '../service/leftovers'

const ownPrefix = (): string => join(tmpdir(), `irscope-scratch-${process.pid}-`)

export function makeScratch(): string {
  return mkdtempSync(ownPrefix())
}

export const isScratch = (folder: string): boolean => folder.startsWith(ownPrefix())

export function removeScratch(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 })
}

/** Removes what killed runs left behind. */
export function sweepScratch(): void {
  removeLeftovers(tmpdir(), /^irscope-scratch-(\d+)-\w{6}$/)
}
