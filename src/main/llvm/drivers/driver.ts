/** What differs between opt, llc, clang and rustc: how they take flags, and how they name inputs and outputs. */
import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { splitCommand } from '../command'
import type { Launch } from '../process'

/** What a run is asked to tell. */
export interface TraceFlags {
  /** Options of LLVM itself. */
  llvm: string[]
  /** A line for every pass that runs, or only for those of code generation. */
  outline?: 'all' | 'codegen'
  remarks?: boolean
}

/** One process of a command that runs LLVM, made harmless: it writes only to a temporary folder. */
export interface ToolJob {
  /** The file that it compiles; `-` is standard input. */
  source: string
  launch(flags: TraceFlags): Launch
  /** The module before any pass. Null where only the trace tells it, or the tool refuses its input. */
  input(given: { stdin?: Buffer; version: string; signal: AbortSignal }): Promise<Buffer | null>
  /** The files that it reads, as far as the runs so far have told. */
  dependencies(): string[]
}

export interface Driver {
  /** Whether remarks can be had without changing the IR. */
  remarksAreFree: boolean
  /** Whether one job can hold several modules. Only its trace then tells their names and their inputs. */
  hasManyModules: boolean
  /** The words that choose the tool, and those that make it tell its version. */
  identify(words: string[]): { tool: string[]; version: string[] }
  /** A tiny input, and the arguments that optimise it when it is in the working folder. */
  sample: { name: string; text: string; args: string[] }
  /** The user's own command, with flags. */
  withFlags(command: Launch, flags: TraceFlags): Launch
  /** `sameWithFlags` says that flags change neither the command's output nor its own messages. */
  jobs(command: Launch, temporary: string, signal: AbortSignal): Promise<{ jobs: ToolJob[]; sameWithFlags: boolean }>
}

/** The old pass manager, which still generates code, tells its passes only this way. */
export const LEGACY_OUTLINE = '-debug-pass=Executions'

export const SAMPLE_IR = `define i32 @f(i32 %n) {
  br label %loop
loop:
  %i = phi i32 [ 1, %0 ], [ %next, %loop ]
  %next = mul i32 %i, 3
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}
`

/** The passes whose remarks are asked for. What GVN and LICM did not do would bury all else, and slow the compile. */
export const REMARKS = {
  passed: 'inline|loop-|vectoriz|licm|gvn|tailcall|TTI',
  missed: 'inline|loop-|vectoriz',
  analysis: 'loop-|vectoriz',
}

const PRINTING_WITH_VALUE =
  'print-(?:before|after)(?:-pass-number)?|filter-print-funcs|filter-passes|ir-dump-directory|debug-pass|debug-only|' +
  'pass-remarks(?:-missed|-analysis)?'
const PRINTING_SWITCH =
  'print-(?:(?:before|after)-(?:all|isel)|(?:before-)?changed|module-scope|loop-func-scope|pass-numbers|inst-addrs|' +
  'on-crash|isel-input)|debug|debug-pass-manager'
/** The options by which LLVM writes a file. */
const WRITING =
  'o|(?:lto-)?pass-remarks-output|(?:time-trace|info-output|stats|thin-link-bitcode|stack-usage)-file|' +
  'split-dwarf-output|[\\w-]+-(?:export|write-summary|ir-path|crash-path)'

const SWITCH = new RegExp(`^--?(?:${PRINTING_SWITCH})(?:=|$)`)

/** For `without`: the options whose name matches, as `-name value` or `-name=value`, with one dash or two. */
export function valued(names: string): (word: string) => number {
  const option = new RegExp(`^--?(?:${names})(=|$)`)
  return (word) => {
    const found = option.exec(word)
    return found ? (found[1] ? 1 : 2) : 0
  }
}

const printingWithValue = valued(PRINTING_WITH_VALUE)

/** For `without`: LLVM's options that would disturb a trace. */
export const printing = (word: string): number => (SWITCH.test(word) ? 1 : printingWithValue(word))

/** For `without`: LLVM's options that name a file to write. */
export const writing = valued(WRITING)

/** The words less those options that `takes` knows: it gives how many words an option has, or 0 to keep the word. */
export function without(words: readonly string[], takes: (word: string, next: string) => number): string[] {
  const kept: string[] = []
  for (let index = 0; index < words.length;) {
    const count = takes(words[index], words[index + 1] ?? '')
    if (count === 0) kept.push(words[index])
    index += count || 1
  }
  return kept
}

/** Puts the words of each `@file` in its place. */
export function expandArguments(args: readonly string[], folder: string, split = splitCommand): string[] {
  return args.flatMap((word) => {
    const path = resolve(folder, word.slice(1))
    return word.startsWith('@') && existsSync(path) ? split(readFileSync(path, 'utf8')) : [word]
  })
}

/** What the first rule of a Make dependency file needs. Empty if the file was not written. */
export function readDependencies(path: string): string[] {
  if (!existsSync(path)) return []
  const rule = readFileSync(path, 'utf8').replaceAll('\\\n', ' ').split('\n')[0]
  const names = rule.slice(rule.indexOf(': ') + 2).match(/(?:\\.|\S)+/g) ?? []
  return names.map((name) => name.replace(/\\([ #])/g, '$1').replaceAll('$$', '$'))
}

/** Whatever might be the name of a file in `a.ll`, `@args` or `-load=plugin.so`. A path may itself hold `=`. */
export const namesIn = (args: readonly string[]): string[] =>
  args.flatMap((word) =>
    word
      .replace(/^@/, '')
      .split('=')
      .map((_, index, pieces) => pieces.slice(index).join('=')),
  )
