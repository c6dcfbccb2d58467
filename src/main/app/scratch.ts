/** Folders for unsaved recordings. Each is named after the process that owns it. */
import { mkdtempSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const ownPrefix = (): string => join(tmpdir(), `irscope-scratch-${process.pid}-`)

export function makeScratch(): string {
  return mkdtempSync(ownPrefix())
}

export const isScratch = (folder: string): boolean => folder.startsWith(ownPrefix())

export function removeScratch(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 })
}

/** Removes what killed runs left behind. Other users' folders cannot be removed, and stay. */
export async function sweepScratch(): Promise<void> {
  const abandoned = (await readdir(tmpdir())).filter((name) => {
    const owner = /^irscope-scratch-(\d+)-\w{6}$/.exec(name)?.[1]
    return owner !== undefined && hasEnded(Number(owner))
  })
  await Promise.allSettled(abandoned.map((name) => removeScratch(join(tmpdir(), name))))
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0)
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}
