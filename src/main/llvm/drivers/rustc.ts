/** rustc, whose one job can hold several modules. */
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { run, type Launch } from '../process'
import {
  expandArguments,
  LEGACY_OUTLINE,
  namesIn,
  printing,
  readDependencies,
  valued,
  without,
  writing,
  type Driver,
  type TraceFlags,
  type ToolJob,
} from './driver'

/** rustc takes no patterns. */
const REMARKS = 'inline always-inline loop-vectorize slp-vectorizer loop-unroll loop-idiom loop-delete tailcallelim'

const namesOutput = valued('out-dir|emit|error-format|json|color|print')
const writesElsewhere =
  /^-(?:o|Cremark=|Cincremental=|Z(?:self-profile|dump-|remark-dir|temps-dir|llvm-time-trace|print-llvm|metrics-dir))/

/** rustup's `+nightly` must come first. */
const toolWords = (words: string[]): string[] => words.slice(0, words[1]?.startsWith('+') ? 2 : 1)

/** Makes one word of each option that matters here and its value. */
function joinValues(args: string[]): string[] {
  const joined: string[] = []
  for (let index = 0; index < args.length; index++) {
    const word = args[index]
    if (/^-[CZo]$/.test(word)) joined.push(word + args[++index])
    else if (word === '--emit') joined.push(`--emit=${args[++index]}`)
    else if (word === '--codegen') joined.push(`-C${args[++index]}`)
    else joined.push(word.replace(/^--codegen=/, '-C'))
  }
  return joined
}

function withFlags(command: Launch, { llvm, outline, remarks }: TraceFlags): Launch {
  // With no pass to report on, this prints each module as it starts and a line for each pass, and costs nothing more.
  const options = outline ? [...llvm, '-print-changed', '-filter-passes=none', LEGACY_OUTLINE] : llvm
  const words = [...command.words, ...options.map((option) => `-Cllvm-args=${option}`)]
  if (remarks) words.push(`-Cremark=${REMARKS}`)
  return { ...command, words }
}

export const rustc: Driver = {
  remarksAreFree: true,
  hasManyModules: true,
  identify: (words) => ({ tool: toolWords(words), version: ['-vV'] }),
  sample: {
    name: 'sample.rs',
    text: '#[no_mangle] pub fn f(n: u32) -> u32 { let mut i = 1u32; while i < n { i = i.wrapping_mul(3) } i }',
    args: ['-O', '--crate-type=lib', '--emit=llvm-ir', 'sample.rs', '-o', 'sample.out'],
  },
  withFlags,

  async jobs({ words: [program, ...given], folder }, temporary, signal) {
    const args = joinValues(expandArguments(given, folder, (text) => text.split(/\r?\n/).filter(Boolean)))
    const harmless = without(args, (word) => namesOutput(word) || Number(writesElsewhere.test(word))).map((word) => {
      const options = /^-Cllvm[-_]args=(.*)/s.exec(word)?.[1].split(/\s+/)
      return options ? `-Cllvm-args=${without(options, (each) => printing(each) || writing(each)).join(' ')}` : word
    })
    // What is emitted, and whether -o is given, decide the number of modules and whether values have names.
    const kinds = args.flatMap((word) => (word.startsWith('--emit=') ? word.slice(7).split(',') : []))
    const emitted = kinds.map((kind) => kind.split('=')[0]).filter((kind) => kind !== 'dep-info')
    const dependencies = join(temporary, 'dependencies')
    const outputs = [
      `--emit=${[...(kinds.length > 0 ? emitted : ['link']), `dep-info=${dependencies}`].join(',')}`,
      ...(args.some((word) => word.startsWith('-o')) ? ['-o', join(temporary, 'output')] : ['--out-dir', temporary]),
      // Linking tells nothing, and its arguments may name files to write.
      '-Clinker=true',
    ]
    // Threads would interleave what they print. Given a job server with no tokens, rustc works on one module at a time.
    await run({ words: ['mkfifo', 'tokens'], folder: temporary }, signal)
    const environment = { CARGO_MAKEFLAGS: `--jobserver-auth=fifo:${join(temporary, 'tokens')}` }
    // It decides how a crate is split. An empty cache for each run makes rustc compile all of it.
    const isIncremental = args.some((word) => word.startsWith('-Cincremental='))
    const cache = (): string[] => (isIncremental ? [`-Cincremental=${mkdtempSync(join(temporary, 'cache-'))}`] : [])
    const job: ToolJob = {
      source: args.find((word) => word === '-' || word.endsWith('.rs')) ?? 'crate',
      launch: (flags) =>
        withFlags({ folder, environment, words: [program, ...harmless, ...cache(), ...outputs] }, flags),
      input: () => Promise.resolve(null),
      dependencies: () => [
        ...namesIn([...harmless, ...given.filter((word) => word.startsWith('@'))]),
        ...readDependencies(dependencies),
      ],
    }
    // The flags go into the hash of the crate, and so into its library.
    return { jobs: [job], sameWithFlags: false }
  },
}
