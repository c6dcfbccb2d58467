import { ROW_SIZE, RowKind, TOKEN_SIZE, TokenKind, type Code, type Diff } from '../../shared/code'
import { counted } from '../../shared/format'
import { Lines } from '../diff/lines'
import { markup, type Markup } from './markup'

/** Unchanged lines shown on each side of a change. */
const CONTEXT = 3
/** A longer line is cut. */
const LONGEST_LINE = 2000

/** Classes of report.css. */
const TOKEN_CLASSES: Partial<Record<TokenKind, string>> = {
  [TokenKind.Keyword]: 'k',
  [TokenKind.Opcode]: 'o',
  [TokenKind.Type]: 't',
  [TokenKind.NamedType]: 't',
  [TokenKind.Label]: 'l',
  [TokenKind.Global]: 'g',
  [TokenKind.Number]: 'n',
  [TokenKind.String]: 'l',
  [TokenKind.Metadata]: 'm',
  [TokenKind.Attribute]: 'c',
  [TokenKind.Comment]: 'c',
  [TokenKind.Missing]: 'x',
  [TokenKind.Unreadable]: 'x',
}

const ROWS: Record<RowKind, { name: string; sign: string }> = {
  [RowKind.Same]: { name: 'same', sign: '' },
  [RowKind.Added]: { name: 'added', sign: '+' },
  [RowKind.Removed]: { name: 'removed', sign: '−' },
  [RowKind.Changed]: { name: 'changed', sign: '~' },
  [RowKind.Moved]: { name: 'moved', sign: '↕' },
}

/** Side by side, with unchanged runs folded, and at most `limit` rows. */
export function diffTable(diff: Diff, limit: number): Markup {
  const count = diff.rows.length / ROW_SIZE
  const shown = new Uint8Array(count)
  for (let row = 0; row < count; row++) {
    if (diff.rows[row * ROW_SIZE + 2] !== RowKind.Same) shown.fill(1, Math.max(0, row - CONTEXT), row + CONTEXT + 1)
  }
  const before = side(diff.before, diff.beforeMarks)
  const after = side(diff.after, diff.afterMarks)
  const rows: Markup[] = []
  let row = 0
  while (row < count && rows.length < limit) {
    if (shown[row]) {
      const [old, line, kind] = diff.rows.subarray(row * ROW_SIZE, ++row * ROW_SIZE)
      const { name, sign } = ROWS[kind as RowKind]
      rows.push(markup`<tr class="${name}">${before(old, sign)}${after(line, sign)}</tr>`)
      continue
    }
    const start = row
    while (row < count && !shown[row]) row++
    rows.push(gap(row - start, 'unchanged'))
  }
  if (row < count) rows.push(gap(count - row, 'left out of this report'))
  const columns = markup`<col class="number" /><col class="sign" /><col />`
  return markup`<table class="code">${columns}${columns}${rows}</table>`
}

export function codeTable(code: Code, limit: number): Markup {
  const cells = side(code, new Int32Array())
  const count = code.lineIds.length
  const rows = Array.from({ length: Math.min(count, limit) }, (_, line) => markup`<tr>${cells(line, '')}</tr>`)
  if (count > limit) rows.push(gap(count - limit, 'left out of this report', 3))
  return markup`<table class="code"><col class="number" /><col class="sign" /><col />${rows}</table>`
}

const gap = (count: number, why: string, columns = 6): Markup =>
  markup`<tr class="gap"><td colspan="${columns}">${counted(count, 'line')} ${why}</td></tr>`

/** Gives the three cells of a line, or of none for −1. */
function side(code: Code, marks: Int32Array): (line: number, sign: string) => Markup {
  const lines = new Lines(code)
  const marked = new Set(marks.filter((_, index) => index % 2 === 0))
  return (line, sign) => {
    if (line < 0) return markup`<td class="none" colspan="3"></td>`
    const pieces: (Markup | string)[] = []
    let at = lines.start(line)
    const end = Math.min(lines.end(line), at + LONGEST_LINE)
    for (let token = lines.firstToken(line); token < lines.endToken(line); token += TOKEN_SIZE) {
      if (lines.tokenEnd(token) > end) break
      const name = TOKEN_CLASSES[lines.kind(token)]
      const text = name ? markup`<i class="${name}">${lines.tokenText(token)}</i>` : lines.tokenText(token)
      // The padding before a label's comment would wrap a narrow column.
      const space = code.text.slice(at, lines.tokenStart(token))
      pieces.push(lines.kind(token) === TokenKind.Comment ? space.replace(/ +$/, '  ') : space)
      pieces.push(marked.has(lines.tokenStart(token)) ? markup`<mark>${text}</mark>` : text)
      at = lines.tokenEnd(token)
    }
    pieces.push(code.text.slice(at, end), end < lines.end(line) ? ' …' : '')
    return markup`<th>${line + 1}</th><th>${sign}</th><td>${pieces}</td>`
  }
}
