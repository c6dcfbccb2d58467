/** Every command on every kind and size of module, and the start of the program itself. */
import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { sample, scratch } from '../inputs.ts'
import { best, heading, irscope, row } from '../measure.ts'
import { tabulate } from './table.ts'

const WORK = ['--function', 'work']
const ARGS = ['--args', 'i32 5, ptr i32 1']

/** In an order in which each finds the files that it needs. */
function commandsOn(file: string): Record<string, () => string[]> {
  const [recording, result] = [scratch('sweep.irdb'), scratch('sweep.ll')]
  const output = (...args: string[]): string => {
    const [node, ...rest] = irscope(...args)
    return execFileSync(node, rest, { encoding: 'utf8', maxBuffer: Infinity })
  }
  const firstStep = (): string => String(JSON.parse(output('steps', recording, ...WORK, '--json'))[0].step)
  const lastValue = (): string => /.*ret i32 (%[\w.]+)/s.exec(output('show', recording, '--step', 'last', ...WORK))![1]
  return {
    print: () => ['print', file],
    verify: () => ['verify', file],
    stats: () => ['stats', file],
    types: () => ['types', file],
    gep: () => ['gep', file, ...WORK],
    extract: () => ['extract', file, ...WORK],
    replace: () => ['replace', file, '%0', '7', ...WORK],
    'opt --save': () => ['opt', file, '--save', recording, '-o', result],
    steps: () => ['steps', recording],
    show: () => ['show', recording, '--step', 'last'],
    'diff --step': () => ['diff', recording, '--step', firstStep()],
    'diff A B': () => ['diff', file, result],
    blame: () => ['blame', recording, ...WORK, '--value', lastValue()],
    search: () => ['search', recording, '--opcode', 'shl'],
    compare: () => ['compare', recording, recording],
    report: () => ['report', recording, '-o', scratch('sweep.html')],
    run: () => ['run', file, ...WORK, ...ARGS],
    check: () => ['check', file, result, ...WORK, ...ARGS, '--no-solver'],
    'culprit --timeout 1': () => ['culprit', recording, ...WORK, ...ARGS, '--timeout', '1'],
  }
}

export const everyCommand = (): Promise<void> =>
  tabulate('Seconds', (file) => {
    const costs = Object.entries(commandsOn(file)).map(([name, args]) => ({
      name,
      ...best([irscope(...args())], 1)[0],
    }))
    return {
      'Input, MB': String(Number((statSync(file).size / 1e6).toPrecision(2))),
      ...Object.fromEntries(costs.map(({ name, seconds }) => [`\`${name}\``, seconds.toFixed(1)])),
      'Most memory, MB': Math.max(...costs.map(({ megabytes }) => megabytes)).toFixed(0),
    }
  })

export function starting(): void {
  const commands = { 'irscope --help': irscope('--help'), 'irscope print, a small file': irscope('print', sample) }
  const [bare, ...ours] = best([[irscope()[0], '-e', '0'], ...Object.values(commands)], 15)
  heading('Start', 'More than bare Node')
  Object.keys(commands).forEach((name, index) =>
    row(name, `${((ours[index].seconds - bare.seconds) * 1000).toFixed(0)} ms`),
  )
}
