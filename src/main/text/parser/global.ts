import type { Name } from '../../ir/atoms'
import type { AttributeSet } from '../../ir/attributes'
import { GLOBAL_WORDS, type Comdat, type Global, type GlobalKind } from '../../ir/global'
import type { AttachmentList } from '../../ir/metadata'
import type { Type } from '../../ir/types'
import { Token } from '../lexer'
import { parseAttributes, parseConvention } from './attributes'
import type { Parameter } from './body'
import { parseConstant, parseTypedConstant } from './constant'
import { parseAttachment } from './metadata'
import type { Reader } from './reader'
import { parseAddressSpace, parseType, parseTypeAs } from './type'

const SANITIZERS = ['no_sanitize_address', 'no_sanitize_hwaddress', 'sanitize_memtag', 'sanitize_address_dyninit']
const UNNAMED_ADDRESS = ['unnamed_addr', 'local_unnamed_addr'] as const

type Prefix = Pick<Global, keyof typeof GLOBAL_WORDS>

function parsePrefix(r: Reader): Prefix {
  return {
    linkage: r.eatOneOf(GLOBAL_WORDS.linkage) ?? 'external',
    preemption: r.eatOneOf(GLOBAL_WORDS.preemption) ?? 'dso_preemptable',
    visibility: r.eatOneOf(GLOBAL_WORDS.visibility) ?? 'default',
    dllStorage: r.eatOneOf(GLOBAL_WORDS.dllStorage) ?? '',
  }
}

/** Adds `@name` to the module, where it takes the place of any forward reference. `type` is its pointer. */
export function declareGlobal(r: Reader, written: Name, kind: GlobalKind, type: Type, offset: number): Global {
  const { module } = r
  const name = written || ~r.nextGlobalNumber
  const global = module.named(name, type, offset)
  if (global.kind !== 'missing') r.fail(`@${module.nameOf(global)} is defined twice`, offset)
  if (name < 0) {
    if (~name < r.nextGlobalNumber) r.report(`expected @${r.nextGlobalNumber} or a higher number`, offset)
    r.nextGlobalNumber = ~name + 1
  }
  const problem = global.type === type ? null : r.typeProblem(`@${module.nameOf(global)}`, type, global.type)
  if (problem) r.report(problem.message, global.offset, problem.severity)
  if (type.kind !== 'unknown') global.type = type
  global.kind = kind
  global.offset = offset
  module.globals.push(global)
  return global
}

function define(
  r: Reader,
  name: Name,
  kind: GlobalKind,
  valueType: Type,
  addressSpace: number,
  offset: number,
): Global {
  const global = declareGlobal(r, name, kind, r.module.types.pointerTo(valueType, addressSpace), offset)
  global.valueType = valueType
  return global
}

/** `@name = …`: a variable, an alias or an ifunc. */
export function parseGlobal(r: Reader): void {
  const { start } = r
  const name = r.take(Token.Global, '')
  r.expect(Token.Equals)
  const isDeclaration = r.atWord('external') || r.atWord('extern_weak')
  const prefix = parsePrefix(r)
  const threadLocal = parseThreadLocal(r)
  const unnamedAddress = r.eatOneOf(UNNAMED_ADDRESS) ?? ''
  const kind = r.eatOneOf(['alias', 'ifunc'] as const)
  const global = kind ? parseAlias(r, name, kind, start) : parseVariable(r, name, isDeclaration, start)
  Object.assign(global, prefix)
  global.threadLocal = threadLocal
  global.unnamedAddress = unnamedAddress
  while (r.eat(Token.Comma)) {
    if (r.at(Token.MetadataName)) global.attachments = parseAttachment(r, global.attachments)
    else if (kind ? !r.atWord('partition') || !parsePlacement(r, global) : !parseVariableProperty(r, global)) {
      r.expected(`a property of the ${global.kind}`)
    }
  }
  if (kind) return
  const attributes = parseAttributes(r)
  if (attributes.list.length > 0) global.attributes = attributes
}

function parseThreadLocal(r: Reader): Global['threadLocal'] {
  if (!r.eatWord('thread_local')) return ''
  if (!r.at(Token.OpenParen)) return 'generaldynamic'
  return r.inParens(() => r.expectOneOf(['localdynamic', 'initialexec', 'localexec'] as const))
}

function parseVariable(r: Reader, name: Name, isDeclaration: boolean, start: number): Global {
  const addressSpace = parseAddressSpace(r) ?? 0
  const externallyInitialized = r.eatWord('externally_initialized')
  const isConstant = r.expectOneOf(['global', 'constant']) === 'constant'
  const global = define(r, name, 'variable', parseType(r), addressSpace, start)
  global.externallyInitialized = externallyInitialized
  global.isConstant = isConstant
  if (!isDeclaration) global.initializer = parseConstant(r, global.valueType)
  return global
}

function parseAlias(r: Reader, name: Name, kind: GlobalKind, start: number): Global {
  const { module } = r
  const valueType = parseType(r)
  r.expect(Token.Comma)
  // An expression may be written without its type.
  const target = r.word.opcode ? parseConstant(r, module.types.unknown) : parseTypedConstant(r)
  if (module.typeOf(target).kind !== 'pointer') r.fail(`the target of an ${kind} must be a pointer`, start)
  const global = define(r, name, kind, valueType, module.typeOf(target).addressSpace, start)
  global.initializer = target
  return global
}

function parseVariableProperty(r: Reader, global: Global): boolean {
  const sanitizer = r.eatOneOf(SANITIZERS)
  if (sanitizer) global.sanitizers = SANITIZERS.filter((word) => word === sanitizer || global.sanitizers.includes(word))
  else if (r.eatWord('code_model')) global.codeModel = r.string()
  else return parsePlacement(r, global)
  return true
}

/** The properties that variables and functions share. False if none is next. */
function parsePlacement(r: Reader, global: Global): boolean {
  if (r.eatWord('section')) global.section = r.string()
  else if (r.eatWord('partition')) global.partition = r.string()
  else if (r.eatWord('align')) global.alignment = r.alignment()
  else if (r.atWord('comdat')) global.comdat = parseComdatUse(r, global)
  else return false
  return true
}

function parseComdatUse(r: Reader, global: Global): Comdat {
  const { start } = r
  r.next()
  const name = r.at(Token.OpenParen) ? r.inParens(() => r.take(Token.Comdat, 'the name of a comdat')) : global.name
  if (name <= 0) r.fail('a comdat needs a name', start)
  return comdatNamed(r, name, start)
}

export function comdatNamed(r: Reader, name: Name, offset: number): Comdat {
  let comdat = r.module.comdats.get(name)
  if (!comdat) r.module.comdats.set(name, (comdat = { name, selection: null, offset }))
  return comdat
}

/** From `declare` or `define` to the end of the declaration, or up to the body's `{`. */
export function parseFunctionHeader(r: Reader): { global: Global; parameters: Parameter[] } {
  const { start, module } = r
  const isDefinition = r.atWord('define')
  r.next()
  const leadingAttachments = isDefinition ? 0 : parseAttachments(r)
  const prefix = parsePrefix(r)
  const convention = parseConvention(r)
  const returnAttributes = parseAttributes(r)
  const returnType = parseTypeAs(r, 'a return type')
  const name = r.take(Token.Global, 'the name of the function')
  const { parameters, paramAttributes, varArg } = parseParameters(r)
  const unnamedAddress = r.eatOneOf(UNNAMED_ADDRESS) ?? ''
  const addressSpace = parseAddressSpace(r) ?? module.programAddressSpace

  const type = module.types.function(
    returnType,
    parameters.map((parameter) => parameter.type),
    varArg,
  )
  const global = Object.assign(define(r, name, 'function', type, addressSpace, start), prefix)
  global.unnamedAddress = unnamedAddress
  const functionAttributes = takeAlignment(r, global, parseAttributes(r))
  global.signature = { type, convention, functionAttributes, returnAttributes, paramAttributes, bundles: [] }
  while (parsePlacement(r, global));
  if (r.eatWord('gc')) global.collector = r.string()
  if (r.eatWord('prefix')) global.prefix = parseTypedConstant(r)
  if (r.eatWord('prologue')) global.prologue = parseTypedConstant(r)
  if (r.eatWord('personality')) global.personality = parseTypedConstant(r)
  global.attachments = isDefinition ? parseAttachments(r) : leadingAttachments
  if (!isDefinition) checkParameterNames(r, parameters)
  return { global, parameters }
}

/** For a declaration, whose names no body goes on to define. */
function checkParameterNames(r: Reader, parameters: readonly Parameter[]): void {
  const seen = new Set<Name>()
  let lowest = 0
  for (const { name, offset } of parameters) {
    if (name === 0) continue
    if (seen.has(name)) r.fail(`%${r.atoms.nameText(name)} is defined twice`, offset)
    if (name < 0 && ~name < lowest) r.fail(`expected %${lowest} or a higher number`, offset)
    if (name < 0) lowest = ~name + 1
    seen.add(name)
  }
}

function parseAttachments(r: Reader): AttachmentList {
  let list = 0
  while (r.at(Token.MetadataName)) list = parseAttachment(r, list)
  return list
}

/** A function's `align` reads like an attribute, and is none. */
function takeAlignment(r: Reader, global: Global, set: AttributeSet): AttributeSet {
  const align = set.list.find((attribute) => attribute.name === 'align')
  if (!align) return set
  global.alignment = Number(align.args[0])
  return r.module.attributes.setOf(set.list.filter((attribute) => attribute.name !== 'align'))
}

export function parseParameters(r: Reader): {
  parameters: Parameter[]
  paramAttributes: AttributeSet[]
  varArg: boolean
} {
  const parameters: Parameter[] = []
  const paramAttributes: AttributeSet[] = []
  let varArg = false
  r.list(Token.OpenParen, Token.CloseParen, () => {
    if (varArg) r.fail("nothing may follow '...'")
    varArg = r.eat(Token.Ellipsis)
    if (varArg) return
    const offset = r.start
    const type = parseTypeAs(r, 'a parameter')
    paramAttributes.push(parseAttributes(r))
    parameters.push({ name: r.at(Token.Local) ? r.take(Token.Local, '') : 0, type, offset })
  })
  return { parameters, paramAttributes, varArg }
}
