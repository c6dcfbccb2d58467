import type { Body } from '../../ir/body'
import type { Module } from '../../ir/module'
import { Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Value } from '../../ir/value'
import { Token } from '../lexer'
import { localNumbers } from '../printer/printer'
import { parseConstant } from './constant'
import { atMetadata, parseMetadata } from './metadata'
import { Reader } from './reader'
import type { Scope } from './scope'
import { parseType } from './type'

export function parseValue(r: Reader, scope: Scope, type: Type): Value {
  if (type.kind === 'metadata') return parseMetadataOperand(r, scope)
  return r.at(Token.Local) ? scope.parseUse(type) : parseConstant(r, type)
}

/** Pushes a value that is written with its type, and gives the type. */
export function pushTyped(r: Reader, scope: Scope): Type {
  const { start } = r
  const type = parseType(r)
  if (type.kind === 'void' || type.kind === 'function') r.fail(`no value has a ${type.kind} type`, start)
  r.push(parseValue(r, scope, type))
  return type
}

/** Pushes `label %name`. */
export function pushLabel(r: Reader, scope: Scope): void {
  r.expectWord('label')
  r.push(scope.parseUse(r.module.types.label))
}

/** Metadata as an instruction's operand, where it may hold the function's own values. */
export function parseMetadataOperand(r: Reader, scope: Scope): Value {
  const { start, top: base } = r
  const isList = r.at(Token.MetadataName) && r.words.get(r.value).text === 'DIArgList'
  if (!isList && atMetadata(r)) return parseMetadata(r)
  const pushWrapped = (): void => {
    if (r.word.type?.kind === 'metadata') r.fail('metadata cannot wrap metadata')
    pushTyped(r, scope)
  }
  if (isList) {
    r.next()
    r.list(Token.OpenParen, Token.CloseParen, pushWrapped)
  } else pushWrapped()
  const wrapper = scope.rows.add(isList ? Op.ArgList : Op.ValueAsMetadata, r.module.types.metadata.id, 0, start)
  scope.rows.appendOperands(wrapper, r.stack, base, r.top)
  r.top = base
  return wrapper
}

/**
 * A value that a user typed, such as `%y`, `@g` or `7`; a local is named as the printer names it. With the `unknown`
 * type, a name of any type will do. Throws an error fit to show.
 */
export function parseOperand(text: string, type: Type, module: Module, body: Body | null): Value {
  const r = new Reader(Buffer.from(text), module)
  r.seek(0)
  while (!r.at(Token.End)) {
    if (r.at(Token.Global) && !module.isDeclared(r.value)) r.fail(`there is no global ${r.text()}`)
    r.next()
  }
  r.seek(0)
  const value = r.at(Token.Local) ? findLocal(r, type, body) : parseConstant(r, type)
  if (!r.at(Token.End)) r.expected('one value, without its type')
  if (r.diagnostics.length > 0) r.fail(r.diagnostics[0].message)
  return value
}

function findLocal(r: Reader, type: Type, body: Body | null): Value {
  const spelled = r.text()
  if (!body) r.fail(`${spelled} is a local, and no function is given`)
  const local = r.value > 0 ? body.findLocal(r.value) : localNumbers(body).indexOf(r.value)
  if (local <= 0 || r.value === 0) r.fail(`there is no ${spelled} in @${r.module.nameOf(body.global)}`)
  r.checkType(spelled, body.type(local), type, 0)
  r.next()
  return local
}
