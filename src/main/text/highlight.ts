import { TokenKind, type Code } from '../../shared/code'
import { Module } from '../ir/module'
import { Char, Lexer, Token } from './lexer'
import { codeOf } from './printer/output'
import { Words } from './words'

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

/**
 * Tokens for any lines of text, valid or not, from the lexer alone: they name no locals. `isType` tells whether a
 * `%name`, given without its sigil, is a type.
 */
export function highlight(text: Buffer, isType: (name: string) => boolean = () => false): Code {
  const module = new Module()
  const words = new Words(module)
  const lexer = new Lexer(text, module.atoms)
  const tokens: number[] = []

  const kindOfToken = (): TokenKind | undefined => {
    if (lexer.kind === Token.Local && isType(module.atoms.nameText(lexer.value))) return TokenKind.NamedType
    if (lexer.kind === Token.Label && !lexer.isFirstOnLine()) return TokenKind.Attribute
    if (lexer.kind !== Token.Word) return KINDS[lexer.kind]
    const { opcode, type, attribute } = words.get(lexer.value)
    return opcode ? TokenKind.Opcode : type ? TokenKind.Type : attribute ? TokenKind.Attribute : TokenKind.Keyword
  }

  let lastEnd = 0
  for (lexer.seek(0); ; lexer.next()) {
    for (let at = lastEnd; at < lexer.start; at++) {
      if (text[at] === Char.Semicolon)
        tokens.push(at, (at = Math.min(lexer.lineEnd(at), lexer.start)), TokenKind.Comment, 0)
    }
    if (lexer.kind === Token.End) break
    // A quote that is left open must not colour the lines after it.
    if (text.subarray(lexer.start, lexer.end).includes(Char.Newline)) lexer.end = lexer.lineEnd(lexer.start)
    const kind = kindOfToken()
    if (kind !== undefined) tokens.push(lexer.start, lexer.end, kind, 0)
    lastEnd = lexer.end
  }
  const code = codeOf(text, tokens, new Int32Array())
  return { ...code, lineIds: new Int32Array(code.text.split('\n').length) }
}
