import { Hash, type Atom, type Atoms } from '../ir/atoms'
import type { Module } from '../ir/module'
import { Words, type Word } from './words'

/** Punctuation is its own character code. */
export const enum Token {
  End,
  /** Bytes that make no token. */
  Invalid,
  /** A keyword or a type such as `i32`. This and the next eight have an atom or a `Name` as their value. */
  Word,
  /** `name:`, `"name":` or `12:` */
  Label,
  Local,
  Global,
  Comdat,
  /** `!dbg` or `!DILocation` */
  MetadataName,
  /** `#dbg_value`; the atom includes the `#`. */
  Record,
  String,
  /** `!12`, `#12` and `^12` have the number, of at most nine digits, as their value. */
  MetadataNumber,
  AttributeGroup,
  SummaryNumber,
  /** Of at most nine digits, and then its value. */
  Integer,
  /** Any other integer; read it from the text. */
  LongInteger,
  Float,
  Ellipsis,
  Bang = 33,
  OpenParen = 40,
  CloseParen = 41,
  Star = 42,
  Comma = 44,
  Colon = 58,
  OpenAngle = 60,
  Equals = 61,
  CloseAngle = 62,
  OpenBracket = 91,
  CloseBracket = 93,
  OpenBrace = 123,
  Bar = 124,
  CloseBrace = 125,
}

export const enum Char {
  Newline = 10,
  Space = 32,
  Bang = 33,
  Quote = 34,
  Hash = 35,
  Dollar = 36,
  Percent = 37,
  Star = 42,
  Plus = 43,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Colon = 58,
  Semicolon = 59,
  Equals = 61,
  At = 64,
  Backslash = 92,
  Caret = 94,
  OpenBrace = 123,
  CloseBrace = 125,
}

/** For each byte, whether the pattern matches it. */
export function byteClass(pattern: RegExp): Uint8Array {
  return new Uint8Array(256).map((_, byte) => Number(pattern.test(String.fromCharCode(byte))))
}

const NAME = byteClass(/[-\w$.]/)
const DIGIT = byteClass(/\d/)
const LETTER = byteClass(/[a-zA-Z_.]/)
const PUNCTUATION = byteClass(/[()*,:<=>[\]{|}]/)
const BLANK = byteClass(/[\t\r\0]/)

/** Splits bytes into tokens, one at a time. It never throws. */
export class Lexer {
  kind: Token = Token.End
  value = 0
  start = 0
  end = 0
  /** Ends in a newline, so that only a newline needs a check for the end. */
  readonly bytes: Buffer

  readonly atoms: Atoms
  /** What the token says, if it is a `Token.Word`; otherwise `words.none`. */
  word: Word
  private commentEnd: number | undefined

  constructor(
    bytes: Buffer,
    readonly module: Module,
    readonly words = new Words(module),
  ) {
    this.atoms = module.atoms
    this.word = this.words.none
    this.bytes = bytes.at(-1) === Char.Newline ? bytes : Buffer.concat([bytes, Buffer.from('\n')])
  }

  /** Moves to the first token at or after an offset. */
  seek(offset: number): void {
    this.end = Math.min(offset, this.bytes.length - 1)
    this.next()
  }

  next(): void {
    const { bytes } = this
    let at = this.end
    let byte = bytes[at]
    for (;;) {
      while (byte === Char.Space) byte = bytes[++at]
      if (byte === Char.Semicolon) at = this.lineEnd(at)
      else if (byte !== Char.Newline || ++at === bytes.length) break
      byte = bytes[at]
    }
    this.start = at
    this.word = this.words.none
    if (LETTER[byte]) this.scanWord(at)
    else if (PUNCTUATION[byte]) {
      this.kind = byte
      this.end = at + 1
    } else if (byte === Char.Percent) this.scanName(Token.Local, at + 1)
    else if (DIGIT[byte]) this.scanNumber(at)
    else if (byte === Char.Bang) this.scanMetadata(at + 1)
    else this.scanRare(at)
  }

  /** Scans what starts with the `%`, `@` or `!` at an offset: a name, `!12` or a lone `Bang`. It leaves `start` as it is. */
  scanSigil(at: number): Token {
    const sigil = this.bytes[at]
    if (sigil !== Char.Bang) {
      this.scanName(sigil === Char.At ? Token.Global : Token.Local, at + 1)
      return this.value === 0 ? Token.Invalid : this.kind
    }
    if (DIGIT[this.bytes[at + 1]]) this.scanDigits(Token.MetadataNumber, at + 1)
    else this.set(Token.Bang, 0, at + 1)
    return this.kind
  }

  /** The token as written. */
  text(): string {
    return this.bytes.toString('latin1', this.start, this.end)
  }

  /** The offset of the newline that ends the line holding `offset`. */
  lineEnd(offset: number): number {
    const { bytes } = this
    let end = Math.min(offset, bytes.length - 1)
    while (bytes[end] !== Char.Newline) end++
    return end
  }

  /** The last byte before `offset` that is not a space or a tab, or a newline at the start of the input. */
  byteBefore(offset: number): number {
    let at = offset - 1
    while (at >= 0 && (this.bytes[at] === Char.Space || BLANK[this.bytes[at]])) at--
    return at < 0 ? Char.Newline : this.bytes[at]
  }

  isFirstOnLine(): boolean {
    return this.kind === Token.End || this.byteBefore(this.start) === Char.Newline
  }

  /** Whether only white space lies between a line's end and the token. */
  followsLineEnd(lineEnd: number): boolean {
    let at = lineEnd
    while (at < this.start && this.bytes[at] <= Char.Space) at++
    return at === this.start
  }

  /** The first byte after the token that is not white space. */
  peekByte(): number {
    const { bytes } = this
    let at = this.end
    while (bytes[at] <= Char.Space && at + 1 < bytes.length) at++
    return bytes[at]
  }

  private set(kind: Token, value: number, end: number): void {
    this.kind = kind
    this.value = value
    this.end = end
  }

  /** Interns the name characters from `start`, and makes them a token of that kind. */
  private scanAtom(kind: Token, start: number): void {
    const { bytes } = this
    let at = start
    let hash = 0
    for (let byte = bytes[at]; NAME[byte]; byte = bytes[++at]) hash = (Math.imul(hash, Hash.Factor) + byte) | 0
    this.kind = at > start ? kind : Token.Invalid
    this.value = this.atoms.internHashed(bytes, start, at, hash)
    this.end = at
  }

  private scanWord(start: number): void {
    this.scanAtom(Token.Word, start)
    if (this.bytes[this.end] === Char.Colon) this.set(Token.Label, this.value, this.end + 1)
    else if (this.bytes[start] === Char.Dot) this.kind = this.text() === '...' ? Token.Ellipsis : Token.Invalid
    else this.word = this.words.get(this.value)
  }

  private scanDigits(kind: Token, start: number): void {
    const { bytes } = this
    let at = start
    let number = 0
    for (let byte = bytes[at]; DIGIT[byte]; byte = bytes[++at]) number = (number * 10 + byte - Char.Zero) | 0
    this.kind = at > start && at - start < 10 ? kind : Token.Invalid
    this.value = number
    this.end = at
  }

  private scanName(kind: Token, start: number): void {
    const byte = this.bytes[start]
    if (DIGIT[byte]) {
      this.scanDigits(kind, start)
      this.value = ~this.value
    } else if (byte === Char.Quote) {
      this.scanString(kind, start)
      this.checkQuotedName()
    } else this.scanAtom(kind, start)
  }

  /** An empty name is no name, and none may hold a null byte. */
  private checkQuotedName(): void {
    if (this.kind === Token.Invalid) return
    if (this.atoms.length(this.value) === 0) this.value = 0
    else if (this.atoms.bytes(this.value).includes(0)) this.kind = Token.Invalid
  }

  private scanMetadata(start: number): void {
    const { bytes } = this
    if (DIGIT[bytes[start]]) return this.scanDigits(Token.MetadataNumber, start)
    if (!NAME[bytes[start]] && bytes[start] !== Char.Backslash) return this.set(Token.Bang, 0, start)
    this.scanAtom(Token.MetadataName, start)
    let end = this.end
    if (bytes[end] !== Char.Backslash) return
    while (NAME[bytes[end]] || bytes[end] === Char.Backslash) end++
    this.set(Token.MetadataName, this.unescape(start, end), end)
  }

  private scanNumber(start: number): void {
    this.scanDigits(Token.Integer, start)
    const after = this.bytes[this.end]
    if (after === Char.Colon && this.kind === Token.Integer) this.set(Token.Label, ~this.value, this.end + 1)
    else if (NAME[after]) this.scanOddNumber(start)
    else if (this.end - start > 9) this.kind = Token.LongInteger
  }

  /** A negative number, a float, or a label that starts like one. */
  private scanOddNumber(start: number): void {
    const { bytes } = this
    let end = start + 1
    while (NAME[bytes[end]] || bytes[end] === Char.Plus) end++
    if (bytes[end] === Char.Colon) return this.set(Token.Label, this.atoms.internBytes(bytes, start, end), end + 1)
    const text = bytes.toString('latin1', start, end)
    const float = /^(0x[KLMHR]?[\da-fA-F]+|[-+]?\d+\.\d*([eE][-+]?\d+)?)/.exec(text)?.[0]
    const integer = /^-?\d+/.exec(text)?.[0]
    if (float) this.set(Token.Float, 0, start + float.length)
    else if (!integer) this.set(Token.Invalid, 0, end)
    else if (integer.length > 9) this.set(Token.LongInteger, 0, start + integer.length)
    else this.set(Token.Integer, Number(integer) | 0, start + integer.length)
  }

  private scanString(kind: Token, quote: number): void {
    const { bytes } = this
    const last = bytes.length - 1
    let at = quote + 1
    let hash = 0
    let escaped = false
    for (let byte = bytes[at]; byte !== Char.Quote && at < last; byte = bytes[++at]) {
      hash = (Math.imul(hash, Hash.Factor) + byte) | 0
      escaped ||= byte === Char.Backslash
    }
    if (at >= last) return this.set(Token.Invalid, 0, this.lineEnd(quote))
    this.set(kind, escaped ? this.unescape(quote + 1, at) : this.atoms.internHashed(bytes, quote + 1, at, hash), at + 1)
  }

  private unescape(start: number, end: number): Atom {
    const { bytes } = this
    const plain = Buffer.allocUnsafe(end - start)
    let length = 0
    for (let at = start; at < end; at++) {
      let byte = bytes[at]
      if (byte === Char.Backslash) {
        const code = at + 2 < end ? hexDigit(bytes[at + 1]) * 16 + hexDigit(bytes[at + 2]) : -1
        if (code >= 0) [byte, at] = [code, at + 2]
        else if (at + 1 < end && bytes[at + 1] === Char.Backslash) at++
      }
      plain[length++] = byte
    }
    return this.atoms.internBytes(plain, 0, length)
  }

  /** Everything that `next` does not meet on most lines. */
  private scanRare(start: number): void {
    const { bytes } = this
    const at = this.skipTrivia(start)
    if (at >= bytes.length) {
      this.start = bytes.length - 1
      return this.set(Token.End, 0, this.start)
    }
    if (at > start) {
      this.end = at
      return this.next()
    }
    switch (bytes[at]) {
      case Char.At:
        return this.scanName(Token.Global, at + 1)
      case Char.Hash:
        if (DIGIT[bytes[at + 1]]) return this.scanDigits(Token.AttributeGroup, at + 1)
        this.scanAtom(Token.Record, at + 1)
        return this.set(this.kind, this.atoms.internBytes(bytes, at, this.end), this.end)
      case Char.Quote:
        this.scanString(Token.String, at)
        if (this.kind !== Token.String || bytes[this.end] !== Char.Colon) return
        this.set(Token.Label, this.value, this.end + 1)
        return this.checkQuotedName()
      case Char.Dollar:
        this.scanAtom(Token.Label, at)
        if (bytes[this.end++] !== Char.Colon) this.scanName(Token.Comdat, at + 1)
        return
      case Char.Caret:
        return this.scanDigits(Token.SummaryNumber, at + 1)
      case Char.Minus:
      case Char.Plus:
        return this.scanOddNumber(at)
      default:
        return this.set(Token.Invalid, 0, at + 1)
    }
  }

  /** Past white space and comments. */
  private skipTrivia(start: number): number {
    const { bytes } = this
    let at = start
    while (at < bytes.length) {
      const byte = bytes[at]
      if (byte === Char.Space || byte === Char.Newline || BLANK[byte]) at++
      else if (byte === Char.Semicolon) at = this.lineEnd(at)
      else if (byte === Char.Slash && bytes[at + 1] === Char.Star && at < this.lastCommentEnd()) {
        const close = bytes.indexOf('*/', at + 2)
        if (close < 0) break
        at = close + 2
      } else break
    }
    return at
  }

  /** Spares each unclosed `/*` a search to the end of the input. */
  private lastCommentEnd(): number {
    return (this.commentEnd ??= this.bytes.lastIndexOf('*/'))
  }
}

/** Hugely negative for any other byte. */
function hexDigit(byte: number): number {
  if (DIGIT[byte]) return byte - Char.Zero
  const letter = (byte | 32) - 97
  return letter >= 0 && letter < 6 ? letter + 10 : -0x1000
}
