/** The one place that says whether a line has changed. */
import type { DiffOptions } from '../../shared/api/changes'
import { TOKEN_SIZE, TokenKind } from '../../shared/model/code'
import type { Lines } from './lines'
import { differing } from './sequences'

/** Two definitions that differ. */
export interface Contrast {
  before: string
  after: string
}

/** Compares what `!old` or `#old` held before with what `!now` or `#now` holds after. */
export type Meanings = (sigil: '!' | '#', old: number, now: number) => Contrast | 'same' | 'unknown'

export type Switches = Pick<DiffOptions, 'debugInfo' | 'metadata'>

const DEBUG_ATTACHMENTS = ['!dbg ', '!DIAssignID ', '!heapallocsite ']

/** The tokens of two lines that have no equal in the other. */
export interface Marks {
  before: number[]
  after: number[]
  contrasts: Contrast[]
}

export class Comparer {
  /** Whether some `!12` or `#3` could not be looked up. */
  metUnknown = false
  private readonly oldTokens: number[] = []
  private readonly tokens: number[] = []

  /** `isSameLocal` takes an id from each side. */
  constructor(
    private readonly before: Lines,
    private readonly after: Lines,
    private readonly isSameLocal: (old: number, id: number) => boolean,
    private readonly meanings: Meanings,
    private readonly switches: Switches,
  ) {}

  isSame(old: number, line: number): boolean {
    const { oldTokens, tokens } = this
    const count = this.gather(this.after, line, tokens)
    if (this.gather(this.before, old, oldTokens) !== count) return false
    for (let index = 0; index < count; index++) if (!this.isSameToken(oldTokens[index], tokens[index])) return false
    return brackets(this.before, old) === brackets(this.after, line)
  }

  marks(old: number, line: number): Marks {
    const { oldTokens, tokens } = this
    const [oldCount, count] = [this.gather(this.before, old, oldTokens), this.gather(this.after, line, tokens)]
    const { left, right } = differing(oldCount, count, (l, r) => this.isSameToken(oldTokens[l], tokens[r]))
    const [before, after] = [left.map((index) => oldTokens[index]), right.map((index) => tokens[index])]
    return { before, after, contrasts: this.contrasts(before, after) }
  }

  private contrasts(olds: number[], news: number[]): Contrast[] {
    const references = olds.filter((token) => this.before.isReference(token))
    return news.flatMap((token) => {
      if (!this.after.isReference(token)) return []
      const index = references.findIndex((old) => this.isSameKind(old, token))
      const verdict = index < 0 ? 'unknown' : this.compare(references.splice(index, 1)[0], token)
      return typeof verdict === 'string' ? [] : verdict
    })
  }

  /** Puts the tokens that count at the start of `into`, and gives how many there are. */
  private gather(lines: Lines, line: number, into: number[]): number {
    const { debugInfo, metadata } = this.switches
    const end = lines.endToken(line)
    let count = 0
    for (let token = lines.firstToken(line); token < end && lines.kind(token) !== TokenKind.Comment;) {
      const isOff =
        !(debugInfo && metadata) &&
        lines.isAttachment(token) &&
        lines.isReference(token + TOKEN_SIZE) &&
        !(DEBUG_ATTACHMENTS.some((name) => lines.code.text.startsWith(name, lines.tokenStart(token)))
          ? debugInfo
          : metadata)
      if (!isOff) into[count++] = token
      token += isOff ? 2 * TOKEN_SIZE : TOKEN_SIZE
    }
    return count
  }

  private isSameToken(old: number, token: number): boolean {
    const { before, after } = this
    if (after.local(token) !== 0)
      return before.local(old) !== 0 && this.isSameLocal(before.local(old), after.local(token))
    if (!after.isReference(token)) return before.local(old) === 0 && this.isSameText(old, token)
    if (!before.isReference(old) || !this.isSameKind(old, token)) return false
    const verdict = this.compare(old, token)
    this.metUnknown ||= verdict === 'unknown'
    return typeof verdict === 'string'
  }

  /** Of two references: whether both are groups, or both nodes in the same role. */
  private isSameKind(old: number, token: number): boolean {
    const { before, after } = this
    if (before.kind(old) !== after.kind(token)) return false
    const isAttached = after.isAttachment(token - TOKEN_SIZE)
    if (isAttached !== before.isAttachment(old - TOKEN_SIZE)) return false
    return !isAttached || this.isSameText(old - TOKEN_SIZE, token - TOKEN_SIZE)
  }

  private compare(old: number, token: number): ReturnType<Meanings> {
    const { before, after } = this
    const isNode = after.kind(token) === TokenKind.Metadata
    return this.meanings(isNode ? '!' : '#', before.numberIn(old), after.numberIn(token))
  }

  private isSameText(old: number, token: number): boolean {
    const { before, after } = this
    const shift = after.tokenStart(token) - before.tokenStart(old)
    if (after.tokenEnd(token) - before.tokenEnd(old) !== shift) return false
    for (let at = before.tokenStart(old), end = before.tokenEnd(old); at < end; at++) {
      if (before.code.text.charCodeAt(at) !== after.code.text.charCodeAt(at + shift)) return false
    }
    return true
  }
}

const SPACE = 32
const COMMA = 44

/** What lies between a line's tokens, but for spaces and commas. */
function brackets(lines: Lines, line: number): string {
  const { text } = lines.code
  const last = lines.endOfCode(line)
  let found = ''
  for (let token = lines.firstToken(line), at = lines.start(line); token <= last; token += TOKEN_SIZE) {
    for (const end = token < last ? lines.tokenStart(token) : lines.endOfText(line); at < end; at++) {
      const character = text.charCodeAt(at)
      if (character !== SPACE && character !== COMMA) found += text[at]
    }
    if (token < last) at = lines.tokenEnd(token)
  }
  return found
}
