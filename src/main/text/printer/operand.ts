import { TokenKind } from '../../../shared/model/code'
import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { isConstant, isLocal, type Value } from '../../ir/value'
import { Char } from '../lexer'
import { printConstant } from './constant'
import { printMetadata } from './metadata'
import type { Printer } from './printer'
import { printType } from './type'

/** Any value, without its type. */
export function printValue(p: Printer, value: Value): void {
  const start = p.length
  if (!isLocal(value)) (isConstant(value) ? printConstant : printMetadata)(p, value)
  else if (p.body?.isMetadataWrapper(value)) printWrapper(p, p.body, value)
  else p.local(value)
  if (p.valueSpans) p.valueSpans.push({ value, start, end: p.length })
}

function printWrapper(p: Printer, body: Body, value: Value): void {
  if (body.opcode(value) === Op.ValueAsMetadata) return printTyped(p, body, body.operand(value, 0))
  p.token(TokenKind.Metadata, '!DIArgList')
  p.text('(')
  printTypedOperands(p, body, value, 0, body.operandCount(value))
  p.text(')')
}

export function printTyped(p: Printer, body: Body, value: Value): void {
  printType(p, body.type(value))
  p.byte(Char.Space)
  printValue(p, value)
}

/** The operands from `start` up to `end`, with commas between them. */
export function printTypedOperands(p: Printer, body: Body, user: Value, start: number, end: number): void {
  for (let position = start; position < end; position++) {
    if (position > start) p.comma()
    printTyped(p, body, body.operand(user, position))
  }
}

/** Starts a further line of an instruction. */
export function continueLine(p: Printer, word: string): void {
  p.newline()
  p.text('          ')
  p.keyword(word)
}

/** A keyword with a space on each side. */
export function between(p: Printer, word: string): void {
  p.trailing(word)
  p.byte(Char.Space)
}
