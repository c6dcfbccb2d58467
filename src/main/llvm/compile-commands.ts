import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import * as v from 'valibot'
import type { CompileCommand } from '../../shared/model/recording'
import { splitCommand } from './command'

const place = { directory: v.string(), file: v.string() }
const database = v.array(
  v.union([v.object({ ...place, arguments: v.array(v.string()) }), v.object({ ...place, command: v.string() })]),
)

/** The entries of a compile_commands.json, with absolute paths for their folders and files. */
export function readCompileCommands(path: string): CompileCommand[] {
  const text = readFileSync(path, 'utf8')
  try {
    return v.parse(database, JSON.parse(text)).map((entry) => {
      const folder = resolve(dirname(path), entry.directory)
      const words = 'arguments' in entry ? entry.arguments : splitCommand(entry.command)
      return { words, folder, file: resolve(folder, entry.file) }
    })
  } catch (error) {
    const why = v.isValiError(error)
      ? 'it must be a list of entries, each with directory, file, and command or arguments'
      : (error as Error).message
    throw new Error(`${path} is not a compilation database: ${why}`, { cause: error })
  }
}
