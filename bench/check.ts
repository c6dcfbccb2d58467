/** Checking every step of compilers that are taken to be right: nobody may be accused. */
import { execFileSync, spawnSync } from 'node:child_process'
import { cached, scratch } from './inputs.ts'
import { heading, irscope, row } from './measure.ts'

const PROGRAMS = 20
const SMALL = '--max-funcs 3 --max-block-depth 3 --max-block-size 3 --max-expr-complexity 6 --max-array-dim 2'
const VERDICTS = ['refuted', 'unknown', 'tested', 'proved']

interface Judged {
  step: number
  pass: string
  verdict: string
  reason: string
}

export function checking(): void {
  const recording = scratch('checked.irdb')
  const accusations: string[] = []
  heading('Every step of clang-22 -O2', ...VERDICTS, 'Time')
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    const source = cached(`csmith-${seed}.c`, (path) =>
      execFileSync('csmith', ['--seed', `${seed}`, ...SMALL.split(' '), '-o', path], { cwd: scratch('.') }),
    )
    const compile = ['clang-22', '-w', '-O2', '-I/usr/include/csmith', '-c', source, '-o', scratch('checked.o')]
    const [node, ...words] = irscope()
    execFileSync(node, [...words, 'record', '--save', recording, '--', ...compile])
    const start = performance.now()
    const { stdout } = spawnSync(node, [...words, 'check', recording, '--json', '--timeout', '0.5'], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
      maxBuffer: 2 ** 28,
    })
    const steps = JSON.parse(stdout) as Judged[]
    const having = (wanted: string): Judged[] => steps.filter(({ verdict }) => verdict === wanted)
    const seconds = (performance.now() - start) / 1000
    row(`Csmith, seed ${seed}`, ...VERDICTS.map((verdict) => `${having(verdict).length}`), `${seconds.toFixed(0)} s`)
    for (const { step, pass, reason } of having('refuted'))
      accusations.push(`seed ${seed}, step ${step}, ${pass}: ${reason}`)
  }
  if (accusations.length > 0) throw new Error(accusations.join('\n'))
}
