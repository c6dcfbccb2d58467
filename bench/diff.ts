/** The diff's speed, and the matcher's precision and recall. */
import { execFileSync, spawnSync } from 'node:child_process'
import { openSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadEngine } from './bundle.ts'
import type * as Engine from './diff/engine.ts'
import { root, scratch, sqlite, sqliteNumbered } from './inputs.ts'
import { heading, irscope, race, row } from './measure.ts'

const tool = (name: string, ...args: string[]): string =>
  execFileSync(name, args, { encoding: 'latin1', maxBuffer: 2 ** 29 })

/** A recording of a log, and so without identity. `write` gives each instruction at each step, or null if it is gone. */
function recorded(
  name: string,
  size: number,
  steps: number,
  write: (step: number, index: number) => string | null,
): string {
  const dump = (step: number): string => {
    const lines: string[] = []
    for (let index = 0; index < size; index++) {
      const operation = write(step, index)
      if (operation)
        lines.push(`  %${lines.length} = ${operation} ${lines.length ? `%${lines.length - 1}` : '%x'}, ${index % 50}\n`)
    }
    const header = step === 0 ? 'Before InstCombinePass' : 'After InstCombinePass'
    return `*** IR Dump ${header} on f ***\ndefine i32 @f(i32 %x) {\nentry:\n${lines.join('')}  ret i32 %${lines.length - 1}\n}\n`
  }
  const [log, path] = [scratch(`${name}.log`), scratch(`${name}.irdb`)]
  writeFileSync(log, Array.from({ length: steps + 1 }, (_, step) => dump(step)).join(''))
  const [node, ...args] = irscope('import', log, '--save', path)
  execFileSync(node, args, { stdio: 'ignore' })
  return path
}

export async function diffs(): Promise<void> {
  const [named, numbered] = [sqlite(), sqliteNumbered()]
  heading('Work', 'irscope', 'llvm-diff-22', 'Speed-up')
  race('SQLite with and without names', irscope('diff', named, numbered), ['llvm-diff-22', named, numbered])

  const { timeStep, timeBlame } = await loadEngine<typeof Engine>('diff')
  const median = (time: () => number): string =>
    `${Array.from({ length: 5 }, time)
      .sort((a, b) => a - b)[2]
      .toFixed(0)} ms`
  const OPERATIONS = ['add i32', 'xor i32', 'mul i32']
  const few = (step: number, index: number): string | null => (index % 200 < step ? null : OPERATIONS[index % 3])
  const all = (step: number, index: number): string => OPERATIONS[(index + step) % 3]
  const flags = (step: number, index: number): string => (index < step ? 'add nsw i32' : 'add i32')
  heading('Without identity', 'Time')
  for (const [work, time, path] of [
    ['One step, 20,000 instructions, 100 removed', timeStep, recorded('few', 20_000, 2, few)],
    ['One step, 20,000 instructions, all changed', timeStep, recorded('all', 20_000, 2, all)],
    ['One step, 200,000 instructions, all changed', timeStep, recorded('more', 200_000, 2, all)],
    ['Blame, 200 instructions, 200 steps that change them', timeBlame, recorded('blame', 200, 200, flags)],
  ] as const) {
    row(
      work,
      median(() => time(path)),
    )
  }
}

export async function matching(): Promise<void> {
  const [slice, keeper, log] = ['json.ll', 'keep-memory.so', 'addresses.log'].map(scratch)
  tool('llvm-extract-22', '--rfunc=^json', '-S', sqlite(), '-o', slice)
  tool('clang++-22', '-shared', '-fPIC', join(root, 'bench', 'diff', 'keep-memory.cpp'), '-o', keeper)
  const flags = ['-O2', '-disable-output', '-print-changed=quiet', '-print-loop-func-scope', '-print-inst-addrs']
  const { status } = spawnSync('opt-22', [...flags, slice], {
    env: { ...process.env, LD_PRELOAD: keeper },
    stdio: ['ignore', 'ignore', openSync(log, 'w')],
  })
  if (status !== 0) throw new Error(`opt-22 failed; see ${log}`)

  const { measure, withoutNames } = await loadEngine<typeof Engine>('diff')
  heading('Matcher sees', 'Instructions', 'Steps', 'True pairs', 'Precision', 'Recall')
  for (const [sees, hide] of [
    ['Names', undefined],
    ['No names', withoutNames],
  ] as const) {
    const { steps, all, changed } = measure(readFileSync(log, 'latin1'), hide)
    row(sees, 'All', steps.toLocaleString('en'), ...all.cells())
    row(sees, 'New or changed', steps.toLocaleString('en'), ...changed.cells())
  }
}
