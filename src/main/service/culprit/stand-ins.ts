/** Puts files in the place of the user's own for a while. */
import { copyFileSync, lstatSync, lutimesSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'

const exists = (path: string): boolean => !!lstatSync(path, { throwIfNoEntry: false })

/**
 * During `work`, each file of `made` stands in `home`. Its namesake waits beside it, and comes back with a new time,
 * so that a build tool remakes whatever was built from the stand-in.
 */
export async function withStandIns<Result>(made: string, home: string, work: () => Promise<Result>): Promise<Result> {
  const undo: (() => void)[] = []
  const restore = (): void => undo.splice(0).forEach((step) => step())
  process.on('exit', restore)
  try {
    for (const { name } of readdirSync(made, { withFileTypes: true }).filter((entry) => entry.isFile())) {
      const [path, kept] = [join(home, name), join(home, `${name}.irscope-original`)]
      if (exists(kept))
        throw new Error(`another search has set ${path} aside as ${kept}; rename that back, or delete it`)
      if (exists(path)) renameSync(path, kept)
      undo.push(() => {
        if (!exists(kept)) return rmSync(path, { force: true })
        renameSync(kept, path)
        lutimesSync(path, new Date(), new Date())
      })
      copyFileSync(join(made, name), path)
    }
    return await work()
  } finally {
    process.off('exit', restore)
    restore()
  }
}
