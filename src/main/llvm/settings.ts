/** What irscope keeps in the user's folders: the tools that were added by hand, and what was learnt about tools. */
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { kindOf } from './command'

export const configFile = (name: string): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'irscope', name)

export const cacheFile = (name: string): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'irscope', name)

/** Null if there is no such file. */
export function readJson(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'))
  } catch (error) {
    if (error instanceof SyntaxError) throw new Error(`${path} is not JSON: ${error.message}`, { cause: error })
    return null
  }
}

/** In one step, since another irscope may be reading it. */
export function writeJson(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(`${path}.${process.pid}`, `${JSON.stringify(value, null, 2)}\n`)
  renameSync(`${path}.${process.pid}`, path)
}

const TOOLS = 'tools.json'

export function configuredTools(): string[] {
  const paths = readJson(configFile(TOOLS)) ?? []
  if (Array.isArray(paths) && paths.every((path) => typeof path === 'string')) return paths
  throw new Error(`${configFile(TOOLS)} must hold a list of paths`)
}

export function addTool(path: string): void {
  if (!kindOf(path)) throw new Error(`${path} is not named opt, llc, clang, clang++ or rustc`)
  writeJson(configFile(TOOLS), [...new Set([...configuredTools(), path])])
}

export function removeTool(path: string): void {
  const others = configuredTools().filter((each) => each !== path)
  writeJson(configFile(TOOLS), others)
}
