/** Importing a large pass log, against compressing it. */
import { execFileSync } from 'node:child_process'
import { openSync, statSync } from 'node:fs'
import { cached, jsonSlice, scratch } from './inputs.ts'
import { best, heading, irscope, row, spell } from './measure.ts'

/** Every dump of `-O2` on SQLite's JSON functions. LLVM takes a minute or two to write it. */
function largeLog(): string {
  const flags = ['-O2', '-disable-output', '-print-before-all', '-print-after-all', jsonSlice()]
  return cached('json.log', (path) =>
    execFileSync('opt-22', flags, { stdio: ['ignore', 'ignore', openSync(path, 'w')] }),
  )
}

const megabytes = (path: string): string => `${(statSync(path).size / 1e6).toFixed(2)} MB`

export function importing(): void {
  const log = largeLog()
  const longer = cached('json-12.log', (path) =>
    execFileSync('cat', Array<string>(12).fill(log), { stdio: ['ignore', openSync(path, 'w'), 'inherit'] }),
  )
  const [recording, packed] = [scratch('log.irdb'), scratch('log.zst')]
  heading('Log', 'irscope import', 'Its file', 'zstd -3', 'Its file', 'Times as long')
  for (const [path, rounds] of [
    [log, 5],
    [longer, 1],
  ] as const) {
    const [ours, theirs] = best(
      [irscope('import', path, '--save', recording), ['zstd', '-q', '-3', '-T1', '-f', path, '-o', packed]],
      rounds,
    )
    row(
      megabytes(path),
      spell(ours),
      megabytes(recording),
      spell(theirs),
      megabytes(packed),
      `${(ours.seconds / theirs.seconds).toFixed(1)}×`,
    )
  }
}
