/** Variables, function headers, aliases, ifuncs and comdats. */
import { Global } from '../../ir/global'
import { GLOBAL_OPERANDS } from '../../ir/module-uses'
import type { Value } from '../../ir/value'
import { checkGlobalAttachments } from './attachments'
import type { Checker } from './checker'
import { baseGlobal, checkConstant } from './constants'
import { checkFunctionHeader } from './functions'
import { isIntrinsic } from './intrinsics'
import { checkSpecialVariable } from './special-variables'
import { hasFact, same, TypeFact } from './types'

export function checkGlobals(check: Checker): void {
  for (const global of check.module.globals) {
    if (global.unreadable || global.kind === 'missing') continue
    check.offset = global.offset
    checkLinkage(check, global)
    for (const part of GLOBAL_OPERANDS) if (global[part]) checkConstant(check, global[part])
    if (global.kind === 'function') checkFunctionHeader(check, global)
    else if (global.kind === 'variable') checkVariable(check, global)
    else if (global.kind === 'alias') checkAlias(check, global)
    else checkIFunc(check, global)
    if (global.attachments) checkGlobalAttachments(check, global)
  }
  checkComdats(check)
}

function checkLinkage(check: Checker, global: Global): void {
  const { linkage, visibility, dllStorage, isDeclaration } = global
  if (isDeclaration && linkage !== 'external' && linkage !== 'extern_weak') {
    check.error`${global} is only declared, so it must be external or extern_weak, not ${linkage}`
  }
  if (!isDeclaration && linkage === 'extern_weak') check.error`${global} is defined, so it cannot be extern_weak`
  if ((linkage === 'appending' || linkage === 'common') && global.kind !== 'variable') {
    check.error`only a variable can be ${linkage}`
  }
  if (global.hasLocalLinkage && visibility !== 'default') {
    check.error`${global} is ${linkage}, so it cannot be ${visibility}`
  } else if (global.hasLocalLinkage && dllStorage)
    check.since(16)`${global} is ${linkage}, so it cannot be ${dllStorage}`
  const isElsewhere = isDeclaration || linkage === 'available_externally'
  if (isElsewhere && global.comdat) check.error`${global} is defined elsewhere, so it cannot be in a comdat`
  if (dllStorage === 'dllexport' && visibility === 'hidden') {
    check.since(16)`${global} cannot be both hidden and dllexport`
  }
  if (dllStorage !== 'dllimport') return
  if (!isElsewhere) check.error`${global} is defined here, so it cannot be dllimport`
  if (global.preemption === 'dso_local') check.error`${global} cannot be both dso_local and dllimport`
  if (visibility !== 'default') check.error`${global} cannot be both ${visibility} and dllimport`
}

const CODE_MODELS = ['tiny', 'small', 'kernel', 'medium', 'large']

function checkVariable(check: Checker, global: Global): void {
  const { valueType, initializer, linkage } = global
  if (['function', 'void', 'label', 'metadata', 'token', 'x86_amx'].includes(valueType.kind)) {
    return check.error`a global variable cannot have type ${valueType}`
  }
  if (hasFact(check, valueType, TypeFact.Scalable) && !hasFact(check, valueType, TypeFact.NotGlobal)) {
    check.error`a global variable needs a fixed size, which ${valueType} does not have`
  }
  if (hasFact(check, valueType, TypeFact.NotGlobal)) {
    check.since(valueType.kind === 'target' ? 16 : 20)`the target type in ${valueType} cannot be in a global variable`
  }
  if (linkage === 'appending' && valueType.kind !== 'array') {
    check.error`an appending variable must be an array, not ${valueType}`
  }
  const codeModel = global.codeModel ? check.module.atoms.text(global.codeModel) : null
  if (codeModel !== null && !CODE_MODELS.includes(codeModel)) {
    check.error`a code model must be one of ${CODE_MODELS.join(', ')}, not "${codeModel}"`
  }
  if (!initializer) return
  const target = baseGlobal(check, initializer)
  if (target && check.fact(isIntrinsic, target)) {
    check.error`the intrinsic ${target} can only be called; it has no address`
  }
  if (check.module.constants.kind(initializer) === 'asm') check.error`inline assembly can only be called`
  const type = check.module.typeOf(initializer)
  if (!same(type, valueType)) return check.error`the initializer of ${global} must be ${valueType}, not ${type}`
  if (linkage === 'common') {
    if (!isZero(check, initializer)) check.error`a common variable must start as zero`
    if (global.isConstant) check.error`a common variable cannot be constant`
    if (global.comdat) check.error`a common variable cannot be in a comdat`
  }
  checkSpecialVariable(check, global)
}

function isZero(check: Checker, value: Value): boolean {
  const { atoms, constants } = check.module
  const constant = constants.constant(value)
  if (!constant) return false
  if (constant.kind === 'string') return atoms.bytes(constant.bytes).every((byte) => byte === 0)
  if (constant.kind === 'aggregate' || constant.kind === 'splat') {
    return constant.operands.every((each) => isZero(check, each))
  }
  return constant.kind === 'zeroinitializer' || value === constants.zero(constant.type)
}

function checkAlias(check: Checker, alias: Global): void {
  if (!checkIndirection(check, alias)) return
  const pending = [alias.initializer]
  for (let value; (value = pending.pop());) {
    const target = check.module.constants.get(value)
    if (!(target instanceof Global)) for (const operand of target.operands) pending.push(operand)
    else if (target.kind === 'missing' || target.unreadable) continue
    else if (alias.linkage === 'available_externally') {
      if (target.linkage !== alias.linkage) {
        check.error`an available_externally alias needs an available_externally target`
      }
    } else if (target.isDeclaration || target.linkage === 'available_externally') {
      check.error`an alias must point to a definition, and ${target} is defined elsewhere`
    } else if (target.kind === 'alias' && target.hasInterposableLinkage) {
      check.error`an alias cannot point to ${target}, a ${target.linkage} alias that the linker may replace`
    }
  }
  if (check.fact(finalTargets, null).get(alias) === 'cycle') check.error`${alias} leads into a cycle of aliases`
}

/** What aliases and ifuncs share. False if the target is not even a pointer. */
function checkIndirection(check: Checker, global: Global): boolean {
  if (global.linkage === 'available_externally' && global.kind === 'ifunc') {
    check.since(15)`an ifunc cannot be available_externally`
  }
  if (!global.initializer) return false
  const type = check.module.typeOf(global.initializer)
  const kind = check.module.constants.kind(global.initializer)
  if (type.kind === 'pointer' && !['null', 'undef', 'poison'].includes(kind ?? '')) return true
  if (type.kind !== 'unknown') {
    check.error`${global} must point to a global, not to ${type} ${check.name(global.initializer)}`
  }
  return false
}

/** Where each chain of aliases ends, following each link once. */
function finalTargets(check: Checker): Map<Global, Global | 'cycle' | null> {
  const targets = new Map<Global, Global | 'cycle' | null>()
  for (const start of check.module.globals) {
    const chain: Global[] = []
    let each: Global | null = start
    for (; each?.kind === 'alias' && !targets.has(each); each = baseGlobal(check, each.initializer)) {
      targets.set(each, 'cycle')
      chain.push(each)
    }
    const end = each && targets.has(each) ? (targets.get(each) ?? null) : each
    for (const alias of chain) targets.set(alias, end)
  }
  return targets
}

function checkIFunc(check: Checker, ifunc: Global): void {
  if (!checkIndirection(check, ifunc)) return
  const base = baseGlobal(check, ifunc.initializer)
  const resolver = base?.kind === 'alias' ? check.fact(finalTargets, null).get(base) : base
  if (resolver instanceof Global && (resolver.kind === 'missing' || resolver.unreadable)) return
  if (!(resolver instanceof Global) || resolver.kind !== 'function') {
    return check.error`the resolver of ${ifunc} must be a function, not ${check.name(ifunc.initializer)}`
  }
  if (!resolver.hasBody || resolver.linkage === 'available_externally') {
    check.since(15)`the resolver ${resolver} must be defined here`
  }
  const { returnType } = resolver.valueType
  if (returnType.kind !== 'pointer') check.since(16)`the resolver ${resolver} must return a pointer, not ${returnType}`
}

function checkComdats(check: Checker): void {
  const { atoms, comdats, triple } = check.module
  if (!triple || !/windows|win32|mingw|cygwin/.test(atoms.text(triple)) || /elf|macho/.test(atoms.text(triple))) return
  for (const comdat of comdats.values()) {
    const leader = check.module.findGlobal(atoms.text(comdat.name))
    check.offset = comdat.offset
    if (leader?.linkage === 'private' && leader.comdat) {
      check.error`on Windows, ${leader} cannot both name a comdat and be private`
    }
  }
}
