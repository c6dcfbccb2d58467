import type { Match, Matches } from '../../../shared/api/reading'
import { nameIn } from '../../../shared/display/names'
import { TOKEN_SIZE, TokenKind, type Code } from '../../../shared/model/code'
import { highlight } from '../../text/highlight'
import type { Work } from '../work'

const NEWLINE = 10
/** One line start in this many is kept. */
const STRIDE = 256
const CHUNK = 1 << 20
const MOST_MATCHES = 5000
/** Bytes of a line that are shown before a match and after it. */
const CONTEXT = { before: 70, after: 200 }

const NAME = String.raw`(?:"[^"\n]*"|[-\w$.]+)`
const TOP_LEVEL = new RegExp(
  String.raw`^[ \t]*(?:(define|declare)\b(?:[^@"\n]|"[^"\n]*")*(@${NAME})|(@${NAME}) *=|(%${NAME}) *= *type\b|\})`,
  'gm',
)
const NAME_KINDS = [TokenKind.Global, TokenKind.NamedType, TokenKind.Metadata, TokenKind.Attribute]

export interface Entity {
  kind: 'function' | 'declaration' | 'global' | 'type'
  name: string
  start: number
  /** For a function: just after its closing brace. */
  end: number
}

/** The bytes of a text, one character each, as a pattern that matches only them. */
const literal = (text: string): string =>
  Buffer.from(text)
    .toString('latin1')
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** A module's text, to page through and to search. It is not parsed, so a damaged one does as well. */
export class ModuleLines {
  readonly total: number
  private readonly starts: number[] = []
  private entities: Entity[] | null = null

  constructor(private readonly bytes: Buffer) {
    let count = 0
    for (let at = 0; at < bytes.length; at = this.nextLine(at)) if (count++ % STRIDE === 0) this.starts.push(at)
    this.total = count
  }

  page(offset: number, limit: number): Code {
    const text = this.bytes.toString('utf8', this.start(offset), this.start(offset + limit))
    return highlight(Buffer.from(text.replace(/\r?\n$/, '').replaceAll('\r\n', '\n')))
  }

  /** What the text defines and declares, in order. */
  *outline(): Work<Entity[]> {
    if (this.entities) return this.entities
    const found: Entity[] = []
    yield* this.scan(TOP_LEVEL, (start, [text, word, ...names]) => {
      const spelling = names.find(Boolean)
      const last = found.at(-1)
      if (last?.end === Infinity) last.end = spelling ? start : start + text.length
      if (!spelling) return true
      const kind = word ? (word === 'define' ? 'function' : 'declaration') : spelling[0] === '@' ? 'global' : 'type'
      const name = nameIn(Buffer.from(spelling, 'latin1').toString())
      return found.push({ kind, name, start, end: kind === 'function' ? Infinity : start }) > 0
    })
    return (this.entities = found)
  }

  /** The line, from 1, that defines `@g`, `%T`, `#N` or `!N`. */
  *definition(spelling: string): Work<number | null> {
    let offset: number | undefined
    if (/^[#!]/.test(spelling)) {
      const pattern = new RegExp(String.raw`^[ \t]*(?:attributes +)?${literal(spelling)} *=`, 'gm')
      yield* this.scan(pattern, (start) => (offset = start) < 0)
    } else {
      const wanted = nameIn(spelling)
      const isType = spelling[0] === '%'
      offset = (yield* this.outline()).find(({ name, kind }) => name === wanted && (kind === 'type') === isType)?.start
    }
    return offset === undefined ? null : this.lineOf(offset) + 1
  }

  /** Leaves out its definition, and what only looks like it: in a string or a comment, or a local named like a type. */
  *uses(spelling: string): Work<Omit<Matches, 'step'>> {
    const defining = yield* this.definition(spelling)
    let lexed = { start: -1, code: highlight(Buffer.alloc(0)) }
    return yield* this.matches(new RegExp(String.raw`${literal(spelling)}(?![-\w$.])`, 'g'), (offset) => {
      const start = this.lineStart(offset)
      const before = this.bytes.toString('utf8', start, offset)
      if (/^\s*(define\b.*|declare\b.*|attributes\s+)?$/.test(before) && this.lineOf(offset) + 1 === defining)
        return false
      if (spelling[0] !== '%' && !/[";]/.test(before)) return true
      if (lexed.start !== start) lexed = { start, code: highlight(this.bytes.subarray(start, this.nextLine(offset))) }
      const { tokens } = lexed.code
      return tokens.some(
        (value, at) => at % TOKEN_SIZE === 0 && value === before.length && NAME_KINDS.includes(tokens[at + 2]),
      )
    })
  }

  find(text: string): Work<Omit<Matches, 'step'>> {
    return this.matches(new RegExp(literal(text), /^[ -@[-~]*$/.test(text) ? 'gi' : 'g'), () => true)
  }

  /** The function that a line, from 1, lies in, and the lines from its header to that one. */
  *functionUpTo(line: number): Work<{ name: string; lines: string[] } | null> {
    const entity = functionAt(yield* this.outline(), this.start(line - 1))
    const lines = entity && this.bytes.toString('utf8', entity.start, this.start(line)).replace(/\n$/, '').split('\n')
    return entity && lines && { name: entity.name, lines }
  }

  private *matches(pattern: RegExp, isWanted: (offset: number) => boolean): Work<Omit<Matches, 'step'>> {
    const { bytes } = this
    const outline = yield* this.outline()
    const rows: Match[] = []
    yield* this.scan(pattern, (start, [{ length }]) => {
      if (!isWanted(start)) return true
      const end = start + length
      const from = Math.max(this.lineStart(start), start - CONTEXT.before)
      const [after] = bytes.toString('utf8', end, end + CONTEXT.after).split(/\r?\n/)
      rows.push({
        line: this.lineOf(start) + 1,
        function: functionAt(outline, start)?.name ?? null,
        before: (from > this.lineStart(start) ? '…' : '') + bytes.toString('utf8', from, start).trimStart(),
        text: bytes.toString('utf8', start, end),
        after,
      })
      return rows.length <= MOST_MATCHES
    })
    return { rows: rows.slice(0, MOST_MATCHES), more: rows.length > MOST_MATCHES }
  }

  /** Goes on for as long as `take` gives true. No match spans lines. */
  private *scan(pattern: RegExp, take: (offset: number, match: RegExpMatchArray) => boolean): Work {
    const { bytes } = this
    for (let start = 0, end; start < bytes.length; start = end) {
      end = this.nextLine(start + CHUNK)
      for (const match of bytes.toString('latin1', start, end).matchAll(pattern)) {
        if (!take(start + match.index, match)) return
      }
      yield { label: 'Searching', done: end, total: bytes.length }
    }
  }

  /** From 0. */
  private lineOf(offset: number): number {
    const stride = lastAtOrBefore(this.starts, (start) => start, offset)
    let line = stride * STRIDE
    for (let at = this.nextLine(this.starts[stride]); at <= offset; at = this.nextLine(at)) line++
    return line
  }

  private start(line: number): number {
    if (line >= this.total) return this.bytes.length
    let at = this.starts[Math.floor(line / STRIDE)]
    for (let rest = line % STRIDE; rest > 0; rest--) at = this.nextLine(at)
    return at
  }

  private lineStart(offset: number): number {
    return this.bytes.lastIndexOf(NEWLINE, offset) + 1
  }

  private nextLine(at: number): number {
    return this.bytes.indexOf(NEWLINE, at) + 1 || this.bytes.length
  }
}

function functionAt(outline: Entity[], offset: number): Entity | null {
  const entity = outline[lastAtOrBefore(outline, ({ start }) => start, offset)] as Entity | undefined
  return entity && offset < entity.end ? entity : null
}

/** An index into sorted items, or −1. */
function lastAtOrBefore<Item>(items: Item[], startOf: (item: Item) => number, offset: number): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (startOf(items[middle]) > offset) high = middle
    else low = middle + 1
  }
  return low - 1
}
