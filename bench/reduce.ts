/** Reducing a crash, against `llvm-reduce` with a test that greps for it. */
import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { generated, root, scratch } from './inputs.ts'
import { best, heading, irscope, row, spell } from './measure.ts'

const CASES = join(root, 'src/main/service/reduce/cases')

export function reducing(): void {
  const flags = ['-O2', '-g', '-Xclang', '-disable-llvm-passes', '-S', '-emit-llvm', '-o', '-']
  const program = (): string => execFileSync('clang-19', [...flags, join(CASES, 'inventory.c')], { encoding: 'latin1' })
  const indirectLoop = readFileSync(join(CASES, 'indirect-loop.ll'), 'latin1')
  const [recording, test, ours, theirs] = ['crash.irdb', 'crashes.sh', 'ours.ll', 'theirs.ll'].map(scratch)
  const lines = (path: string): string => String(readFileSync(path, 'latin1').split('\n').length - 1)

  heading(
    'Reducing a crash of opt-19',
    'Lines',
    'irscope reduce',
    'To lines',
    'llvm-reduce-19',
    'To lines',
    'Times as fast',
  )
  for (const [name, input, pass, sign] of [
    [
      'A segmentation fault',
      generated('segfault.ll', () => program() + indirectLoop),
      'loop-simplifycfg',
      'LoopSimplifyCFGPass',
    ],
    ['A fatal error', generated('fixpoint.ll', program), 'instcombine', 'fixpoint'],
  ]) {
    const opt = ['opt-19', `-passes=${pass}`, '-disable-output']
    const [node, ...record] = irscope('record', '--save', recording, '--', ...opt, input)
    spawnSync(node, record)
    const script = `#!/bin/sh\nLLVM_DISABLE_SYMBOLIZATION=1 ${opt.join(' ')} "$1" 2>&1 | grep -q ${sign}\n`
    writeFileSync(test, script, { mode: 0o755 })
    const peer = ['llvm-reduce-19', `--test=${test}`, '-o', theirs, input]
    const [our, their] = best([irscope('reduce', recording, '-o', ours, '--force'), peer], 1)
    row(
      name,
      lines(input),
      spell(our),
      lines(ours),
      spell(their),
      lines(theirs),
      `${(their.seconds / our.seconds).toFixed(2)}×`,
    )
  }
}
