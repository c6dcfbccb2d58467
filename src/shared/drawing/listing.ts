/** The rows of each block of a CFG, taken from the step's diff. A row is made only when it is drawn. */
import { ROW_SIZE, RowKind, TokenKind, type Code, type Diff } from '../model/code'
import type { Graph } from '../model/graph'
import { lineStarts, tokensIn } from '../display/tokens'
import { clip } from '../display/fit-text'
import { textOf, type CardRow, type CardRows, type TextRun } from './cards'
import type { Colour } from './looks'

export interface Listing {
  /** By the block's key. */
  blocks: Map<string, CardRows & { changed: boolean }>
  /** By the id of an instruction: the key of its block. */
  homes: Map<number, string>
}

const COLUMNS = 72
const MARKS: Partial<Record<RowKind, CardRow['change']>> = {
  [RowKind.Added]: 'added',
  [RowKind.Removed]: 'removed',
  [RowKind.Changed]: 'changed',
  [RowKind.Moved]: 'moved',
}
const COLOURS: Partial<Record<TokenKind, Colour>> = {
  [TokenKind.Keyword]: '--syntax-keyword',
  [TokenKind.Opcode]: '--syntax-opcode',
  [TokenKind.Type]: '--syntax-type',
  [TokenKind.NamedType]: '--syntax-named-type',
  [TokenKind.Label]: '--syntax-label',
  [TokenKind.Global]: '--syntax-global',
  [TokenKind.Number]: '--syntax-number',
  [TokenKind.String]: '--syntax-string',
  [TokenKind.Metadata]: '--syntax-metadata',
  [TokenKind.Attribute]: '--syntax-attribute',
  [TokenKind.Missing]: '--warning',
  [TokenKind.Unreadable]: '--error',
}

/** One side of the diff. */
class Text {
  private readonly starts: number[]
  /** For each line, the id of its block. */
  readonly blocks: Int32Array

  constructor(
    readonly code: Code,
    entry: number,
    private readonly names: ReadonlyMap<string, string>,
  ) {
    this.starts = lineStarts(code.text)
    let block = entry
    this.blocks = code.lineIds.map((id, line) => (id && code.text[this.starts[line]] !== ' ' ? (block = id) : block))
  }

  line(line: number): string {
    return this.code.text.slice(this.starts[line], this.starts[line + 1] - 1)
  }

  /** Without the indent and the attached metadata. */
  private span(line: number): [start: number, end: number] {
    const text = this.line(line)
    const attached = text.search(/, ![a-z]/i)
    return [
      this.starts[line] + (text.startsWith('      ') ? 8 : 2),
      this.starts[line] + (attached < 0 ? text.length : attached),
    ]
  }

  /** A call goes without its attributes, which would push the callee and the arguments out of sight. */
  runs(line: number): TextRun[] {
    const { text } = this.code
    const [start, end] = this.span(line)
    const tokens = tokensIn(this.code, start, end)
    const isCall = tokens.some(
      (token) => token.kind === TokenKind.Opcode && /^(call|invoke)/.test(text.slice(token.start, token.end)),
    )
    const runs: TextRun[] = []
    let at = start
    for (const token of tokens) {
      if (token.start < at) continue
      const word = text.slice(token.start, token.end)
      if (token.start > at) runs.push({ text: text.slice(at, token.start), colour: '--text' })
      at = token.end
      if (isCall && token.kind === TokenKind.Attribute)
        at += (word === 'align' ? /^ \d+ ?/ : /^(\([^()]*\))? ?/).exec(text.slice(at, end))?.[0].length ?? 0
      else
        runs.push({ text: this.names.get(word) ?? word, colour: COLOURS[token.kind] ?? '--text', target: token.target })
    }
    if (at < end) runs.push({ text: text.slice(at, end), colour: '--text' })
    return clipRuns(runs)
  }

  /** Only a line that names a global is likely to be shown at another length than it has. */
  columns(line: number): number {
    const [start, end] = this.span(line)
    return this.line(line).includes('@') ? textOf({ runs: this.runs(line) }).length : Math.min(COLUMNS, end - start)
  }
}

function clipRuns(runs: TextRun[]): TextRun[] {
  let left = COLUMNS
  return runs.flatMap((run, index) => {
    if (left <= 0) return []
    const fits = run.text.length < left || (run.text.length === left && index === runs.length - 1)
    const text = fits ? run.text : `${run.text.slice(0, left - 1)}…`
    left -= run.text.length
    return { ...run, text }
  })
}

/** `names` gives what to show in place of a global's spelling. */
export function listingOf({ nodes }: Graph, diff: Diff, changes: boolean, names: ReadonlyMap<string, string>): Listing {
  const ids = new Set(nodes.map(({ key }) => Number(key)))
  const [before, after] = [diff.before, diff.after].map((code) => new Text(code, Number(nodes.at(0)?.key), names))
  const rowOf = (at: number): CardRow => {
    const [old, line, kind] = diff.rows.subarray(at, at + ROW_SIZE)
    const [side, index] = line < 0 ? [before, old] : [after, line]
    const change = changes ? MARKS[kind as RowKind] : undefined
    const hint = [side.line(index), ...(change === 'changed' ? [`was: ${before.line(old).trim()}`] : [])]
    const id = line < 0 ? undefined : after.code.lineIds[line]
    return { runs: side.runs(index), id, change, hint: hint.map((text) => clip(text.trim(), 600)).join('\n') }
  }

  const homes = new Map<number, string>()
  const found = new Map(
    [...ids].map((id) => [id, { key: String(id), rows: [] as number[], columns: 0, changed: false }]),
  )
  for (let at = 0; at < diff.rows.length; at += ROW_SIZE) {
    const isGone = diff.rows[at + 1] < 0
    const [side, line, kind] = [isGone ? before : after, diff.rows[at + Number(!isGone)], diff.rows[at + 2] as RowKind]
    const id = side.code.lineIds[line]
    const block = found.get(side.blocks[line])
    if (!id || !block || (isGone && !changes)) continue
    block.changed ||= changes && kind !== RowKind.Same && (kind !== RowKind.Moved || !ids.has(id))
    if (ids.has(id) || (isGone && kind !== RowKind.Removed)) continue
    if (!isGone) homes.set(id, block.key)
    block.rows.push(at)
    block.columns = Math.max(block.columns, side.columns(line))
  }
  const blocks: Listing['blocks'] = new Map()
  for (const { key, rows, columns, changed } of found.values()) {
    const made: CardRow[] = []
    blocks.set(key, { count: rows.length, columns, changed, at: (index) => (made[index] ??= rowOf(rows[index])) })
  }
  return { blocks, homes }
}
