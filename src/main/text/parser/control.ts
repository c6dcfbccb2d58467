import { Flag, Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { Token } from '../lexer'
import { parseTypedConstant } from './constant'
import { parseValue, pushLabel, pushTyped } from './operand'
import type { Reader } from './reader'
import type { Scope } from './scope'
import { parseType } from './type'

/** A terminator other than a call, or an exception pad, after its opcode. Gives the result type. */
export function parseControl(r: Reader, scope: Scope, opcode: Op): Type {
  const { types } = r.module
  switch (opcode) {
    case Op.Br:
      if (pushTyped(r, scope) === types.label) break
      r.expect(Token.Comma)
      pushLabel(r, scope)
      r.expect(Token.Comma)
      pushLabel(r, scope)
      break
    case Op.Ret: {
      const type = parseType(r)
      if (type !== types.void) r.push(parseValue(r, scope, type))
      break
    }
    case Op.Switch:
      pushSwitch(r, scope)
      break
    case Op.IndirectBr:
      pushTyped(r, scope)
      r.expect(Token.Comma)
      pushLabels(r, scope)
      break
    case Op.Resume:
      pushTyped(r, scope)
      break
    case Op.CatchRet:
      pushPad(r, scope, 'from')
      r.expectWord('to')
      pushLabel(r, scope)
      break
    case Op.CleanupRet:
      pushPad(r, scope, 'from')
      pushUnwind(r, scope)
      break
    case Op.CatchSwitch:
      pushPad(r, scope, 'within')
      pushLabels(r, scope)
      if (pushUnwind(r, scope)) scope.flags = Flag.Unwinds
      return types.token
    case Op.CatchPad:
    case Op.CleanupPad:
      pushPad(r, scope, 'within')
      r.list(Token.OpenBracket, Token.CloseBracket, () => pushTyped(r, scope))
      return types.token
    case Op.LandingPad:
      return parseLandingPad(r, scope)
  }
  return types.void
}

function pushLabels(r: Reader, scope: Scope): void {
  r.list(Token.OpenBracket, Token.CloseBracket, () => pushLabel(r, scope))
}

function pushSwitch(r: Reader, scope: Scope): void {
  pushTyped(r, scope)
  r.expect(Token.Comma)
  pushLabel(r, scope)
  r.expect(Token.OpenBracket)
  while (!r.eat(Token.CloseBracket)) {
    r.push(parseTypedConstant(r))
    r.expect(Token.Comma)
    pushLabel(r, scope)
  }
}

function pushPad(r: Reader, scope: Scope, word: string): void {
  r.expectWord(word)
  r.push(parseValue(r, scope, r.module.types.token))
}

/** Whether it unwinds to a block, and not to the caller. */
function pushUnwind(r: Reader, scope: Scope): boolean {
  r.expectWord('unwind')
  const toCaller = r.eatWord('to')
  if (toCaller) r.expectWord('caller')
  else pushLabel(r, scope)
  return !toCaller
}

/** A clause is a filter if it is an array, so its word need not be kept. */
function parseLandingPad(r: Reader, scope: Scope): Type {
  const type = parseType(r)
  if (r.eatWord('cleanup')) scope.flags = Flag.Cleanup
  for (let word; (word = r.eatOneOf(['catch', 'filter']));) {
    const { start } = r
    const clause = parseTypedConstant(r)
    if ((word === 'filter') !== (r.module.typeOf(clause).kind === 'array')) {
      r.fail('a filter clause takes an array, and a catch clause does not', start)
    }
    r.push(clause)
  }
  return type
}
