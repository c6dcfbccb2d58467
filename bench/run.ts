/** The interpreter beside `lli -force-interpreter`, and the time of a step back. */
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadEngine } from './bundle.ts'
import { cached, root } from './inputs.ts'
import { heading, irscope, race, row } from './measure.ts'
import type * as Engine from './run/engine.ts'

const KERNELS = {
  'Sieve, sort and recursion': 'INTEGERS',
  '64-bit hashing': 'HASHING',
  'Matrix product': 'FLOATS',
  'Matrix product through restrict': 'RESTRICTED',
}
const STEPS = 100_000_000

function kernel(name: string, level: string): string {
  const flags = [level, '-fno-builtin', '-ffp-contract=off', `-D${name}`, '-S', '-emit-llvm']
  return cached(`${name}${level}.ll`, (path) =>
    execFileSync('clang-22', [...flags, join(root, 'bench/run/kernels.c'), '-o', path]),
  )
}

export function running(): void {
  heading('Program', 'irscope', 'lli-22 -force-interpreter', 'Speed-up')
  for (const [title, name] of Object.entries(KERNELS)) {
    race(title, irscope('run', kernel(name, '-O1')), ['lli-22', '-force-interpreter', kernel(name, '-O1')])
  }
}

export async function reversing(): Promise<void> {
  const { stepBack } = await loadEngine<typeof Engine>('run')
  const { times, bytes } = stepBack(readFileSync(kernel('INTEGERS', '-O0')), STEPS, 50)
  heading('After', 'Step back, median', 'Slowest of 50', 'Checkpoints')
  const sorted = times.toSorted((a, b) => a - b).map((time) => `${time.toFixed(0)} ms`)
  row('100 million instructions', sorted[25], sorted[49], `${(bytes / 2 ** 20).toFixed(1)} MB`)
}
