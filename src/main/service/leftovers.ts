/** Temporary files are named after the process that made them, so that a later one can clear up after a kill. */
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'

/** The names in a folder that match `pattern`, whose first group is the id of the process that made each. */
function owned(folder: string, pattern: RegExp): { path: string; pid: number }[] {
  return readdirSync(folder).flatMap((name) => {
    const pid = Number(pattern.exec(name)?.[1])
    return pid > 0 ? { path: join(folder, name), pid } : []
  })
}

/** Removes what killed processes left behind. Gives the paths that belong to living ones. */
export function removeLeftovers(folder: string, pattern: RegExp): string[] {
  const living: string[] = []
  try {
    for (const { path, pid } of owned(folder, pattern)) {
      if (hasEnded(pid)) remove(path)
      else living.push(path)
    }
  } catch {
    // A folder may take files and not list them.
  }
  return living
}

export const ownPrefix = (parent: string, purpose: string): string => join(parent, `irscope-${purpose}-${process.pid}-`)

/** Removes the folders that killed processes had for that purpose. */
export function sweepFolders(parent: string, purpose: string): void {
  removeLeftovers(parent, new RegExp(`^irscope-${purpose}-(\\d+)-\\w{6}$`))
}

/** The folder lasts as long as `work` does. */
export async function withOwnFolder<Result>(
  parent: string,
  purpose: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  sweepFolders(parent, purpose)
  const folder = mkdtempSync(ownPrefix(parent, purpose))
  try {
    return await work(folder)
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}

function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true })
  } catch {
    // It is another user's.
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}
