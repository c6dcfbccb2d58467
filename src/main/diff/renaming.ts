/**
 * Most functions of two modules are the same text but for names and numbers. One walk over both texts shows that, with
 * nothing decoded or printed. It declines whatever it is not sure of, and the full comparison then decides.
 */
import { NameMap, type Name } from '../ir/atoms'
import { byteClass, Char, Lexer, Token } from '../text/lexer'
import type { Parsed } from '../text/parser/module'
import type { Meanings } from './comparer'

const SPECIAL = byteClass(/[\n%!#";/]/)

/** One side's text, and the locals met in the function that is being read. */
class Cursor extends Lexer {
  /** From a local's name to its serial number, which it shares with its counterpart. */
  readonly serials = new NameMap()
  /** The number that an entry block without a label has. */
  numberedArguments = 0

  constructor({ bytes, module }: Parsed) {
    super(bytes, module)
  }

  /** Past spaces, comments and blank lines, from the end of a line's code. */
  nextLine(offset: number): number {
    const { bytes } = this
    let at = offset
    for (;;) {
      const byte = bytes[at]
      if (byte === Char.Semicolon) at = this.lineEnd(at)
      else if (byte === Char.Space || byte === Char.Newline) at++
      else return at
    }
  }

  /** If a label starts a line at `at`: its name, with `end` just past it. Otherwise 0. */
  label(at: number): Name {
    if (this.bytes[at - 1] !== Char.Newline || this.bytes[at] === Char.CloseBrace) return 0
    this.seek(at)
    return this.kind === Token.Label ? this.value : 0
  }
}

export class Renaming {
  private readonly left: Cursor
  private readonly right: Cursor
  private serial = 0
  /** Serial numbers up to this one belong to earlier functions. */
  private base = 0
  /** Of this function's locals: those seen so far, less those that the text has defined. */
  private undefinedCount = 0

  constructor(
    before: Parsed,
    after: Parsed,
    private readonly meanings: Meanings,
  ) {
    this.left = new Cursor(before)
    this.right = new Cursor(after)
  }

  /** Whether the definitions that start at these offsets are certain to be the same. */
  holds(oldOffset: number, offset: number): boolean {
    const { left, right } = this
    const [olds, bytes] = [left.bytes, right.bytes]
    this.base = this.serial
    this.undefinedCount = left.numberedArguments = right.numberedArguments = 0
    let inBody = false
    for (let old = oldOffset, at = offset; ;) {
      let byte = bytes[at]
      for (; SPECIAL[byte] === 0 && byte === olds[old]; byte = bytes[++at]) old++
      if (byte !== olds[old] && !(endsCode(byte) && endsCode(olds[old]))) return false

      if (endsCode(byte)) {
        const opensBody = !inBody
        if (opensBody && bytes[at - 1] !== Char.OpenBrace) return false
        inBody = true
        old = left.nextLine(old)
        at = right.nextLine(at)
        if (bytes[at] === Char.CloseBrace && bytes[at - 1] === Char.Newline) {
          return olds[old] === Char.CloseBrace && this.undefinedCount === 0
        }
        const [oldLabel, label] = [left.label(old), right.label(at)]
        if (!opensBody && !oldLabel !== !label) return false
        if (!opensBody && !label) continue
        if (!this.isSameLocal(oldLabel || ~left.numberedArguments, label || ~right.numberedArguments, true))
          return false
        if (oldLabel) old = left.nextLine(left.end)
        if (label) at = right.nextLine(right.end)
      } else if (byte === Char.Percent) {
        if (left.scanSigil(old) !== Token.Local || right.scanSigil(at) !== Token.Local) return false
        if (!this.isSameName(old, at, inBody)) return false
        old = left.end
        at = right.end
      } else if (byte === Char.Quote || ((byte === Char.Bang || byte === Char.Hash) && isDigit(bytes[at + 1]))) {
        left.seek(old)
        right.seek(at)
        if (left.kind !== right.kind || right.kind === Token.Invalid) return false
        const isSame =
          byte === Char.Quote
            ? this.isSameText(old, at)
            : this.meanings(byte === Char.Bang ? '!' : '#', left.value, right.value) === 'same'
        if (!isSame) return false
        old = left.end
        at = right.end
      } else if (byte === Char.Slash || at >= bytes.length) return false
      else [old, at] = [old + 1, at + 1]
    }
  }

  /** Of the two `%name`s just scanned. */
  private isSameName(old: number, at: number, inBody: boolean): boolean {
    const { left, right } = this
    const isResult = right.bytes[right.end + 1] === Char.Equals
    // A local that is named like a type passes only where it has the same name in the same places.
    if (left.module.types.isName(left.value) || right.module.types.isName(right.value)) {
      return left.value > 0 && this.isSameText(old, at)
    }
    if (!inBody && left.value < 0) left.numberedArguments = ~left.value + 1
    if (!inBody && right.value < 0) right.numberedArguments = ~right.value + 1
    return this.isSameLocal(left.value, right.value, !inBody || isResult)
  }

  private isSameLocal(old: Name, name: Name, isDefinition: boolean): boolean {
    const { left, right, base } = this
    if (isDefinition) this.undefinedCount--
    const [oldSerial, serial] = [left.serials.get(old), right.serials.get(name)]
    if (oldSerial > base || serial > base) return oldSerial === serial
    left.serials.set(old, ++this.serial)
    right.serials.set(name, this.serial)
    this.undefinedCount++
    return true
  }

  private isSameText(old: number, at: number): boolean {
    const { left, right } = this
    if (left.end - old !== right.end - at) return false
    for (let index = 0; at + index < right.end; index++)
      if (left.bytes[old + index] !== right.bytes[at + index]) return false
    return true
  }
}

const isDigit = (byte: number): boolean => byte >= Char.Zero && byte <= Char.Nine
const endsCode = (byte: number): boolean => byte === Char.Newline || byte === Char.Semicolon
