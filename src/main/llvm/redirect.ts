/** A command that does all of its work, linking included, but puts its output in another folder. */
import { mkdtempSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { Command, ToolKind } from '../../shared/model/recording'
import { expandArguments, valued, without, writing } from './drivers/driver'

export interface Redirected {
  words: string[]
  /** The file that it writes or, for rustc's `--out-dir`, the folder. */
  output: string
  /** The folder that it would have written to; null if it names none. */
  home: string | null
}

/** Each gives how many words an option has that names a file to write, other than the output. */
const SIDE_FILES: Record<ToolKind, (word: string, next: string) => number> = {
  opt: (word) => writing(word) || Number(/^--?disable-output$/.test(word)),
  llc: writing,
  clang: (word, next) =>
    /^-(?:M[FTQJ]|-serialize-diagnostics)$/.test(word) || (word === '-mllvm' && writing(next))
      ? 2
      : Number(/^-(?:M[FTQJ].|M?MD$|MP$|Wp,-M|-?save-temps|ftime-trace=|foptimization-record-file=)/.test(word)),
  rustc: valued('error-format|json'),
}

/** `scratch` takes what must be new for each run. */
export function redirect(kind: ToolKind, command: Command, folder: string, scratch: string): Redirected {
  const [program, ...given] = command.words
  const split = kind === 'rustc' ? (text: string) => text.split(/\r?\n/).filter(Boolean) : undefined
  const isJoined = kind === 'clang' || kind === 'rustc'
  let named: string | null = null
  let isFolder = false
  const args = without(expandArguments(given, command.folder, split), (word, next) => {
    const found =
      /^--?(o|output|out-dir)(?:=(.*))?$/s.exec(word) ?? (isJoined ? /^-(o)(?!bj|pt)(.+)/s.exec(word) : null)
    if (!found) return SIDE_FILES[kind](word, next)
    named = found.at(2) ?? next
    isFolder = found[1] === 'out-dir'
    return found.at(2) === undefined ? 2 : 1
  }).map((word) =>
    kind === 'rustc'
      ? word
          .replace(/(?<=^(?:-C|--codegen=)?incremental=).*/s, () => mkdtempSync(join(scratch, 'cache-')))
          .replace(/(?<=(?:^|^--emit=|,)(?:asm|llvm-bc|llvm-ir|obj|metadata|link|dep-info|mir))=[^,]*/g, '')
      : word,
  )
  return place([program, ...args], named, isFolder, command.folder, folder)
}

function place(words: string[], named: string | null, isFolder: boolean, from: string, to: string): Redirected {
  const path = named === null || named === '-' || named.startsWith('/dev/') ? null : resolve(from, named)
  if (isFolder) return { words: [...words, '--out-dir', to], output: to, home: path }
  const output = join(to, path === null ? 'output' : basename(path))
  return { words: [...words, '-o', output], output, home: path && dirname(path) }
}
