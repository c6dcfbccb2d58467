/** Quick scans that find where things end without reading them. Each gives up on any unusual layout. */
import { byteClass, Char, Token, type Lexer } from '../lexer'

const IN_BODY = byteClass(/[{}";/]/)
const IN_LINE = byteClass(/[\n=;/]/)

/** Just after the `}` that closes the body starting at `start`, if that is first on its line; otherwise −1. */
export function skimBody(lexer: Lexer, start: number): number {
  const { bytes } = lexer
  const { length } = bytes
  let depth = 1
  for (let at = start; ; at++) {
    while (at < length && !IN_BODY[bytes[at]]) at++
    if (at >= length || bytes[at] === Char.Slash) return -1
    if (bytes[at] === Char.Semicolon) at = lexer.lineEnd(at)
    else if (bytes[at] === Char.Quote) {
      for (at++; bytes[at] !== Char.Quote; at++) if (bytes[at] === Char.Newline) return -1
    } else if (bytes[at] === Char.OpenBrace) depth++
    else {
      const isFirstOnLine = lexer.byteBefore(at) === Char.Newline
      if (--depth === 0 || isFirstOnLine) return depth === 0 && isFirstOnLine ? at + 1 : -1
    }
  }
}

/** The end of the line from `start`, if it ends in a bracket and holds no other definition; otherwise −1. */
export function skimLine(lexer: Lexer, start: number): number {
  const { bytes } = lexer
  let at = start
  while (!IN_LINE[bytes[at]]) at++
  const last = lexer.byteBefore(at)
  return bytes[at] === Char.Newline && (last === Token.CloseParen || last === Token.CloseBrace) ? at : -1
}

/** Whether the first pointer type in the text is written with a `*`. */
export function writesTypedPointers(lexer: Lexer): boolean {
  if (!lexer.bytes.includes(Char.Star)) return false
  for (lexer.seek(0); lexer.kind !== Token.End && lexer.word.text !== 'ptr'; lexer.next()) {
    if (lexer.kind === Token.Star) return true
  }
  return false
}
