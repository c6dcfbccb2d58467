/** Recording a real `opt`, against what it costs without irscope. */
import { jsonSlice, scratch, sqlite } from './inputs.ts'
import { best, heading, irscope, row, spell } from './measure.ts'

export function recording(): void {
  const opt = (input: string): string[] => ['opt-22', '-O2', '-disable-output', input]
  const record = (input: string, ...options: string[]): string[] =>
    irscope('record', '--save', scratch('recorded.irdb'), ...options, '--', ...opt(input))

  heading('Recording opt-22 -O2', 'irscope record', 'Against', 'Which takes', 'Times as long')
  const [whole, changed] = best([record(jsonSlice()), [...opt(jsonSlice()), '-print-changed=quiet']], 3)
  const one = record(sqlite(), '--function', 'sqlite3VdbeMemStringify')
  const [single, outline, plain] = best([one, record(sqlite()), opt(sqlite())], 2)
  for (const [name, ours, against, theirs] of [
    ["SQLite's JSON functions, whole", whole, '`-print-changed=quiet`', changed],
    ['One function of SQLite', single, 'A plain compile', plain],
    ['The outline of SQLite', outline, 'A plain compile', plain],
  ] as const) {
    row(name, spell(ours), against, spell(theirs), `${(ours.seconds / theirs.seconds).toFixed(2)}×`)
  }
}
