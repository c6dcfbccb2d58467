/** Reads the columns of a `Code`: its lines, its tokens, and what each token names. */
import type { Target } from '../api'
import { TOKEN_SIZE, TokenKind, type Code } from '../model/code'

export interface Token {
  start: number
  end: number
  kind: TokenKind
  /** What a click selects. */
  target: Target | null
}

/** Code in which some names are not as IR spells them. */
export interface RenamedCode extends Code {
  /** The raw spelling of each, by where its token starts. */
  spellings?: Map<number, string>
}

export const TOKEN_NAMES: Record<TokenKind, string> = {
  [TokenKind.Keyword]: 'keyword',
  [TokenKind.Opcode]: 'opcode',
  [TokenKind.Type]: 'type',
  [TokenKind.NamedType]: 'named-type',
  [TokenKind.Local]: 'local',
  [TokenKind.Label]: 'label',
  [TokenKind.Global]: 'global',
  [TokenKind.Number]: 'number',
  [TokenKind.String]: 'string',
  [TokenKind.Metadata]: 'metadata',
  [TokenKind.Attribute]: 'attribute',
  [TokenKind.Comment]: 'comment',
  [TokenKind.Missing]: 'missing',
  [TokenKind.Unreadable]: 'unreadable',
}

export function classOf({ kind, target }: Token, selected: Target | null): string {
  if (target === null) return `t-${TOKEN_NAMES[kind]}`
  return `t-${TOKEN_NAMES[kind]} t-selectable${target === selected ? ' t-selected' : ''}`
}

export function hintOf({ kind }: Token): string | undefined {
  if (kind === TokenKind.Missing) return 'Used, but not defined in this file'
  return kind === TokenKind.Unreadable ? 'Could not be read; shown as written' : undefined
}

/** In a table of sorted spans that begin with start and end: the offset of the first that ends after `position`. */
export function firstSpanAfter(spans: Int32Array, size: number, position: number): number {
  let low = 0
  let high = spans.length / size
  while (low < high) {
    const middle = (low + high) >>> 1
    if (spans[middle * size + 1] > position) high = middle
    else low = middle + 1
  }
  return low * size
}

/** The tokens that overlap a range of the text. */
export function tokensIn({ text, tokens, spellings }: RenamedCode, from: number, to: number): Token[] {
  const found: Token[] = []
  for (let at = firstSpanAfter(tokens, TOKEN_SIZE, from); at < tokens.length && tokens[at] < to; at += TOKEN_SIZE) {
    const [start, end, kind, id] = tokens.subarray(at, at + TOKEN_SIZE)
    found.push({ start, end, kind, target: id || spelledTarget(kind, spellings?.get(start) ?? text.slice(start, end)) })
  }
  return found
}

function spelledTarget(kind: TokenKind, spelling: string): string | null {
  if (kind === TokenKind.Metadata || kind === TokenKind.Attribute) return /^[!#]\d+$/.test(spelling) ? spelling : null
  return kind === TokenKind.Global || kind === TokenKind.NamedType ? spelling : null
}

/** What the token at `position` names, or else the instruction or block on its line, counted from 0. */
export function targetAt(code: Code, position: number, line: number): Target | null {
  return tokensIn(code, position, position + 1)[0]?.target ?? (code.lineIds[line] || null)
}

/** The globals that the function names, as it spells them. */
export function globalsIn({ text, tokens }: Code): Set<string> {
  const names = new Set<string>()
  for (let at = 0; at < tokens.length; at += TOKEN_SIZE)
    if (tokens[at + 2] === TokenKind.Global) names.add(text.slice(tokens[at], tokens[at + 1]))
  return names
}

/** Where each line starts, and last where one more would. */
export function lineStarts(text: string): number[] {
  const starts = [0]
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1)
  starts.push(text.length + 1)
  return starts
}

/** The line, from 0, that defines a local, or −1. An argument has no line of its own: it is defined where it first shows. */
export function lineOf(code: Code, id: number): number {
  const line = code.lineIds.indexOf(id)
  const first = line < 0 && tokensIn(code, 0, code.text.indexOf('{\n')).find(({ target }) => target === id)
  return first ? code.text.slice(0, first.start).split('\n').length - 1 : line
}
