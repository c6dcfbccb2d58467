import { grouped } from '../../shared/display/format'
import { statsOf } from '../service/stats'
import { readTolerantly } from './diagnostics'
import { columns, write, writeJson, writeLines } from './terminal'

export async function print(path: string): Promise<void> {
  write((await readTolerantly(path)).print())
}

export async function stats(path: string, { json }: { json?: boolean }): Promise<void> {
  const found = statsOf((await readTolerantly(path)).module)
  if (json) return writeJson(found)
  const { opcodes, ...totals } = found
  const words = (key: string): string => key.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`)
  const rows = (counts: Record<string, number>): string[][] =>
    Object.entries(counts).map(([key, count]) => [grouped(count), words(key)])
  writeLines(columns('rl', [...rows(totals), ['', ''], ...rows(opcodes)]))
}
