/** Reports on a large module. Each should take a few seconds at most, and stay under 20 MB. */
import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { byteSize } from '../src/shared/display/format.ts'
import { jsonSlice, scratch, sqlite } from './inputs.ts'
import { best, heading, irscope, row, spell } from './measure.ts'

export function reporting(): void {
  const [builtIn, real] = [scratch('report-built-in.irdb'), scratch('report-real.irdb')]
  for (const [node, ...args] of [
    irscope('opt', sqlite(), '--save', builtIn),
    irscope('record', '--save', real, '--', 'clang-22', '-O2', '-w', '-c', jsonSlice(), '-o', scratch('json.o')),
    irscope('fetch', real, '--all', '--remarks'),
  ]) {
    execFileSync(node, args, { stdio: 'ignore' })
  }

  heading('Report on', 'Format', 'irscope report', 'Its file')
  for (const [subject, args, endings] of [
    ['SQLite, built-in passes', [builtIn], ['html', 'md', 'json', 'pdf']],
    ['Its largest function', [builtIn, '--function', 'sqlite3VdbeExec'], ['html']],
    ["SQLite's JSON functions, clang -O2", [real], ['html', 'md']],
  ] as const) {
    for (const ending of endings) {
      const path = scratch(`report.${ending}`)
      const [cost] = best([irscope('report', ...args, '-o', path)], 2)
      row(subject, ending, spell(cost), byteSize(statSync(path).size))
    }
  }
}
