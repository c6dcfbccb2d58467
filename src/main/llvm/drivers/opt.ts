/** opt and llc, which take LLVM's options as their own. */
import { readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { MAX_FILE_BYTES } from '../../text/limits'
import { parseModule } from '../../text/parser/module'
import { printModule } from '../../text/printer/module'
import { isBitcode } from '../../text/source'
import { run, type Launch } from '../process'
import {
  expandArguments,
  LEGACY_OUTLINE,
  namesIn,
  printing,
  REMARKS,
  SAMPLE_IR,
  valued,
  without,
  writing,
  type Driver,
  type TraceFlags,
  type ToolJob,
} from './driver'

const namesAnotherFile = valued('load|load-pass-plugin|[\\w-]+-(?:file|path|summary)')

/** A trace's options change how any IR is printed. */
const PRINTS_IR = /^--?(?:S$|stop-|run-pass)|\bprint\b|\bdot-/

const DIALECT = /^--?(?:mtriple=|data-layout=|opaque-pointers|strip-debug)/
const SLOW_TO_PRINT = 2_000_000

/** Whether a large text comes from this same LLVM, so that having it printed again is not worth the time. */
const isAsPrinted = (bytes: Buffer, version: string): boolean =>
  bytes.length > SLOW_TO_PRINT &&
  bytes.toString('latin1', 0, 11) === '; ModuleID ' &&
  bytes.lastIndexOf(`clang version ${version}`) > 0

/** llc cannot print its input, which may be bitcode or written by hand. */
async function laidOut(bytes: Buffer): Promise<Buffer> {
  if (isBitcode(bytes)) return (await import('../disassemble')).disassemble(bytes, MAX_FILE_BYTES).text
  const parsed = parseModule(bytes)
  return parsed.diagnostics().some(({ severity }) => severity === 'error') ? bytes : printModule(parsed.module)
}

function driver(kind: 'opt' | 'llc'): Driver {
  function withFlags(command: Launch, { llvm, outline, remarks }: TraceFlags): Launch {
    const [program, ...args] = command.words
    const words = [program, ...llvm]
    const isLegacy = kind === 'llc' || args.some((word) => /^--?enable-new-pm=(?:0|false)$/.test(word))
    if (outline && isLegacy) words.push(LEGACY_OUTLINE)
    else if (outline === 'all') words.push('-debug-pass-manager=quiet')
    if (remarks) {
      words.push(`-pass-remarks=${REMARKS.passed}`, `-pass-remarks-missed=${REMARKS.missed}`)
      words.push(`-pass-remarks-analysis=${REMARKS.analysis}`)
    }
    return { ...command, words: [...words, ...without(args, printing)] }
  }

  return {
    remarksAreFree: true,
    hasManyModules: false,
    identify: ([program]) => ({ tool: [program], version: ['--version'] }),
    sample: { name: 'sample.ll', text: SAMPLE_IR, args: ['-O1', 'sample.ll', '-o', 'sample.out'] },
    withFlags,
    jobs(command, temporary) {
      const { folder } = command
      const [program, ...given] = command.words
      const args = expandArguments(given, folder)
      const harmless = without(args, writing)
      const isFile = (word: string): boolean => !!statSync(resolve(folder, word), { throwIfNoEntry: false })
      const operands = without(harmless, namesAnotherFile).filter((word) => !word.startsWith('-'))
      const source = operands.findLast(isFile) ?? operands.findLast((word) => /\.(ll|bc)$/.test(word)) ?? '-'
      const output = ['-o', join(temporary, 'output')]

      const job: ToolJob = {
        source,
        launch: (flags) => withFlags({ folder, words: [program, ...harmless, ...output] }, flags),
        dependencies: () => namesIn([...harmless, ...given.filter((word) => word.startsWith('@'))]),
        async input({ stdin, version, signal }) {
          const bytes = stdin ?? (isFile(source) ? readFileSync(resolve(folder, source)) : null)
          const dialect = harmless.filter((word) => DIALECT.test(word))
          if (!bytes || (dialect.length === 0 && isAsPrinted(bytes, version))) return bytes
          if (kind === 'llc') return laidOut(bytes)
          // As this opt prints it, so that what its reader adds or upgrades is not put down to the first pass.
          const words = [program, '-S', '-disable-verify', ...dialect, source]
          const { status, stdout } = await run({ words, folder, input: stdin }, signal, { stdout: 'pipe' })
          return status === 0 ? stdout : null
        },
      }
      return Promise.resolve({
        jobs: [job],
        sameWithFlags: !args.some((word) => printing(word) || PRINTS_IR.test(word)),
      })
    },
  }
}

export const opt = driver('opt')
export const llc = driver('llc')
