import { TokenKind } from '../../../shared/model/code'
import { INLINE, type AttachmentList } from '../../ir/metadata'
import { indexOf, Tag, tagOf, type Value } from '../../ir/value'
import { Char, Token } from '../lexer'
import { printTypedConstant } from './constant'
import type { Printer } from './printer'

/** Any operand of a node. */
export function printMetadata(p: Printer, operand: Value): void {
  switch (tagOf(operand)) {
    case Tag.Node:
      return printNodeReference(p, operand)
    case Tag.Number:
      return p.integer(indexOf(operand))
    case Tag.Literal:
      return p.verbatim(TokenKind.Keyword, indexOf(operand))
    case Tag.String:
      return p.string(indexOf(operand), '!')
    case Tag.Constant:
      return printTypedConstant(p, operand)
    default:
      return p.keyword('null')
  }
}

function printNodeReference(p: Printer, node: Value): void {
  const { metadata } = p.module
  const number = metadata.number(node)
  if (number === INLINE) return printContents(p, node)
  const start = p.length
  p.byte(Char.Bang)
  p.number(number)
  p.mark(metadata.isDefined(node) ? TokenKind.Metadata : TokenKind.Missing, start)
}

/** `!12 = …`; for a node without a number, its contents. */
export function printNodeDefinition(p: Printer, node: Value): void {
  const { metadata } = p.module
  const kind = metadata.kind(node)
  if (kind === 'Unreadable') return p.verbatim(TokenKind.Unreadable, indexOf(metadata.operand(node, 0)))
  printNodeReference(p, node)
  if (kind === 'Missing' || metadata.number(node) === INLINE) return
  p.text(' = ')
  if (metadata.isDistinct(node)) p.leading('distinct')
  printContents(p, node)
}

function printContents(p: Printer, node: Value): void {
  const { metadata } = p.module
  const kind = metadata.kind(node) ?? ''
  const start = p.length
  p.byte(Char.Bang)
  if (kind === 'Tuple') return printElements(p, node, Token.OpenBrace, Token.CloseBrace)
  p.text(kind)
  p.mark(TokenKind.Metadata, start)
  if (kind === 'DIExpression') return printElements(p, node, Token.OpenParen, Token.CloseParen)

  const fields = metadata.fields(node)
  p.byte(Token.OpenParen)
  for (let position = 0, first = p.length; position < fields.length; position++) {
    const operand = metadata.operand(node, position)
    if (operand === 0) continue
    if (p.length > first) p.comma()
    const { name, type } = fields[position]
    p.token(TokenKind.Attribute, name)
    p.text(': ')
    if (tagOf(operand) === Tag.String && type === 'string') p.string(indexOf(operand))
    else if (tagOf(operand) === Tag.Node && type === 'list')
      printElements(p, operand, Token.OpenBrace, Token.CloseBrace)
    else printMetadata(p, operand)
  }
  p.byte(Token.CloseParen)
}

function printElements(p: Printer, node: Value, open: Token, close: Token): void {
  const { metadata } = p.module
  p.byte(open)
  for (let position = 0, count = metadata.operandCount(node); position < count; position++) {
    if (position > 0) p.comma()
    printMetadata(p, metadata.operand(node, position))
  }
  p.byte(close)
}

export function printAttachment(p: Printer, separator: string, kind: number, node: Value): void {
  p.text(separator)
  p.metadataName(kind)
  p.byte(Char.Space)
  printNodeReference(p, node)
}

export function printAttachments(p: Printer, separator: string, list: AttachmentList): void {
  if (list === 0) return
  const attachments = p.module.metadata.attachments(list)
  for (let index = 0; index < attachments.length; index++)
    printAttachment(p, separator, attachments[index].kind, attachments[index].node)
}
