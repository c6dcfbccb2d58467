/** A diff with its symbols as people read them. It is made before the layout, so that lines wrap by what is drawn. */
import { firstSpanAfter, type RenamedCode } from '../../shared/display/tokens'
import { TOKEN_SIZE, TokenKind, type Code, type Diff } from '../../shared/model/code'
import { SIDES } from './layout'

/** Further names stay raw, so that one diff cannot turn over the page's cache of names. */
const MOST_NAMES = 5000

interface Mention {
  start: number
  end: number
  raw: string
  marked: boolean
}

/** `rename` takes and gives a spelling with its `@`. Changed names that would read alike stay raw, to show the change. */
export function renamed(diff: Diff, rename: (spelling: string) => string): Diff {
  const mentions = SIDES.map((side) => mentionsIn(diff[side], diff[`${side}Marks`]))
  const names = new Map<string, string>()
  const changed = new Map<string, Set<string>>()
  for (const { raw, marked } of mentions.flat()) {
    if (!names.has(raw) && names.size < MOST_NAMES) names.set(raw, rename(raw))
    const name = names.get(raw)
    if (marked && name) changed.set(name, (changed.get(name) ?? new Set<string>()).add(raw))
  }
  for (const alike of changed.values()) if (alike.size > 1) for (const raw of alike) names.delete(raw)

  const [[before, beforeMarks], [after, afterMarks]] = SIDES.map((side, index) =>
    respelled(diff[side], diff[`${side}Marks`], mentions[index], names),
  )
  return { ...diff, before, beforeMarks, after, afterMarks }
}

function mentionsIn({ text, tokens }: Code, marks: Int32Array): Mention[] {
  const found: Mention[] = []
  for (let at = 0; at < tokens.length; at += TOKEN_SIZE) {
    const kind: TokenKind = tokens[at + 2]
    if (kind !== TokenKind.Global) continue
    const [start, end] = [tokens[at], tokens[at + 1]]
    found.push({ start, end, raw: text.slice(start, end), marked: marks[firstSpanAfter(marks, 2, start)] < end })
  }
  return found
}

function respelled(
  code: Code,
  marks: Int32Array,
  mentions: Mention[],
  names: Map<string, string>,
): [RenamedCode, Int32Array] {
  const spellings = new Map<number, string>()
  /** For each name that is replaced: its old start and end, and its new start and end. */
  const spans: number[] = []
  let text = ''
  let done = 0
  for (const { start, end, raw } of mentions) {
    const name = names.get(raw) ?? raw
    if (name === raw) continue
    text += code.text.slice(done, start)
    spellings.set(text.length, raw)
    spans.push(start, end, text.length, text.length + name.length)
    text += name
    done = end
  }
  if (spans.length === 0) return [code, marks]

  const table = Int32Array.from(spans)
  function moved(offset: number, isEnd: boolean): number {
    const next = firstSpanAfter(table, 4, offset)
    if (table[next] < offset) return table[next + (isEnd ? 3 : 2)]
    return next === 0 ? offset : offset + table[next - 1] - table[next - 3]
  }
  const tokens = code.tokens.map((value, at) => (at % TOKEN_SIZE < 2 ? moved(value, at % TOKEN_SIZE === 1) : value))
  return [
    { ...code, text: text + code.text.slice(done), tokens, spellings },
    marks.map((offset, at) => moved(offset, at % 2 === 1)),
  ]
}
