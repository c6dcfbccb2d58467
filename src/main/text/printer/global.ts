import { TokenKind } from '../../../shared/model/code'
import type { Atom } from '../../ir/atoms'
import type { Global } from '../../ir/global'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { Char } from '../lexer'
import { printAttributes } from './attributes'
import { printConstant, printGlobalName, printTypedConstant } from './constant'
import { printAlignment } from './instruction'
import { printAttachments } from './metadata'
import { between } from './operand'
import type { Printer } from './printer'
import { closeParameters, printAddressSpace, printType } from './type'

/** A global's line, without its newline: for a function with a body, up to the `{`. */
export function printGlobal(p: Printer, global: Global): void {
  if (global.unreadable) p.verbatim(TokenKind.Unreadable, global.unreadable)
  else if (global.kind === 'function') printFunctionHeader(p, global)
  else if (global.kind === 'missing') printGlobalName(p, global)
  else printVariable(p, global)
}

/** Each word after a space. */
function printPrefix(p: Printer, global: Global): void {
  const { linkage, preemption, visibility, threadLocal } = global
  const isLocalAnyway = global.hasLocalLinkage || (visibility !== 'default' && linkage !== 'extern_weak')
  if (linkage !== 'external' || (global.kind === 'variable' && global.isDeclaration)) p.trailing(linkage)
  if (preemption === 'dso_local' && !isLocalAnyway) p.trailing(preemption)
  if (visibility !== 'default') p.trailing(visibility)
  p.trailing(global.dllStorage)
  if (threadLocal) p.trailing(threadLocal === 'generaldynamic' ? 'thread_local' : `thread_local(${threadLocal})`)
}

function printProperty(p: Printer, separator: string, word: string, value: Atom): void {
  if (value === 0) return
  p.text(separator)
  p.leading(word)
  p.string(value)
}

function printPlacement(p: Printer, separator: string, global: Global): void {
  printProperty(p, separator, 'section', global.section)
  printProperty(p, separator, 'partition', global.partition)
  printProperty(p, separator, 'code_model', global.codeModel)
  for (const word of global.comdat ? [...global.sanitizers, 'comdat'] : global.sanitizers) {
    p.text(separator)
    p.keyword(word)
  }
  if (global.comdat && global.comdat.name !== global.name) {
    p.text('(')
    p.named(TokenKind.Attribute, Char.Dollar, global.comdat.name)
    p.text(')')
  }
  printAlignment(p, separator, global.alignment)
}

/** Or an alias or ifunc. */
function printVariable(p: Printer, global: Global): void {
  const { kind, initializer, type } = global
  printGlobalName(p, global)
  p.text(' =')
  printPrefix(p, global)
  p.trailing(global.unnamedAddress)
  if (kind === 'variable' && type.addressSpace !== 0) printAddressSpace(p, ' ', type.addressSpace)
  if (global.externallyInitialized) p.trailing('externally_initialized')
  between(p, kind !== 'variable' ? kind : global.isConstant ? 'constant' : 'global')
  printType(p, global.valueType)
  if (initializer) {
    p.text(kind === 'variable' ? ' ' : ', ')
    if (kind === 'variable' || isWrittenWithoutType(p, initializer)) printConstant(p, initializer)
    else printTypedConstant(p, initializer)
  }
  printPlacement(p, ', ', global)
  printAttachments(p, ', ', global.attachments)
  if (global.attributes) printAttributes(p, global.attributes)
}

function isWrittenWithoutType(p: Printer, aliasee: Value): boolean {
  const opcode = p.module.constants.constant(aliasee)?.opcode
  return opcode === Op.BitCast || opcode === Op.GetElementPtr || opcode === Op.AddrSpaceCast || opcode === Op.IntToPtr
}

function printFunctionHeader(p: Printer, global: Global): void {
  const { signature, hasBody, type: pointer } = global
  if (!signature) return
  const { type, paramAttributes } = signature
  p.keyword(hasBody ? 'define' : 'declare')
  if (!hasBody) printAttachments(p, ' ', global.attachments)
  printPrefix(p, global)
  p.trailing(signature.convention)
  printAttributes(p, signature.returnAttributes)
  p.byte(Char.Space)
  printType(p, type.returnType)
  p.byte(Char.Space)
  printGlobalName(p, global)
  p.text('(')
  p.list(type.params, (param, index) => {
    printType(p, param)
    printAttributes(p, paramAttributes[index])
    if (p.body?.global !== global) return
    p.byte(Char.Space)
    p.local(index + 1)
  })
  closeParameters(p, paramAttributes.length, type.varArg)
  p.trailing(global.unnamedAddress)
  if (pointer.addressSpace !== 0 || p.module.programAddressSpace !== 0) printAddressSpace(p, ' ', pointer.addressSpace)
  printAttributes(p, signature.functionAttributes)
  printPlacement(p, ' ', global)
  printProperty(p, ' ', 'gc', global.collector)
  for (const word of ['prefix', 'prologue', 'personality'] as const) {
    if (!global[word]) continue
    between(p, word)
    printTypedConstant(p, global[word])
  }
  if (hasBody) printAttachments(p, ' ', global.attachments)
}
