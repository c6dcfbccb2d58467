import { TOKEN_SIZE, type Code, type TokenKind } from '../../../shared/model/code'
import { Char } from '../lexer'

const viewOf = ({ buffer, byteOffset, length }: Buffer): DataView => new DataView(buffer, byteOffset, length)

/** A growing buffer of bytes that can also note tokens and lines. */
export class Output {
  length = 0
  /** The local whose lines are being written. */
  lineId = 0
  protected buffer: Buffer = Buffer.allocUnsafe(1024)
  private view = viewOf(this.buffer)
  /** Leaves room for a word to overhang. */
  private capacity = this.buffer.length - 4
  private tokens: number[] | null = null
  private lineIds: number[] = []

  get notesTokens(): boolean {
    return this.tokens !== null
  }

  /** From now on, notes what `takeCode` needs. */
  noteTokens(): this {
    this.tokens = []
    return this
  }

  /** Makes room for that many more bytes. */
  reserve(count: number): Buffer {
    return this.length + count > this.capacity ? this.grow(count) : this.buffer
  }

  byte(byte: number): void {
    this.reserve(1)[this.length++] = byte
  }

  /** Each character is one byte, and none is a newline. */
  text(text: string): void {
    const buffer = this.reserve(text.length)
    let at = this.length
    for (let index = 0; index < text.length; index++) buffer[at++] = text.charCodeAt(index)
    this.length = at
  }

  /** The first `length` bytes of what `wordsAt` gave. */
  words(words: readonly number[], length: number): void {
    this.reserve(length)
    const { view, length: start } = this
    for (let index = 0; index < words.length; index++) view.setInt32(start + index * 4, words[index], true)
    this.length = start + length
  }

  /** What was written between two offsets, four bytes at a time. */
  wordsAt(start: number, end: number): number[] {
    const words: number[] = []
    for (let at = start; at < end; at += 4) words.push(this.view.getInt32(at, true))
    return words
  }

  number(number: number): void {
    if (number !== (number & 0x7fffffff)) return this.text(String(number))
    let digits = 1
    for (let limit = 10; number >= limit; limit *= 10) digits++
    const buffer = this.reserve(digits)
    this.length += digits
    for (let at = this.length - 1, rest = number | 0; digits-- > 0; rest = (rest / 10) | 0)
      buffer[at--] = Char.Zero + (rest % 10)
  }

  spaces(count: number): void {
    const buffer = this.reserve(count)
    for (let left = count; left > 0; left--) buffer[this.length++] = Char.Space
  }

  newline(): void {
    this.byte(Char.Newline)
    if (this.tokens) this.lineIds.push(this.lineId)
  }

  /** Notes all from `start` on as one token. */
  mark(kind: TokenKind, start: number, id = 0): void {
    if (this.tokens) this.tokens.push(start, this.length, kind, id)
  }

  token(kind: TokenKind, text: string): void {
    const start = this.length
    this.text(text)
    this.mark(kind, start)
  }

  /** What was written, which the next write overwrites. The output starts again, empty. */
  takeBytes(): Buffer {
    const bytes = this.buffer.subarray(0, this.length)
    this.length = 0
    return bytes
  }

  takeText(): string {
    return this.takeBytes().toString()
  }

  /** What was written, without its last newline, and with the tokens noted. The output starts again, empty. */
  takeCode(): Code {
    if (this.buffer[this.length - 1] === Char.Newline) this.length--
    else this.lineIds.push(this.lineId)
    const code = codeOf(this.takeBytes(), this.tokens ?? [], Int32Array.from(this.lineIds))
    this.tokens &&= []
    this.lineIds = []
    return code
  }

  private grow(count: number): Buffer {
    this.capacity = Math.max(Math.ceil(this.length + count), this.capacity * 2)
    const larger = Buffer.allocUnsafe(this.capacity + 4)
    this.buffer.copy(larger, 0, 0, this.length)
    this.view = viewOf(larger)
    return (this.buffer = larger)
  }
}

/** Decodes the text, and moves the tokens from offsets in bytes to offsets in characters. */
export function codeOf(bytes: Buffer, byteTokens: readonly number[], lineIds: Int32Array): Code {
  const text = bytes.toString()
  const tokens = new Int32Array(byteTokens)
  if (text.length === bytes.length) return { text, tokens, lineIds }
  let [lastByte, lastCharacter] = [0, 0]
  for (let index = 0; index < tokens.length; index++) {
    if (index % TOKEN_SIZE > 1) continue
    lastCharacter += bytes.toString('utf8', lastByte, tokens[index]).length
    lastByte = tokens[index]
    tokens[index] = lastCharacter
  }
  return { text, tokens, lineIds }
}
