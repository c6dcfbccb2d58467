import { TokenKind } from '../../../shared/model/code'
import type { Module } from '../../ir/module'
import type { Type } from '../../ir/types'
import { Char, Token } from '../lexer'
import { Printer } from './printer'

export function typeText(module: Module, type: Type): string {
  const p = new Printer(module)
  printType(p, type)
  return p.takeText()
}

export function printType(p: Printer, type: Type): void {
  const start = p.length
  if (type === p.module.types.ptr) p.text('ptr')
  else if (type.kind === 'integer') {
    p.text('i')
    p.number(type.bits)
  } else return printOtherType(p, type)
  p.mark(TokenKind.Type, start)
}

function printOtherType(p: Printer, type: Type): void {
  switch (type.kind) {
    case 'struct':
      if (type.name === 0) return printStructBody(p, type)
      return p.named(type.missing ? TokenKind.Missing : TokenKind.NamedType, Char.Percent, type.name)
    case 'pointer':
      if (type.subtypes.length === 0) p.token(TokenKind.Type, 'ptr')
      else printType(p, type.element)
      if (type.addressSpace !== 0) printAddressSpace(p, ' ', type.addressSpace)
      if (type.subtypes.length > 0) p.byte(Char.Star)
      return
    case 'array':
    case 'vector':
      p.text(type.kind === 'array' ? '[' : type.scalable ? '<vscale x ' : '<')
      p.integer(type.integers.at(0) ?? type.count)
      p.text(' x ')
      printType(p, type.element)
      return p.byte(type.kind === 'array' ? Token.CloseBracket : Token.CloseAngle)
    case 'function':
      printType(p, type.returnType)
      p.text(' (')
      p.list(type.params, (param) => printType(p, param))
      return closeParameters(p, type.subtypes.length - 1, type.varArg)
    case 'target':
      p.token(TokenKind.Type, 'target')
      p.text('(')
      p.string(type.name)
      for (const parameter of [...type.subtypes, ...type.integers]) {
        p.comma()
        if (typeof parameter === 'bigint') p.integer(parameter)
        else printType(p, parameter)
      }
      return p.text(')')
    default:
      return p.token(type.kind === 'unknown' ? TokenKind.Missing : TokenKind.Type, type.kind)
  }
}

export function printStructBody(p: Printer, type: Type): void {
  if (type.opaque) return p.keyword('opaque')
  printStruct(p, type.packed, type.subtypes, (field) => printType(p, field))
}

/** The braces of a struct type or constant. */
export function printStruct<Item>(
  p: Printer,
  packed: boolean,
  items: readonly Item[],
  print: (item: Item) => void,
): void {
  const space = items.length > 0 ? ' ' : ''
  p.text(`${packed ? '<' : ''}{${space}`)
  p.list(items, print)
  p.text(`${space}}${packed ? '>' : ''}`)
}

export function closeParameters(p: Printer, count: number, varArg: boolean): void {
  if (varArg) p.text(count > 0 ? ', ...' : '...')
  p.byte(Token.CloseParen)
}

export function printAddressSpace(p: Printer, before: string, addressSpace: number): void {
  p.text(before)
  p.keyword('addrspace')
  p.text('(')
  p.integer(addressSpace)
  p.text(')')
}
