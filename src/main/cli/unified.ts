/** A diff for a terminal. */
import { ROW_SIZE, RowKind, rowsNearChanges, type Code, type Diff } from '../../shared/model/code'
import { harmless } from './terminal'

interface Style {
  /** Unchanged lines shown on each side of a change. */
  context: number
  color: boolean
}

export const DEFAULT_STYLE: Style = { context: 3, color: process.stdout.isTTY && !process.env.NO_COLOR }

const enum Color {
  Bold = 1,
  Faint = 2,
  Red = 31,
  Green = 32,
  Cyan = 36,
}

/** A changed line shows as `-` and then `+`, and a moved one as `<` where it was and `>` where it is. */
export function unified(name: string | null, diff: Diff, { context, color }: Style): string {
  const paint = (text: string, code: Color): string => (color ? `\x1b[${code}m${text}\x1b[0m` : text)
  const before = lineWriter(diff.before, color ? diff.beforeMarks : [])
  const after = lineWriter(diff.after, color ? diff.afterMarks : [])
  const shown = rowsNearChanges(diff, context)

  const counts = Object.entries(diff.counts).flatMap(([kind, count]) => (count > 0 ? `${count} ${kind}` : []))
  const how = { exact: '', inferred: ' (links inferred)', text: ' (as text)' }[diff.pairing]
  const lines = [paint(harmless(`== ${name === null ? 'module' : `@${name}`}: ${counts.join(', ')}${how}`), Color.Bold)]
  const told = new Set<string>()
  for (let row = 0, content = 0; row < shown.length; row++) {
    if (!shown[row]) {
      if (shown[row + 1]) lines.push(paint('  …', Color.Faint))
      continue
    }
    const [old, line, kind] = diff.rows.subarray(row * ROW_SIZE)
    if (kind === RowKind.Same) lines.push(`  ${line < 0 ? before(old) : after(line)}`)
    else if (kind === RowKind.Moved) lines.push(paint(line < 0 ? `< ${before(old)}` : `> ${after(line)}`, Color.Cyan))
    else {
      if (old >= 0) lines.push(paint(`- ${before(old)}`, Color.Red))
      if (line >= 0) lines.push(paint(`+ ${after(line)}`, Color.Green))
    }
    for (; diff.contents[content]?.line === line; content++) {
      const note = `      was ${diff.contents[content].before}\n      now ${diff.contents[content].after}`
      if (!told.has(note)) lines.push(paint(harmless(note), Color.Faint))
      told.add(note)
    }
  }
  return `${lines.join('\n')}\n`
}

/** Gives each line with its marks in reverse video. They must be asked for in order. */
function lineWriter({ text }: Code, marks: ArrayLike<number>): (line: number) => string {
  let [current, start, mark] = [0, 0, 0]
  return (line) => {
    for (; current < line; current++) start = text.indexOf('\n', start) + 1
    const end = text.includes('\n', start) ? text.indexOf('\n', start) : text.length
    let [written, at] = ['', start]
    for (; mark < marks.length && marks[mark] < end; mark += 2) {
      if (marks[mark] < start) continue
      written += `${harmless(text.slice(at, marks[mark]))}\x1b[7m${harmless(text.slice(marks[mark], marks[mark + 1]))}\x1b[27m`
      at = marks[mark + 1]
    }
    return written + harmless(text.slice(at, end))
  }
}
