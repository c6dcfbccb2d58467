import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, scratch } from './inputs.ts'

export interface Cost {
  seconds: number
  megabytes: number
}

/** As a user's shell would start it: the launcher, on the Node that ran npm. */
export const irscope = (...args: string[]): string[] => [
  process.env.npm_node_execpath ?? process.execPath,
  join(root, 'bin', 'irscope.cjs'),
  ...args,
]

/** One whole process. GNU time gives its peak memory. */
function once(command: string[]): Cost {
  const log = scratch('memory.txt')
  const start = performance.now()
  const { status, stderr } = spawnSync('time', ['-f', '%M', '-o', log, ...command], {
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const seconds = (performance.now() - start) / 1000
  // Status 1 is the answer "no", as from a diff, and 2 with no message the verdict "unknown".
  const hasAnswered = status === 0 || status === 1 || (status === 2 && stderr.length === 0)
  if (!hasAnswered) throw new Error(`${command.join(' ')} failed: ${String(stderr)}`)
  return { seconds, megabytes: Number(readFileSync(log, 'utf8').trim().split('\n').at(-1)) / 1024 }
}

/** The commands are taken in turn, and each is given its quickest run. */
export function best(commands: string[][], rounds = 5): Cost[] {
  const runs = Array.from({ length: rounds }, () => commands.map(once))
  return commands.map((_, index) => runs.map((run) => run[index]).sort((a, b) => a.seconds - b.seconds)[0])
}

export const spell = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`

/** Starts a Markdown table. */
export function heading(...columns: string[]): void {
  console.log()
  row(...columns)
  row(...columns.map(() => '---'))
}

export function row(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`)
}

/** A row of the work, our cost, the peer's, and how many times as fast we are. */
export function race(work: string, ours: string[], theirs: string[]): void {
  const [our, their] = best([ours, theirs])
  row(work, spell(our), spell(their), `${(their.seconds / our.seconds).toFixed(2)}×`)
}
