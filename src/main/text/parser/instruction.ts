import { alignmentBits, alignmentOf, predicateBits, type Atomicity } from '../../ir/instruction'
import { ATOMIC_OPERATIONS, Flag, hasTrait, Op, OPCODES, ORDERINGS, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { Token } from '../lexer'
import { parseCall } from './call'
import { parseControl } from './control'
import { parseNode } from './metadata'
import { parseMetadataOperand, parseValue, pushTyped } from './operand'
import { gepType, parseComparison, parseFlags, parseIndices, resultType } from './operation'
import type { Reader } from './reader'
import type { Scope } from './scope'
import { parseAddressSpace, parseType } from './type'

/**
 * Reads an instruction from its opcode up to its attachments. The operands go on the stack, which starts empty, and
 * the other parts into the scope. Gives the result type.
 */
export function parseOperation(r: Reader, scope: Scope): Type {
  const { start } = r
  const { types } = r.module
  let tail = 0
  let { opcode } = r.word
  if (opcode === Op.None) {
    if (r.at(Token.Record)) return parseRecord(r, scope)
    tail = r.word.flags & Flag.TailKind
    if (tail === 0) r.expected('an instruction')
    r.next()
    if (!r.atWord('call')) r.expected("'call'")
    opcode = Op.Call
  }
  r.next()
  scope.head = opcode
  scope.flags = tail | parseFlags(r, opcode)

  switch (opcode) {
    case Op.Load: {
      const type = parseType(r)
      r.expect(Token.Comma)
      pushTyped(r, scope)
      parseAccess(r, scope, opcode)
      return type
    }
    case Op.Store:
      pushOperands(r, scope, 2)
      parseAccess(r, scope, opcode)
      return types.void
    case Op.GetElementPtr: {
      const source = parseType(r)
      scope.detail = source.id
      r.expect(Token.Comma)
      do pushTyped(r, scope)
      while (r.eatOperandComma())
      return gepType(r, scope, source, 0, start)
    }
    case Op.Call:
    case Op.Invoke:
    case Op.CallBr:
      return parseCall(r, scope, opcode)
    case Op.Alloca:
      return parseAlloca(r, scope)
    case Op.ICmp:
    case Op.FCmp:
      scope.head |= predicateBits(parseComparison(r, opcode))
      return types.shapedLike(pushPair(r, scope), types.i1)
    case Op.Phi:
      return parsePhi(r, scope)
    default:
      if (hasTrait(opcode, Trait.Binary)) return pushPair(r, scope)
      if (hasTrait(opcode, Trait.Terminator | Trait.Pad)) return parseControl(r, scope, opcode)
      return parseFixedArity(r, scope, opcode, start)
  }
}

function parseFixedArity(r: Reader, scope: Scope, opcode: Op, start: number): Type {
  const { types } = r.module
  if (opcode === Op.AtomicRMW) scope.head |= predicateBits(r.expectOneOf(ATOMIC_OPERATIONS))
  pushOperands(r, scope, OPCODES[opcode].arity)
  if (hasTrait(opcode, Trait.Cast)) {
    r.expectWord('to')
    return parseType(r)
  }
  switch (opcode) {
    case Op.VAArg:
      r.expect(Token.Comma)
      return parseType(r)
    case Op.ExtractValue:
    case Op.InsertValue: {
      const aggregate = scope.type(r.stack[0])
      const { indices, selected } = parseIndices(r, aggregate)
      scope.setDetail(indices)
      return opcode === Op.ExtractValue ? selected : aggregate
    }
    case Op.Fence:
      scope.setDetail(parseAtomicity(r, opcode))
      return types.void
    case Op.AtomicRMW:
    case Op.CmpXchg: {
      const type = scope.type(r.stack[1])
      parseAccess(r, scope, opcode)
      return opcode === Op.CmpXchg ? types.struct([type, types.i1]) : type
    }
    default:
      return resultType(r, scope, opcode, 0, start)
  }
}

function pushOperands(r: Reader, scope: Scope, count: number): void {
  for (let position = 0; position < count; position++) {
    if (position > 0) r.expect(Token.Comma)
    pushTyped(r, scope)
  }
}

/** `T a, b` */
function pushPair(r: Reader, scope: Scope): Type {
  const type = pushTyped(r, scope)
  r.expect(Token.Comma)
  r.push(parseValue(r, scope, type))
  return type
}

/** The ordering and alignment of a memory operation. */
function parseAccess(r: Reader, scope: Scope, opcode: Op): void {
  if (scope.flags & Flag.Atomic || opcode === Op.AtomicRMW || opcode === Op.CmpXchg)
    scope.setDetail(parseAtomicity(r, opcode))
  if (!r.eatOperandComma()) return
  r.expectWord('align')
  scope.head |= alignmentBits(r.alignment())
}

function parseAtomicity(r: Reader, opcode: Op): Atomicity {
  const scope = r.eatWord('syncscope') ? r.inParens(() => r.string()) : 0
  const ordering = r.expectOneOf(ORDERINGS)
  return { ordering, failureOrdering: opcode === Op.CmpXchg ? r.expectOneOf(ORDERINGS) : null, scope }
}

function parseAlloca(r: Reader, scope: Scope): Type {
  const { types, constants } = r.module
  const type = parseType(r)
  scope.detail = type.id
  for (let isFirst = true; r.eatOperandComma(); isFirst = false) {
    if (r.atWord('align') && alignmentOf(scope.head) !== 0) r.expected("'addrspace' or an attachment")
    if (r.eatWord('align')) scope.head = Op.Alloca | alignmentBits(r.alignment())
    else if (r.atWord('addrspace')) return types.pointerTo(type, parseAddressSpace(r) ?? 0)
    else if (!isFirst) r.expected("'align' or 'addrspace'")
    else if (pushTyped(r, scope) === types.i32 && r.stack[0] === constants.integer(types.i32, 1)) r.top = 0
  }
  return types.pointerTo(type)
}

function parsePhi(r: Reader, scope: Scope): Type {
  const type = parseType(r)
  if (!r.at(Token.OpenBracket)) return type
  do {
    r.expect(Token.OpenBracket)
    r.push(parseValue(r, scope, type))
    r.expect(Token.Comma)
    r.push(scope.parseUse(r.module.types.label))
    r.expect(Token.CloseBracket)
  } while (r.eatOperandComma())
  return type
}

function parseRecord(r: Reader, scope: Scope): Type {
  const { opcode } = r.words.get(r.value)
  if (opcode === Op.None) r.expected('a debug record such as #dbg_value')
  scope.head = opcode
  scope.flags = 0
  r.next()
  r.expect(Token.OpenParen)
  for (let position = 0; position < OPCODES[opcode].arity; position++) {
    const holdsValue = opcode !== Op.DbgLabel && position % 4 === 0
    r.push(holdsValue ? parseMetadataOperand(r, scope) : parseNode(r))
    r.expect(Token.Comma)
  }
  scope.location = parseNode(r)
  r.expect(Token.CloseParen)
  return r.module.types.void
}
