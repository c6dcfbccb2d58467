/** Data goes to standard output; messages and progress go to standard error. */
import type { Progress } from '../service/work'

export const enum Exit {
  No = 1,
  Failed = 2,
}

const REDRAW_MS = 100
const BAR_WIDTH = 24
const CLEAR_LINE = '\r\x1b[K'

let nextDraw = 300
let isDrawn = false

/** Names from a file can hold escape sequences. */
export const harmless = (text: string): string => text.replace(/[^\t\n\P{Cc}]/gu, '\uFFFD')

/** IR or JSON, byte for byte. */
export function write(data: Buffer | string): void {
  clearProgress()
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', onOutputError)
  process.stdout.write(data)
}

export const writeJson = (value: unknown): void => write(`${JSON.stringify(value)}\n`)

export const writeLines = (lines: readonly string[]): void => write(lines.map((line) => `${harmless(line)}\n`).join(''))

/** As it is, on standard error. */
export function tell(text: string): void {
  clearProgress()
  if (process.stderr.listenerCount('error') === 0) process.stderr.on('error', () => {})
  process.stderr.write(harmless(text))
}

export const say = (message: string): void => tell(`irscope: ${message}\n`)

/** Only on a terminal, and only once a command has run for a while. */
export function showProgress({ label, done, total }: Progress): void {
  if (performance.now() < nextDraw) return
  nextDraw = performance.now() + REDRAW_MS
  if (!process.stderr.isTTY) return
  const share = Math.min(done / Math.max(total, 1), 1)
  const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░')
  process.stderr.write(`${CLEAR_LINE}${bar} ${String(Math.floor(share * 100)).padStart(3)}% ${label}`)
  isDrawn = true
}

export function clearProgress(): void {
  if (isDrawn) process.stderr.write(CLEAR_LINE)
  isDrawn = false
}

/** Lines with their cells in columns. `align` has an `l` or an `r` for each column. */
export function columns(align: string, rows: readonly (readonly (string | number)[])[]): string[] {
  const widths = [...align].map((_, column) =>
    Math.min(
      rows.reduce((widest, row) => Math.max(widest, String(row[column]).length), 0),
      60,
    ),
  )
  const pad = (cell: string | number, column: number): string =>
    String(cell)[align[column] === 'r' ? 'padStart' : 'padEnd'](widths[column])
  return rows.map((row) => row.map(pad).join('  ').trimEnd())
}

/** A reader that has gone, as `head` does, is no error. */
function onOutputError(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return
  say(`cannot write to standard output: ${error.message}`)
  process.exitCode = Exit.Failed
}
