import { TOKEN_SIZE, TokenKind, type Code } from '../../shared/model/code'

const ZERO = 48

/** A `Code`, line by line. A token is named by its offset in `code.tokens`. */
export class Lines {
  readonly count: number
  private readonly starts: Int32Array
  private readonly firstTokens: Int32Array

  constructor(readonly code: Code) {
    const { text, tokens } = code
    this.count = code.lineIds.length
    this.starts = new Int32Array(this.count + 1)
    this.firstTokens = new Int32Array(this.count + 1)
    for (let line = 1, token = 0; line <= this.count; line++) {
      const start = (this.starts[line] = text.indexOf('\n', this.starts[line - 1]) + 1 || text.length + 1)
      while (token < tokens.length && tokens[token] < start) token += TOKEN_SIZE
      this.firstTokens[line] = token
    }
  }

  start(line: number): number {
    return this.starts[line]
  }

  end(line: number): number {
    return this.starts[line + 1] - 1
  }

  text(line: number): string {
    return this.code.text.slice(this.start(line), this.end(line))
  }

  startsWith(line: number, text: string): boolean {
    return this.code.text.startsWith(text, this.starts[line])
  }

  firstToken(line: number): number {
    return this.firstTokens[line]
  }

  /** Just past its last token. */
  endToken(line: number): number {
    return this.firstTokens[line + 1]
  }

  /** Its first token that is or follows a comment, or else `endToken`. */
  endOfCode(line: number): number {
    let token = this.firstToken(line)
    while (token < this.endToken(line) && this.kind(token) !== TokenKind.Comment) token += TOKEN_SIZE
    return token
  }

  /** Its first attachment, or else `endOfCode`. */
  endOfOperands(line: number): number {
    const end = this.endOfCode(line)
    let token = this.firstToken(line)
    while (token < end && !this.isAttachment(token)) token += TOKEN_SIZE
    return token
  }

  /** Where its comment starts, or else its end. */
  endOfText(line: number): number {
    const comment = this.endOfCode(line)
    return comment < this.endToken(line) ? this.tokenStart(comment) : this.end(line)
  }

  tokenStart(token: number): number {
    return this.code.tokens[token]
  }

  tokenEnd(token: number): number {
    return this.code.tokens[token + 1]
  }

  kind(token: number): TokenKind {
    return this.code.tokens[token + 2]
  }

  /** The id of the local that a token names, or 0. */
  local(token: number): number {
    return this.code.tokens[token + 3]
  }

  tokenText(token: number): string {
    return this.code.text.slice(this.tokenStart(token), this.tokenEnd(token))
  }

  /** Of a local or a label, without any `%`. */
  nameIn(token: number): string {
    const start = this.tokenStart(token)
    return this.code.text.slice(this.code.text[start] === '%' ? start + 1 : start, this.tokenEnd(token))
  }

  /** The 12 of `%12`, `!12`, `#12` or the label `12`; −1 where the token has a name. */
  numberIn(token: number): number {
    const { text } = this.code
    const start = this.tokenStart(token)
    const end = this.tokenEnd(token)
    const hasSigil = this.kind(token) !== TokenKind.Label || text[start] === '%'
    let number = 0
    for (let at = hasSigil ? start + 1 : start; at < end; at++) {
      const digit = text.charCodeAt(at) - ZERO
      if (digit < 0 || digit > 9) return -1
      number = number * 10 + digit
    }
    return number
  }

  /** Whether a token is a `!12` or a `#3`, which stands for what the module defines under that number. */
  isReference(token: number): boolean {
    const kind = this.kind(token)
    if (kind !== TokenKind.Metadata && kind !== TokenKind.Attribute) return false
    const sigil = this.code.text[this.tokenStart(token)]
    return (sigil === '!' || sigil === '#') && this.numberIn(token) >= 0
  }

  isCallee(token: number): boolean {
    return this.kind(token) === TokenKind.Global && this.code.text[this.tokenEnd(token)] === '('
  }

  /** Whether a token is the `!range` of `!range !12`. */
  isAttachment(token: number): boolean {
    return this.kind(token) === TokenKind.Metadata && this.code.text.startsWith(' !', this.tokenEnd(token))
  }
}
