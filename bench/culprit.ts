/** `irscope culprit` with no arguments, on real miscompilations. Each must take under 10 s. */
import { spawnSync } from 'node:child_process'
import { MISCOMPILES } from '../src/testing/miscompiles.ts'
import { scratch } from './inputs.ts'
import { heading, irscope, row } from './measure.ts'

export function culprits(): void {
  const recording = scratch('culprit.irdb')
  const run = (...args: string[]): string => {
    const [program, ...words] = irscope(...args)
    return spawnSync(program, words, { encoding: 'utf8' }).stdout
  }
  heading('Miscompilation', 'Tool', 'From `main`', 'From `f`, with no input given', 'Versions compared')
  for (const { name, path, passes, guilty, wrongIn } of MISCOMPILES) {
    const tool = `opt-${wrongIn.at(-1)}`
    run('record', '--save', recording, '--', tool, '-disable-output', `-passes=${passes}`, path)
    const [whole, alone] = [[], ['--function', 'f']].map((options) => {
      const start = performance.now()
      const { pass, runs } = JSON.parse(run('culprit', recording, '--json', ...options)) as {
        pass: string
        runs: number
      }
      if (pass !== guilty) throw new Error(`${name} was put down to ${pass}`)
      return { time: `${((performance.now() - start) / 1000).toFixed(2)} s`, runs }
    })
    row(name, tool, whole.time, alone.time, String(alone.runs))
  }
}
