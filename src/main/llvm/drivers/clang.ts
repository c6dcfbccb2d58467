/** clang and clang++. Its jobs are the `-cc1` commands that it would start, in which every output is spelt out. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { splitCommand } from '../command'
import { run, type Launch } from '../process'
import {
  expandArguments,
  LEGACY_OUTLINE,
  namesIn,
  printing,
  readDependencies,
  REMARKS,
  SAMPLE_IR,
  valued,
  without,
  writing,
  type Driver,
  type TraceFlags,
  type ToolJob,
} from './driver'

const RUNS_PASSES = /^-(?:S|emit-obj|emit-llvm|emit-llvm-bc)$/

/** Outputs that must stay, since asking for them changes the IR or the passes. */
const REDIRECTED = /^-(?:split-dwarf-output|coverage-notes-file|opt-record-file|fmodules-cache-path)(=|$)/

const dropped = valued(
  'o|dumpdir|dependency-(?:file|dot)|MT|module-dependency-dir|fthin-link-bitcode|fmodule-output|symbol-graph-dir|' +
    '(?:stack-usage|serialize-diagnostic|header-include|diagnostic-log|stats)-file',
)

/** With these the flags would show: in the output, in how its IR is printed, or among messages that were asked for. */
const SHOWS_FLAGS = /^-(?:dwarf-debug-flags|record-command-line|gcodeview|fembed-bitcode|emit-llvm$|R|fdebug-pass|v$)/

/** These write files even under `-###`, or split a compile into several jobs. */
const leavesFiles = (word: string): number =>
  /^-(?:MJ|gen-cdb-fragment-path)$/.test(word) ? 2 : Number(/^(?:--?save-temps|-MJ)/.test(word))

function cc1Flags({ llvm, outline, remarks }: TraceFlags): string[] {
  const words = llvm.flatMap((flag) => ['-mllvm', flag])
  if (outline) words.push('-mllvm', LEGACY_OUTLINE)
  if (outline === 'all') words.push('-fdebug-pass-manager')
  if (remarks) {
    words.push(`-Rpass=${REMARKS.passed}`, `-Rpass-missed=${REMARKS.missed}`, `-Rpass-analysis=${REMARKS.analysis}`)
    words.push('-fno-caret-diagnostics')
  }
  return words
}

function jobOf(cc1: string[], folder: string, prefix: string, argumentFiles: string[]): ToolJob {
  const kept = without(cc1, (word, next) => {
    if (word === '-mllvm') return 2 * (printing(next) || writing(next))
    return (
      dropped(word) ||
      Number(/^-(?:ftime-trace(?:=|$)|fcolor-diagnostics|fmessage-length|fdiagnostics-format=)/.test(word))
    )
  })
  const words = kept.map((word, index) => {
    const own = REDIRECTED.exec(word)
    if (own?.[1]) return `${own[0]}${prefix}${index}`
    return REDIRECTED.exec(kept[index - 1] ?? '')?.[1] === '' ? `${prefix}${index}` : word
  })
  const [output, dependencies] = [`${prefix}output`, `${prefix}dependencies`]
  const listing = ['-o', output, '-dependency-file', dependencies, '-MT', 'output', '-sys-header-deps']
  const source = cc1[cc1.lastIndexOf('-x') + 2]

  return {
    source,
    launch: (flags) => ({ folder, words: [...words, ...listing, ...cc1Flags(flags)] }),
    dependencies: () =>
      [
        ...namesIn([...words, ...argumentFiles].filter((word) => word !== cc1[0] && !word.includes(prefix))),
        ...readDependencies(dependencies),
      ].filter((name) => !/\.(?:dwo|gcda|profraw)$/.test(name)),
    async input({ stdin, signal }) {
      const frontEnd = words.map((word) => (RUNS_PASSES.test(word) ? '-emit-llvm' : word))
      const launch = { folder, input: stdin, words: [...frontEnd, ...listing, '-disable-llvm-passes'] }
      return (await run(launch, signal)).status === 0 ? readFileSync(output) : null
    },
  }
}

export const clang: Driver = {
  // Asking for remarks gives every instruction a debug location.
  remarksAreFree: false,
  hasManyModules: false,
  identify: ([program]) => ({ tool: [program], version: ['--version'] }),
  sample: { name: 'sample.ll', text: SAMPLE_IR, args: ['-O1', '-S', '-emit-llvm', 'sample.ll', '-o', 'sample.out'] },

  withFlags(command: Launch, flags: TraceFlags): Launch {
    const [program, ...args] = command.words
    return { ...command, words: [program, ...cc1Flags(flags).flatMap((word) => ['-Xclang', word]), ...args] }
  },

  async jobs({ words: [program, ...given], folder }, temporary, signal) {
    const args = expandArguments(given, folder)
    const plain = without(args, leavesFiles)
    // The driver names its temporary files by making them.
    const environment = { TMPDIR: temporary }
    const { stderr } = await run({ words: [program, '-###', ...plain], folder, environment }, signal)
    const commands = stderr.split('\n').flatMap((line) => (line.startsWith(' "') ? [splitCommand(line)] : []))
    const argumentFiles = given.filter((word) => word.startsWith('@'))
    return {
      jobs: commands
        .filter((words) => words[1] === '-cc1' && words.some((word) => RUNS_PASSES.test(word)))
        .map((cc1, index) => jobOf(cc1, folder, join(temporary, `job-${index}-`), argumentFiles)),
      sameWithFlags:
        commands.length === 1 &&
        plain.length === args.length &&
        !commands[0].some((word) => SHOWS_FLAGS.test(word) || printing(word)),
    }
  },
}
