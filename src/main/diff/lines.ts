import { TOKEN_SIZE, TokenKind, type Code } from '../../shared/code'

/** Of a local's token or a label. */
export const isNumbered = (name: string): boolean => /^%?\d+$/.test(name)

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
}
