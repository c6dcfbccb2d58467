import type { AttributeSet, Signature } from '../../ir/attributes'
import { Flag, Op, OPCODES } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isLocal, type Value } from '../../ir/value'
import { Token } from '../lexer'
import { parseAttributes, parseConvention } from './attributes'
import { parseValue, pushLabel, pushTyped } from './operand'
import type { Reader } from './reader'
import type { Scope } from './scope'
import { checkRole, parseAddressSpace, parseType } from './type'

const NO_BUNDLES: Signature['bundles'] = []

const DEBUG_INTRINSICS = new Map([
  ['llvm.dbg.value', Op.DbgValue],
  ['llvm.dbg.declare', Op.DbgDeclare],
  ['llvm.dbg.assign', Op.DbgAssign],
  ['llvm.dbg.label', Op.DbgLabel],
])

/** `call`, `invoke` or `callbr`, after its flags. Gives the result type. */
export function parseCall(r: Reader, scope: Scope, opcode: Op): Type {
  const { module } = r
  const convention = parseConvention(r)
  const returnAttributes = parseAttributes(r)
  const addressSpace = parseAddressSpace(r) ?? module.programAddressSpace
  const typeStart = r.start
  const written = parseType(r)
  const calleeStart = r.start
  // The callee's type may depend on the arguments, which come after it.
  const untypedCallee = parseValue(r, scope, module.types.unknown)
  const paramAttributes = pushArguments(r, scope, written)
  const type =
    written.kind === 'function'
      ? written
      : impliedType(r, scope, checkRole(r, written, 'a return type', typeStart), untypedCallee)
  const functionAttributes = parseAttributes(r)
  const bundles = r.at(Token.OpenBracket) ? pushBundles(r, scope) : NO_BUNDLES
  if (opcode !== Op.Call) pushTargets(r, scope, opcode)
  const callee = settleCallee(r, scope, untypedCallee, type, addressSpace, calleeStart)
  r.push(callee)

  const signature: Signature = { type, convention, functionAttributes, returnAttributes, paramAttributes, bundles }
  scope.setDetail(signature)
  const global = module.global(callee)
  if (global?.kind === 'missing') global.valueType = type
  if (global && opcode === Op.Call && type.subtypes.at(1)?.kind === 'metadata') {
    recogniseDebugIntrinsic(scope, r.words.get(Math.max(global.name, 1)).text, signature)
  }
  return type.returnType
}

function recogniseDebugIntrinsic(scope: Scope, name: string, { type, bundles }: Signature): void {
  const record = DEBUG_INTRINSICS.get(name)
  if (record === undefined || bundles.length > 0 || type.varArg || type.returnType.kind !== 'void') return
  if (type.params.length !== OPCODES[record].arity || type.params.some((param) => param.kind !== 'metadata')) return
  scope.head = record
  scope.flags |= Flag.Intrinsic
}

function pushArguments(r: Reader, scope: Scope, written: Type): AttributeSet[] {
  const sets: AttributeSet[] = []
  const declared = written.kind === 'function' ? written.subtypes.length - 1 : -1
  const forwards = written.varArg && (scope.flags & Flag.MustTail) !== 0
  r.expect(Token.OpenParen)
  while (!r.at(Token.CloseParen)) {
    if (sets.length > 0) r.expect(Token.Comma)
    if (forwards && r.at(Token.Ellipsis)) break
    const { start } = r
    const type = checkRole(r, parseType(r), 'a parameter', start)
    if (sets.length < declared) r.checkType('this argument', type, written.subtypes[sets.length + 1], start)
    else if (declared >= 0 && !written.varArg) r.fail(`the function type has only ${declared} parameters`, start)
    sets.push(type.kind === 'metadata' ? r.module.attributes.none : parseAttributes(r))
    r.push(parseValue(r, scope, type))
  }
  if (forwards && !r.eat(Token.Ellipsis)) r.expected("'...', to pass on the variable arguments")
  if (sets.length < declared) r.fail(`the function type has ${declared} parameters, but the call gives ${sets.length}`)
  r.expect(Token.CloseParen)
  return sets
}

/** The function type of a call that writes only its return type. The arguments are the whole stack. */
function impliedType(r: Reader, scope: Scope, returnType: Type, callee: Value): Type {
  const guess = r.module.global(callee)?.valueType
  let fits =
    guess?.kind === 'function' &&
    !guess.varArg &&
    guess.returnType === returnType &&
    guess.subtypes.length === r.top + 1
  for (let at = 0; fits && at < r.top; at++) fits = guess?.subtypes[at + 1] === scope.type(r.stack[at])
  if (guess && fits) return guess
  const params: Type[] = []
  for (let at = 0; at < r.top; at++) params.push(scope.type(r.stack[at]))
  return r.module.types.function(returnType, params)
}

function pushBundles(r: Reader, scope: Scope): Signature['bundles'] {
  const { start } = r
  const bundles = r.list(Token.OpenBracket, Token.CloseBracket, () => ({
    tag: r.string(),
    count: r.list(Token.OpenParen, Token.CloseParen, () => pushTyped(r, scope)).length,
  }))
  if (bundles.length === 0) r.fail('a list of operand bundles cannot be empty', start)
  return bundles
}

function pushTargets(r: Reader, scope: Scope, opcode: Op): void {
  r.expectWord('to')
  pushLabel(r, scope)
  if (opcode === Op.CallBr) return void r.list(Token.OpenBracket, Token.CloseBracket, () => pushLabel(r, scope))
  r.expectWord('unwind')
  pushLabel(r, scope)
}

/** The callee, now that its type is known. */
function settleCallee(r: Reader, scope: Scope, callee: Value, type: Type, addressSpace: number, offset: number): Value {
  const { module } = r
  const global = module.global(callee)
  const constant = module.constants.constant(callee)
  const pointer = module.types.pointerTo(type, constant?.kind === 'asm' ? 0 : addressSpace)
  const known = scope.type(callee)
  if (known === pointer) return callee
  if (isLocal(callee)) scope.settleType(callee, pointer, offset)
  else if (known.kind !== 'unknown') r.checkType('the callee', known, pointer, offset)
  else if (global) global.type = pointer
  else if (constant?.kind === 'zeroinitializer') return module.constants.zero(pointer)
  else if (constant)
    return module.constants.make(constant.kind, pointer, { ...constant, elementType: constant.assembly && type })
  return callee
}
