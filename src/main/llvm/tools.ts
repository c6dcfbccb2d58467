import { accessSync, constants, readdirSync } from 'node:fs'
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path'

/** Every `name` and `name-N` on the path: the versioned ones, newest first, and then the plain ones. */
export function findTools(name: string, searchPath = process.env.PATH ?? ''): string[] {
  const found: { path: string; version: number }[] = []
  for (const folder of searchPath.split(delimiter).filter(isAbsolute)) {
    for (const file of filesIn(folder)) {
      const suffix = file.startsWith(name) ? /^(?:-(\d+))?(?:\.exe)?$/.exec(file.slice(name.length)) : null
      if (suffix && canRun(join(folder, file)))
        found.push({ path: join(folder, file), version: Number(suffix[1] ?? 0) })
    }
  }
  return found.sort((a, b) => b.version - a.version).map((tool) => tool.path)
}

/** The absolute path of what a shell would run, or null. Links are kept, since clang++ and rustc go by their name. */
export function findProgram(name: string, folder: string): string | null {
  const folders = name === basename(name) ? (process.env.PATH ?? '').split(delimiter).filter(isAbsolute) : [folder]
  return folders.flatMap((each) => [resolve(each, name), resolve(each, `${name}.exe`)]).find(canRun) ?? null
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    return []
  }
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}
