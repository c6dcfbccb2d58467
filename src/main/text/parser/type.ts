import type { Type, TypeKind } from '../../ir/types'
import { Token } from '../lexer'
import { MAX_INTEGER_BITS } from '../limits'
import { typeText } from '../printer/type'
import type { Reader } from './reader'

/** The kinds of type that may not stand in each place. */
const FORBIDDEN = {
  'an array element': ['void', 'label', 'metadata', 'function', 'token', 'x86_amx'],
  'a struct field': ['void', 'label', 'metadata', 'function', 'token'],
  'a vector element': [
    'void',
    'label',
    'metadata',
    'function',
    'token',
    'x86_amx',
    'x86_mmx',
    'struct',
    'array',
    'vector',
  ],
  'a pointee': ['void', 'label', 'metadata', 'token', 'x86_amx'],
  'a return type': ['label', 'metadata', 'function'],
  'a parameter': ['void', 'function'],
} satisfies Record<string, TypeKind[]>

export function checkRole(r: Reader, type: Type, role: keyof typeof FORBIDDEN, offset: number): Type {
  const forbidden: TypeKind[] = FORBIDDEN[role]
  if (forbidden.includes(type.kind)) r.fail(`${typeText(r.module, type)} cannot be ${role}`, offset)
  return type
}

export function parseTypeAs(r: Reader, role: keyof typeof FORBIDDEN): Type {
  const { start } = r
  return checkRole(r, parseType(r), role, start)
}

export function parseType(r: Reader): Type {
  const { start } = r
  let type = r.word.type
  if (type) r.next()
  else if (r.at(Token.Local)) type = r.module.types.named(r.take(Token.Local, ''), start)
  else type = parseCompound(r)
  const { kind, word } = r
  const hasSuffix = kind === Token.Star || kind === Token.OpenParen || word.text === 'addrspace'
  return hasSuffix ? parseSuffixes(r, type, start) : type
}

/** Pointers and parameter lists. */
function parseSuffixes(r: Reader, base: Type, start: number): Type {
  const { types } = r.module
  const isOpaquePointer = r.bytes.toString('latin1', start, start + 3) === 'ptr'
  let type = isOpaquePointer ? types.opaquePointer(parseAddressSpace(r) ?? 0) : base
  if (isOpaquePointer && r.at(Token.Star)) r.fail("'ptr*' is not a type; write 'ptr'")
  for (;;) {
    r.checkNesting(type.depth)
    if (r.at(Token.OpenParen)) type = parseFunctionType(r, checkRole(r, type, 'a return type', start))
    else if (r.at(Token.Star) || r.atWord('addrspace')) {
      const addressSpace = parseAddressSpace(r) ?? 0
      r.expect(Token.Star)
      type = types.pointerTo(checkRole(r, type, 'a pointee', start), addressSpace)
    } else return type
  }
}

/** `addrspace(N)`, if that is next. */
export function parseAddressSpace(r: Reader): number | null {
  if (!r.eatWord('addrspace')) return null
  return r.inParens(() => {
    if (!r.at(Token.String)) return r.unsigned(24)
    const space =
      layoutAddressSpace(r, r.atoms.text(r.value)) ?? r.expected('an address space that the data layout names')
    r.next()
    return space
  })
}

/** The address space that the data layout gives to allocas (A), globals (G), functions (P) or a name of its own. */
export function layoutAddressSpace(r: Reader, name: string): number | null {
  const items = r.module.dataLayout ? r.atoms.text(r.module.dataLayout).split('-') : []
  if (/^[AGP]$/.test(name)) return Number(items.findLast((item) => item.startsWith(name))?.slice(1)) || 0
  const pointer = items.find((item) => item.startsWith('p') && item.includes(`(${name})`))
  return pointer ? Number(/\d*(?=\()/.exec(pointer)?.[0]) : null
}

function parseFunctionType(r: Reader, returnType: Type): Type {
  const params: Type[] = []
  let varArg = false
  r.enter()
  r.list(Token.OpenParen, Token.CloseParen, () => {
    if (varArg) r.fail("nothing may follow '...'")
    varArg = r.eat(Token.Ellipsis)
    if (!varArg) params.push(parseTypeAs(r, 'a parameter'))
  })
  r.leave()
  return r.module.types.function(returnType, params, varArg)
}

function parseCompound(r: Reader): Type {
  r.enter()
  let type: Type
  if (r.at(Token.OpenBracket)) type = parseArray(r)
  else if (atStructBody(r)) {
    const { fields, packed } = parseStructBody(r)
    type = r.module.types.struct(fields, packed)
  } else if (r.at(Token.OpenAngle)) type = parseVector(r)
  else if (r.eatWord('target')) type = parseTarget(r)
  else if (/^i\d+$/.test(r.word.text)) r.fail(`an integer type has from 1 to ${MAX_INTEGER_BITS} bits`)
  else r.expected('a type')
  r.leave()
  r.checkNesting(type.depth)
  return type
}

export function atStructBody(r: Reader): boolean {
  return r.at(Token.OpenBrace) || (r.at(Token.OpenAngle) && r.peekByte() === Token.OpenBrace)
}

export function parseStructBody(r: Reader): { fields: Type[]; packed: boolean } {
  const packed = r.eat(Token.OpenAngle)
  const fields = r.list(Token.OpenBrace, Token.CloseBrace, () => parseTypeAs(r, 'a struct field'))
  if (packed) r.expect(Token.CloseAngle)
  return { fields, packed }
}

function parseArray(r: Reader): Type {
  r.next()
  const count = r.at(Token.Integer) ? r.unsigned() : r.wideUnsigned(64)
  r.expectWord('x')
  const element = parseTypeAs(r, 'an array element')
  r.expect(Token.CloseBracket)
  return r.module.types.array(element, count)
}

function parseVector(r: Reader): Type {
  r.next()
  const scalable = r.eatWord('vscale')
  if (scalable) r.expectWord('x')
  if (r.at(Token.Integer) && r.value === 0) r.fail('a vector needs at least one element')
  const count = r.unsigned()
  r.expectWord('x')
  const element = parseTypeAs(r, 'a vector element')
  r.expect(Token.CloseAngle)
  return r.module.types.vector(element, count, scalable)
}

function parseTarget(r: Reader): Type {
  const subtypes: Type[] = []
  const integers: bigint[] = []
  const name = r.inParens(() => {
    const atom = r.string()
    while (r.eat(Token.Comma)) {
      if (integers.length > 0 || r.peekInteger() !== null) integers.push(r.wideUnsigned(32))
      else subtypes.push(parseType(r))
    }
    return atom
  })
  return r.module.types.target(name, subtypes, integers)
}
