import type { ConstantKind, ConstantParts } from '../../ir/constants'
import type { Global } from '../../ir/global'
import { hasTrait, Op, OPCODES, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { readFloat } from '../floats'
import { Token } from '../lexer'
import { typeText } from '../printer/type'
import { gepType, parseComparison, parseFlags, parseIndices, resultType, type Typing } from './operation'
import type { Reader } from './reader'
import { parseType } from './type'

const ASSEMBLY_OPTIONS = ['sideeffect', 'alignstack', 'inteldialect', 'unwind']

export function parseTypedConstant(r: Reader): Value {
  return parseConstant(r, parseType(r))
}

/** Where `type` is `unknown`, as for a callee, the constant has whatever type it brings. */
export function parseConstant(r: Reader, type: Type): Value {
  if (r.at(Token.Integer) && type.kind === 'integer') return r.module.constants.integer(type, r.take(Token.Integer, ''))
  if (r.at(Token.Global)) return parseGlobalReference(r, type).value
  const { start } = r
  r.enter()
  const value = r.at(Token.Word) ? parseKeywordConstant(r, type) : parseLiteral(r, type)
  r.leave()
  r.checkType('this constant', r.module.typeOf(value), type, start)
  return value
}

export function parseGlobalReference(r: Reader, type: Type): Global {
  if (!r.at(Token.Global) || r.value === 0) r.expected('the name of a global')
  if (type.kind !== 'pointer' && type.kind !== 'unknown') mismatch(r, 'a global, which is a pointer,', type)
  const global = r.module.named(r.value, type, r.start)
  if (global.type.kind === 'unknown') global.type = type
  else if (global.type !== type && type.kind !== 'unknown') r.checkType(r.text(), global.type, type, r.start)
  r.next()
  return global
}

function mismatch(r: Reader, what: string, type: Type, offset = r.start): never {
  return r.fail(`${what} cannot have type ${typeText(r.module, type)}`, offset)
}

function parseLiteral(r: Reader, type: Type): Value {
  switch (r.kind) {
    case Token.Integer:
    case Token.LongInteger:
      return parseInteger(r, type)
    case Token.Float: {
      const bits = (type.isFloat ? readFloat(type, r.text()) : null) ?? mismatch(r, `the number ${r.text()}`, type)
      r.next()
      return r.module.constants.float(type, bits)
    }
    case Token.OpenBracket:
    case Token.OpenBrace:
    case Token.OpenAngle:
      return parseAggregate(r, type)
    default:
      return r.expected(r.at(Token.Local) ? 'a constant' : 'a value')
  }
}

function parseInteger(r: Reader, type: Type): Value {
  if (type.kind !== 'integer') mismatch(r, 'an integer', type)
  return r.module.constants.integer(type, r.integer())
}

function parseAggregate(r: Reader, type: Type): Value {
  const { start } = r
  const packed = r.at(Token.OpenAngle) && r.peekByte() === Token.OpenBrace && r.eat(Token.OpenAngle)
  const kind = r.at(Token.OpenBrace) ? 'struct' : r.at(Token.OpenBracket) ? 'array' : 'vector'
  if (type.kind !== kind || type.scalable || (type.packed !== packed && !type.missing)) {
    mismatch(r, `this ${packed ? 'packed ' : ''}${kind}`, type, start)
  }
  let index = 0
  // Each closing bracket comes two characters after its opening one.
  const operands = r.list(r.kind, r.kind + 2, () => {
    const { start: elementStart } = r
    const elementType = parseType(r)
    r.checkType('this element', elementType, type.member(index++) ?? elementType, elementStart)
    return parseConstant(r, elementType)
  })
  if (packed) r.expect(Token.CloseAngle)
  if (type.missing) type.packed = packed
  else if (operands.length !== (kind === 'struct' ? type.subtypes.length : type.count) || type.opaque) {
    mismatch(r, `a constant of ${operands.length} elements`, type, start)
  }
  return r.module.constants.make('aggregate', type, { operands })
}

function parseKeywordConstant(r: Reader, type: Type): Value {
  const { constants, types } = r.module
  const { start } = r
  const { text, opcode } = r.word
  if (opcode !== Op.None) return parseExpression(r, opcode)
  if (r.peekInteger() !== null) return parseInteger(r, type)
  const require = (fits: boolean): void => (fits ? r.next() : mismatch(r, text, type))
  const isPointer = type.kind === 'pointer' || type.kind === 'unknown'
  const holdsValue = !['void', 'label', 'metadata', 'function'].includes(type.kind)
  switch (text) {
    case 'true':
    case 'false':
      r.next()
      return constants.integer(types.i1, text === 'true' ? -1 : 0)
    case 'null':
    case 'none':
      require(text === 'null' ? isPointer : type.kind === 'token')
      return constants.make(text, type)
    case 'undef':
    case 'poison':
      require(holdsValue)
      return constants.make(text, type)
    case 'zeroinitializer':
      require(holdsValue)
      return constants.zero(type)
    case 'c': {
      r.next()
      const bytes = r.string()
      return constants.make('string', types.array(types.i8, r.atoms.length(bytes)), { bytes })
    }
    case 'splat': {
      require(type.kind === 'vector')
      const element = r.inParens(() => parseTypedConstant(r))
      r.checkType('the element', r.module.typeOf(element), type.element, start)
      constants.writesSplats = true
      return constants.make('splat', type, { operands: [element] })
    }
    case 'asm':
      require(isPointer)
      return parseAssembly(r, type)
    case 'blockaddress':
      require(isPointer)
      return parseBlockAddress(r, type)
    case 'dso_local_equivalent':
    case 'no_cfi':
      r.next()
      return wrap(r, text, [parseGlobalReference(r, type).value])
    case 'ptrauth': {
      r.next()
      const operands = r.list(Token.OpenParen, Token.CloseParen, () => parseTypedConstant(r))
      if (operands.length < 2 || operands.length > 5) r.fail('ptrauth takes from two to five operands', start)
      return wrap(r, text, operands)
    }
    default:
      return r.expected('a value')
  }
}

/** A constant with the type of its first operand. */
function wrap(r: Reader, kind: ConstantKind, operands: Value[]): Value {
  return r.module.constants.make(kind, r.module.typeOf(operands[0]), { operands })
}

function parseAssembly(r: Reader, type: Type): Value {
  const options = ASSEMBLY_OPTIONS.filter((option) => r.eatWord(option))
  const code = r.string()
  r.expect(Token.Comma)
  return r.module.constants.make('asm', type, { assembly: { code, constraints: r.string(), options } })
}

function parseBlockAddress(r: Reader, type: Type): Value {
  return r.inParens(() => {
    const global = parseGlobalReference(r, r.module.types.unknown)
    r.expect(Token.Comma)
    const label = r.take(Token.Local, 'the name of a block')
    const { constants } = r.module
    const known = constants.all.length
    const address = constants.make('blockaddress', type, { operands: [global.value], label })
    if (constants.all.length > known) global.addressTaken.push(label)
    return address
  })
}

/** Every constant expression that LLVM 14 has; later releases have fewer. */
function parseExpression(r: Reader, opcode: Op): Value {
  const { start, top: base, module } = r
  if (!hasTrait(opcode, Trait.Pure)) r.expected('a value')
  r.next()
  const typing: Typing = { type: (value) => module.typeOf(value) }
  const parts: ConstantParts = { opcode, flags: parseFlags(r, opcode) }
  if (opcode === Op.ICmp || opcode === Op.FCmp) parts.predicate = parseComparison(r, opcode)
  if (opcode === Op.GetElementPtr && r.eatWord('inrange')) {
    parts.inRange = r.list(Token.OpenParen, Token.CloseParen, () => r.integer())
    if (parts.inRange.length !== 2 || parts.inRange[0] >= parts.inRange[1])
      r.fail('inrange takes a start and a larger end', start)
  }
  const type = r.inParens(() => {
    if (opcode === Op.GetElementPtr) return gepType(r, typing, parseGepOperands(r, parts), base, start)
    for (let position = 0; position < OPCODES[opcode].arity; position++) {
      if (position > 0) r.expect(Token.Comma)
      r.push(parseTypedConstant(r))
    }
    if (hasTrait(opcode, Trait.Cast)) {
      r.expectWord('to')
      return parseType(r)
    }
    if (opcode !== Op.ExtractValue && opcode !== Op.InsertValue) return resultType(r, typing, opcode, base, start)
    const aggregate = module.typeOf(r.stack[base])
    const { indices, selected } = parseIndices(r, aggregate)
    parts.indices = indices
    return opcode === Op.ExtractValue ? selected : aggregate
  })
  parts.operands = Array.from(r.stack.subarray(base, r.top))
  r.top = base
  return module.constants.make('expression', type, parts)
}

/** Pushes the operands, and gives the source type. */
function parseGepOperands(r: Reader, parts: ConstantParts): Type {
  const base = r.top
  parts.elementType = parseType(r)
  r.expect(Token.Comma)
  do {
    if (r.eatWord('inrange')) parts.inRange = [BigInt(r.top - base)]
    r.push(parseTypedConstant(r))
  } while (r.eat(Token.Comma))
  return parts.elementType
}
