import { TokenKind } from '../../../shared/model/code'
import type { Attribute, AttributeSet } from '../../ir/attributes'
import { Char } from '../lexer'
import type { Printer } from './printer'
import { printType } from './type'

/** Each attribute after a space. */
export function printAttributes(p: Printer, { list }: AttributeSet, inGroup = false): void {
  for (let index = 0; index < list.length; index++) {
    p.byte(Char.Space)
    printAttribute(p, list[index], inGroup)
  }
}

export function printAttribute(p: Printer, { name, args, type, strings }: Attribute, inGroup = false): void {
  if (name === '#') {
    const isDefined = p.module.attributes.groups.has(Number(args[0]))
    return p.token(isDefined ? TokenKind.Attribute : TokenKind.Missing, `#${args[0]}`)
  }
  if (name === '"') {
    p.string(strings[0])
    if (strings.length === 1 || p.module.atoms.length(strings[1]) === 0) return
    p.text('=')
    return p.string(strings[1])
  }
  p.token(TokenKind.Attribute, name)
  if (name === 'align' || (name === 'alignstack' && inGroup)) {
    p.text(inGroup ? '=' : ' ')
    return p.token(TokenKind.Number, args[0])
  }
  if (args.length === 0 && strings.length === 0 && !type) return
  p.text('(')
  if (type) printType(p, type)
  if (type && args.length > 0) p.byte(Char.Space)
  if (strings.length > 0) p.string(strings[0])
  if (args.length > 0)
    p.token(TokenKind.Attribute, args.join(name === 'allocsize' || name === 'vscale_range' ? ',' : ', '))
  p.text(')')
}
