import { counted } from '../../../shared/display/format'
import type { AttributeSet, Signature } from '../../ir/attributes'
import type { Body } from '../../ir/body'
import type { Global } from '../../ir/global'
import { Flag, Op } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isLocal, type Value } from '../../ir/value'
import { checkValueAttributes } from './attributes'
import { bundleOperands, checkBundles } from './bundles'
import { words, type Checker } from './checker'
import { checkFunctionAttributes } from './function-attributes'
import { checkInlineAssembly } from './inline-assembly'
import { checkImmediate, checkIntrinsicCall, isIntrinsic } from './intrinsics'
import { stripCasts } from './memory'
import type { Operation } from './operations'
import { checkMustTail } from './tail-calls'
import { same } from './types'

/** The conventions of entry points, which no code may call. */
const UNCALLABLE = new Set(
  words(`amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_es amdgpu_gs amdgpu_hs amdgpu_kernel amdgpu_ls
    amdgpu_ps amdgpu_vs spir_kernel`),
)

export function checkCall(check: Checker, body: Body, call: Value, operation: Operation): void {
  const signature = body.signature(call)
  const callee = operation.values[operation.count - 1]
  const target = body.module.global(callee)
  if (operation.types[operation.count - 1].kind !== 'pointer') {
    return check.error`a callee must be a pointer, not ${operation.types[operation.count - 1]}`
  }
  if (!checkArguments(check, signature, operation)) return
  if (!check.routineSignatures.has(signature)) {
    const before = check.count
    checkCallSignature(check, signature, operation.types)
    if (hasSpecialAttributes(check, signature)) checkSpecialAttributes(check, body, call, target, operation)
    else if (check.count === before) check.routineSignatures.add(signature)
  }
  if (signature.bundles.length > 0) checkBundles(check, body, call)
  if (body.has(call, Flag.MustTail)) checkMustTail(check, body, call)

  const assembly = target ? null : body.module.constants.constant(callee)?.assembly
  if (assembly) checkInlineAssembly(check, body, call, assembly)
  if (target && check.fact(isIntrinsic, target)) return checkIntrinsicCall(check, body, call, target)
  if (operation.opcode === Op.CallBr && !assembly) check.error`callbr needs inline assembly, not ${check.name(callee)}`

  if (signature.type.subtypes.some(isOnlyForIntrinsics)) {
    checkOrdinaryCallType(check, signature.type, !assembly && target?.valueType !== signature.type)
  }
}

function checkArguments(check: Checker, signature: Signature, { types, type }: Operation): boolean {
  const { subtypes, varArg } = signature.type
  const count = signature.paramAttributes.length
  const expected = subtypes.length - 1
  if (varArg ? count < expected : count !== expected) {
    check.error`${signature.type} takes ${varArg ? 'at least ' : ''}${counted(expected, 'argument')}, not ${count}`
    return false
  }
  const before = check.count
  for (let index = 0; index < expected; index++) {
    if (same(types[index], subtypes[index + 1])) continue
    check.error`argument ${index + 1} must be ${subtypes[index + 1]}, not ${types[index]}`
  }
  if (!same(type, subtypes[0])) check.error`a call of ${signature.type} gives ${subtypes[0]}, not ${type}`
  return check.count === before
}

function checkCallSignature(check: Checker, signature: Signature, types: readonly Type[]): void {
  checkValueAttributes(check, signature, types)
  checkFunctionAttributes(check, signature)
  if (check.attributes(signature.functionAttributes).has('align')) check.error`a call cannot have an alignment`
  if (UNCALLABLE.has(signature.convention)) {
    check.since(signature.convention.includes('chain') ? 17 : 21)`${signature.convention} functions cannot be called`
  }
}

const isOnlyForIntrinsics = ({ kind }: Type): boolean => kind === 'metadata' || kind === 'token' || kind === 'x86_amx'

function checkOrdinaryCallType(check: Checker, { params, returnType }: Type, isIndirect: boolean): void {
  const param = params.find(({ kind }) => kind === 'metadata' || kind === 'token')
  if (param) check.error`only an intrinsic can take ${param}`
  if (isIndirect && isOnlyForIntrinsics(returnType)) check.error`only an intrinsic can return ${returnType}`
}

const SPECIAL = words('immarg inalloca swifterror elementtype preallocated speculatable')

/** Whether it has an attribute whose rule depends on the callee or the arguments. */
function hasSpecialAttributes(check: Checker, { functionAttributes, paramAttributes }: Signature): boolean {
  return check.fact(isSpecial, functionAttributes) || paramAttributes.some((set) => check.fact(isSpecial, set))
}

const isSpecial = (check: Checker, set: AttributeSet): boolean =>
  SPECIAL.some((name) => check.attributes(set).has(name))

function checkSpecialAttributes(
  check: Checker,
  body: Body,
  call: Value,
  target: Global | null,
  { values, count }: Operation,
): void {
  if (target?.kind === 'missing') return
  const signature = body.signature(call)
  const declared = target?.signature
  const intrinsic = target !== null && check.fact(isIntrinsic, target)
  const attributes = check.attributes(signature.functionAttributes)
  if (
    attributes.has('speculatable') &&
    !intrinsic &&
    !(declared && check.attributes(declared.functionAttributes).has('speculatable'))
  ) {
    check.error`a call can be speculatable only if its callee is`
  }
  if (attributes.has('preallocated') && !intrinsic) {
    check.error`only llvm.call.preallocated.arg can be called as preallocated`
  }
  signature.paramAttributes.forEach((set, index) => {
    const attributes = check.attributes(set)
    const argument = values[index]
    const base = stripCasts(body, argument)
    if (attributes.has('immarg')) {
      if (intrinsic) checkImmediate(check, argument, index)
      else check.error`immarg is only for the arguments of intrinsics`
    }
    if (attributes.has('inalloca') && body.opcode(base) === Op.Alloca && !body.has(base, Flag.InAlloca)) {
      check.error`${check.name(argument)} is passed inalloca, so its alloca must be inalloca too`
    }
    if (attributes.has('swifterror') && !isSwiftError(check, body, base)) {
      check.error`${check.name(argument)} is passed as swifterror, so it must be a swifterror alloca or parameter`
    }
    if (
      attributes.has('preallocated') &&
      !body.has(call, Flag.MustTail) === !bundleOperands(body, call, 'preallocated')
    ) {
      check.error`a preallocated argument needs either a "preallocated" bundle or musttail`
    }
    if (attributes.has('elementtype') && !intrinsic && body.module.constants.kind(values[count - 1]) !== 'asm') {
      check.error`elementtype is only for calls of intrinsics and inline assembly`
    }
  })
}

function isSwiftError(check: Checker, body: Body, value: Value): boolean {
  if (!isLocal(value)) return false
  if (body.opcode(value) !== Op.Argument) return body.opcode(value) !== Op.Alloca || body.has(value, Flag.SwiftError)
  const set = body.global.signature?.paramAttributes[value - 1]
  return set !== undefined && check.attributes(set).has('swifterror')
}
