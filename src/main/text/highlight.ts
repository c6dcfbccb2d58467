import { TokenKind, type Code } from '../../shared/model/code'
import { Module } from '../ir/module'
import { Char, Lexer, Token } from './lexer'
import { codeOf } from './printer/output'
import { TypePositions } from './type-positions'
import { Words, type Word } from './words'

const KINDS: Partial<Record<Token, TokenKind>> = {
  [Token.Local]: TokenKind.Local,
  [Token.Label]: TokenKind.Label,
  [Token.Global]: TokenKind.Global,
  [Token.Comdat]: TokenKind.Attribute,
  [Token.AttributeGroup]: TokenKind.Attribute,
  [Token.MetadataName]: TokenKind.Metadata,
  [Token.MetadataNumber]: TokenKind.Metadata,
  [Token.SummaryNumber]: TokenKind.Metadata,
  [Token.Record]: TokenKind.Opcode,
  [Token.String]: TokenKind.String,
  [Token.Integer]: TokenKind.Number,
  [Token.LongInteger]: TokenKind.Number,
  [Token.Float]: TokenKind.Number,
}

const PREDECESSORS = '; preds = '

/** Learning the keywords anew would take longer than a small function does. They are forgotten with the names, at this size. */
const MOST_NAME_BYTES = 1 << 18
let words = new Words(new Module())

/** Tokens for any lines of text, valid or not, from the lexer alone: they carry no ids. */
export function highlight(text: Buffer): Code {
  if (words.module.atoms.pool.length > MOST_NAME_BYTES) words = new Words(new Module())
  const lexer = new Lexer(text, words.module, words)
  const positions = new TypePositions()
  const tokens: number[] = []

  const kindOfToken = (isFirst: boolean, { opcode, type, attribute }: Word): TokenKind | undefined => {
    if (lexer.kind === Token.Word) {
      return opcode ? TokenKind.Opcode : type ? TokenKind.Type : attribute ? TokenKind.Attribute : TokenKind.Keyword
    }
    if (lexer.kind === Token.Label && !isFirst) return TokenKind.Attribute
    if (lexer.kind !== Token.Local || positions.expectsValue) return KINDS[lexer.kind]
    const isDefinition = isFirst && lexer.peekByte() === Char.Equals
    const definesType = isDefinition && /^\s*=\s*type\b/.test(text.toString('latin1', lexer.end, lexer.end + 12))
    return isDefinition && !definesType ? TokenKind.Local : TokenKind.NamedType
  }

  const addComment = (start: number, end: number): void => {
    const comment = text.toString('latin1', start, end)
    if (!comment.startsWith(PREDECESSORS)) return void tokens.push(start, end, TokenKind.Comment, 0)
    tokens.push(start, start + PREDECESSORS.length, TokenKind.Comment, 0)
    for (const { index, 0: name } of comment.matchAll(/%(?:"[^"]*"|[^,\s]+)/g)) {
      tokens.push(start + index, start + index + name.length, TokenKind.Label, 0)
    }
  }

  let lastEnd = 0
  for (lexer.seek(0); ; lexer.next()) {
    let isFirst = lastEnd === 0
    for (let at = lastEnd; at < lexer.start; at++) {
      if (text[at] === Char.Semicolon) addComment(at, (at = Math.min(lexer.lineEnd(at), lexer.start)))
      isFirst ||= text[at] === Char.Newline
    }
    if (lexer.kind === Token.End) break
    // A quote that is left open must not colour the lines after it.
    if (text[lexer.end - 1] === Char.Quote) lexer.end = Math.min(lexer.end, lexer.lineEnd(lexer.start))
    if (isFirst) positions.startLine()
    const { word } = lexer
    const kind = kindOfToken(isFirst, word)
    positions.pass(lexer.kind, word)
    if (kind !== undefined) tokens.push(lexer.start, lexer.end - Number(kind === TokenKind.Label), kind, 0)
    lastEnd = lexer.end
  }
  const code = codeOf(text, tokens, new Int32Array())
  let lineCount = 1
  for (let at = code.text.indexOf('\n'); at >= 0; at = code.text.indexOf('\n', at + 1)) lineCount++
  return { ...code, lineIds: new Int32Array(lineCount) }
}
