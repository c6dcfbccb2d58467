import type { Atom } from '../../ir/atoms'
import { isAlignment } from '../../ir/instruction'
import { withRoom } from '../../ir/tables'
import { sameIgnoringPointees, type Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import type { Diagnostic } from '../diagnostics'
import { Char, Lexer, Token } from '../lexer'
import { MAX_ERRORS, MAX_NESTING } from '../limits'
import { typeText } from '../printer/type'

/** Thrown within the parser, and caught at the instruction or entity, which is then kept as text. */
export class SyntaxFailure extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message)
  }
}

const LONGEST_QUOTE = 60

/** The parser's place in the text, with the small steps that all of the grammar is made of. */
export class Reader extends Lexer {
  readonly diagnostics: Diagnostic[] = []
  /** Operands being gathered. A construct notes `top`, pushes, and takes what lies above the note. */
  stack: Int32Array = new Int32Array(64)
  top = 0
  /** The lowest number that the next unnamed global may have. */
  nextGlobalNumber = 0
  private depth = 0

  at(kind: Token): boolean {
    return this.kind === kind
  }

  atWord(text: string): boolean {
    return this.word.text === text
  }

  eat(kind: Token): boolean {
    if (this.kind !== kind) return false
    this.next()
    return true
  }

  eatWord(text: string): boolean {
    if (this.word.text !== text) return false
    this.next()
    return true
  }

  /** Whichever of the words is next, if any. */
  eatOneOf<Choice extends string>(choices: readonly Choice[]): Choice | undefined {
    const index = this.kind === Token.Word ? choices.indexOf(this.word.text as Choice) : -1
    if (index < 0) return undefined
    this.next()
    return choices[index]
  }

  /** A comma that goes on with the operands, and does not start the attachments. */
  eatOperandComma(): boolean {
    return this.kind === Token.Comma && this.peekByte() !== Char.Bang && this.eat(Token.Comma)
  }

  /** For punctuation. */
  expect(kind: Token): void {
    if (this.kind !== kind) this.expected(`'${String.fromCharCode(kind)}'`)
    this.next()
  }

  expectWord(text: string): void {
    if (!this.eatWord(text)) this.expected(`'${text}'`)
  }

  expectOneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    return this.eatOneOf(choices) ?? this.expected(`one of ${choices.join(', ')}`)
  }

  /** The value of a token of that kind. */
  take(kind: Token, what: string): number {
    const { value } = this
    if (this.kind !== kind) this.expected(what)
    this.next()
    return value
  }

  string(): Atom {
    return this.take(Token.String, 'a string')
  }

  /** Any integer, in decimal or as `u0x…` or `s0x…`; null if the token is none. It does not advance. */
  peekInteger(): bigint | null {
    if (this.at(Token.Integer)) return BigInt(this.value)
    if (this.at(Token.LongInteger)) return BigInt(this.text())
    const { text } = this.word
    if (!/^[us]0x[\da-fA-F]+$/.test(text)) return null
    const integer = BigInt(text.slice(1))
    return text.startsWith('s') ? BigInt.asIntN(integer.toString(2).length, integer) : integer
  }

  integer(): bigint {
    const integer = this.peekInteger() ?? this.expected('an integer')
    this.next()
    return integer
  }

  /** An integer from 0 to 2^bits − 1. */
  wideUnsigned(bits: number): bigint {
    const integer = this.peekInteger()
    if (integer === null || integer >> BigInt(bits) !== 0n) this.expected(`an unsigned ${bits}-bit integer`)
    this.next()
    return integer
  }

  unsigned(bits = 32): number {
    const isSmall = this.at(Token.Integer) && this.value >> Math.min(bits, 31) === 0
    return isSmall ? this.take(Token.Integer, '') : Number(this.wideUnsigned(bits))
  }

  /** The number after `align`. */
  alignment(): number {
    const { start } = this
    const bytes = this.unsigned(64)
    if (!isAlignment(bytes)) this.fail('an alignment must be a power of two, and at most 4294967296', start)
    return bytes
  }

  /** Items between brackets, with commas between them. */
  list<Item>(open: Token, close: Token, item: () => Item): Item[] {
    const items: Item[] = []
    this.expect(open)
    if (!this.at(close)) {
      do items.push(item())
      while (this.eat(Token.Comma))
    }
    this.expect(close)
    return items
  }

  inParens<Item>(item: () => Item): Item {
    this.expect(Token.OpenParen)
    const result = item()
    this.expect(Token.CloseParen)
    return result
  }

  push(value: Value): void {
    if (this.top === this.stack.length) this.stack = withRoom(this.stack, this.top + 1)
    this.stack[this.top++] = value
  }

  /** Every recursion of the grammar passes through here, and `leave`s afterwards. */
  enter(): void {
    this.checkNesting(++this.depth)
  }

  leave(): void {
    this.depth--
  }

  checkNesting(depth: number): void {
    if (depth > MAX_NESTING) this.fail(`nested deeper than the limit of ${MAX_NESTING} levels`)
  }

  /** Fails unless a value of type `actual` may stand where the text says `wanted`. */
  checkType(what: string, actual: Type, wanted: Type, offset: number): void {
    const problem = actual === wanted ? null : this.typeProblem(what, actual, wanted)
    if (problem?.severity === 'error') this.fail(problem.message, offset)
    if (problem) this.report(problem.message, offset, problem.severity)
  }

  /** What is wrong, if anything, where two types differ. */
  typeProblem(what: string, actual: Type, wanted: Type): Omit<Diagnostic, 'offset'> | null {
    const { module } = this
    if (actual.kind === 'unknown' || wanted.kind === 'unknown') return null
    const message = `${what} has type ${typeText(module, actual)}, but ${typeText(module, wanted)} is expected here`
    if (!sameIgnoringPointees(actual, wanted)) return { message, severity: 'error' }
    return { message: `${message}; only LLVM with opaque pointers accepts this`, severity: 'warning' }
  }

  fail(message: string, offset = this.start): never {
    throw new SyntaxFailure(message, offset)
  }

  expected(what: string): never {
    if (this.at(Token.End)) this.fail(`expected ${what}, but the file ends`)
    const found = this.bytes.toString('utf8', this.start, Math.min(this.end, this.start + LONGEST_QUOTE))
    if (this.at(Token.Invalid) && /^[%@$]?"[^"]*$/.test(this.text())) this.fail('this string is never closed')
    this.fail(`expected ${what}, but found '${found}'`)
  }

  report(message: string, offset: number, severity: Diagnostic['severity'] = 'error'): void {
    this.module.damaged ||= severity === 'error'
    this.diagnostics.push({ offset, message, severity })
  }

  /** Reports what a `try` around an instruction or entity caught, and drops the half-made operands. */
  recover(error: unknown, start: number): void {
    if (!(error instanceof SyntaxFailure)) throw error
    // What is missing at the end of a line is noticed at the next line's first token, which is not to blame.
    const isBeyond = error.offset === this.start && this.start > start && this.isFirstOnLine()
    this.report(error.message, isBeyond ? this.trimEnd(start, this.lineEnd(start)) : error.offset)
    this.top = this.depth = 0
  }

  get hasGivenUp(): boolean {
    return this.module.damaged && this.diagnostics.length >= MAX_ERRORS
  }

  /** The text between two offsets, as written, with Unix line ends. */
  verbatim(start: number, end: number): Atom {
    const text = this.bytes.subarray(start, this.trimEnd(start, end))
    const plain = text.includes('\r\n') ? Buffer.from(text.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : text
    return this.atoms.internBytes(plain)
  }

  private trimEnd(start: number, end: number): number {
    while (end > start && this.bytes[end - 1] <= Char.Space) end--
    return end
  }
}
