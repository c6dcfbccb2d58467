/** Every metadata node on its own: the constants in lists, and the shapes of debug info. */
import { NodeState } from '../../ir/metadata'
import type { NodeKind } from '../../ir/node-kinds'
import { indexOf, isConstant, isNode, Tag, tagged, tagOf, type Value } from '../../ir/value'
import type { Checker, Report } from './checker'
import { checkConstant } from './constants'
import { expressionFault } from './debug-expressions'
import { unknownKeyword } from './debug-keywords'
import { SCHEMAS, TAGGED_FIELDS, TAGS, type Reference } from './debug-schema'
import { isAbsent, isString, isUnread, itemsOf, namedNodes } from './nodes'

export function checkNodes(check: Checker): void {
  const { metadata } = check.module
  for (let index = 0; index < metadata.size; index++) checkNode(check, tagged(Tag.Node, index))
  for (const node of namedNodes(check, 'llvm.dbg.cu')) {
    if (metadata.kind(node) === 'DICompileUnit' || isUnread(check, node)) continue
    check.offset = metadata.offset(node)
    check.warning`!llvm.dbg.cu must list compile units, not ${check.name(node)}`
  }
}

/** At most once in a run. It moves the checker to the node if it finds a problem. */
export function checkNode(check: Checker, node: Value): void {
  if (check.checkedNodes.get(indexOf(node))) return
  check.checkedNodes.set(indexOf(node), 1)
  const { metadata } = check.module
  const kind = metadata.kind(node)
  const schema = SCHEMAS.get(kind)
  if (!kind || !schema || metadata.state(node) >= NodeState.Temporary) return
  if (kind === 'Tuple') return checkTuple(check, node)
  const { references, keywords } = schema
  for (let index = 0; index < references.length; index++) checkReference(check, node, references[index])
  if (kind === 'DILocation') return
  for (const { position, prefix } of keywords) checkKeywords(check, node, prefix, metadata.operand(node, position))
  checkTag(check, node, kind)
  RULES[kind]?.(check, node)
}

/** For what LLVM rejects as it reads, wherever the node is used. */
function reject(check: Checker, node: Value): Report {
  check.offset = check.module.metadata.offset(node)
  return check.error
}

/**
 * LLVM drops broken debug info with a warning. It rejects the module only if the node outlives that, because named
 * metadata that is not debug info leads to it.
 */
function fault(check: Checker, node: Value): Report {
  check.offset = check.module.metadata.offset(node)
  return check.fact(keptNodes, null).has(node) ? check.error : check.warning
}

function keptNodes(check: Checker): Set<Value> {
  const { atoms, metadata } = check.module
  const roots = [...metadata.named].filter(([name]) => !/^llvm\.(dbg\.|gcov$)/.test(atoms.text(name)))
  const kept = new Set(roots.flatMap(([, { nodes }]) => nodes))
  for (const node of kept) for (const operand of itemsOf(check, node)) if (isNode(operand)) kept.add(operand)
  return kept
}

function checkTuple(check: Checker, node: Value): void {
  const { metadata } = check.module
  for (let position = 0, count = metadata.operandCount(node); position < count; position++) {
    const operand = metadata.operand(node, position)
    if (!isConstant(operand)) continue
    check.offset = metadata.offset(node)
    checkConstant(check, operand)
  }
}

/** The required fields in which LLVM does not even read `null`. */
const NEVER_NULL = ['scope', 'file']

function checkReference(check: Checker, node: Value, reference: Reference): void {
  const { metadata } = check.module
  const operand = metadata.operand(node, reference.position)
  const { name, kinds, description } = reference
  if (isAbsent(operand)) {
    const isUnreadable = operand !== 0 && (reference.required ? NEVER_NULL.includes(name) : name === 'count')
    const report = isUnreadable ? reject : fault
    if (reference.required || isUnreadable) report(check, node)`${check.name(node)} needs ${description} as its ${name}`
  } else if (!reference.isList) {
    if (kinds.has(metadata.kind(operand)) || (reference.isBound && !isNode(operand) && !isString(operand))) return
    fault(check, node)`the ${name} of ${check.name(node)} must be ${description}, not ${check.name(operand)}`
  } else if (metadata.kind(operand) === 'Tuple') {
    for (let position = 0, count = metadata.operandCount(operand); position < count; position++) {
      const item = metadata.operand(operand, position)
      // In a function's types, null stands for void.
      if (kinds.has(metadata.kind(item)) || (isAbsent(item) && name === 'types')) continue
      return fault(
        check,
        node,
      )`each of the ${name} of ${check.name(node)} must be ${description}, not ${check.name(item)}`
    }
  } else if (!isUnread(check, operand)) {
    fault(check, node)`the ${name} of ${check.name(node)} must be a list, not ${check.name(operand)}`
  }
}

const literalText = ({ module }: Checker, literal: Value): string => module.metadata.text(literal) ?? ''

/** A keyword, flags or a number as written; empty if the field is left out. */
function fieldText(check: Checker, node: Value, name: string): string {
  const operand = check.module.metadata.field(node, name)
  return tagOf(operand) === Tag.Literal || tagOf(operand) === Tag.Number ? check.fact(literalText, operand) : ''
}

const has = (check: Checker, node: Value, name: string): boolean => !isAbsent(check.module.metadata.field(node, name))

const validKeywords = (): Set<Value> => new Set()

function checkKeywords(check: Checker, node: Value, prefix: string, operand: Value): void {
  const valid = check.fact(validKeywords, prefix)
  if (tagOf(operand) !== Tag.Literal || valid.has(operand)) return
  const word = unknownKeyword(prefix, literalText(check, operand))
  if (word) reject(check, node)`${word} is not a keyword that LLVM 14 to 22 know`
  else valid.add(operand)
}

function checkDistinct(check: Checker, node: Value): void {
  if (!check.module.metadata.isDistinct(node)) reject(check, node)`${check.name(node)} must be distinct`
}

function checkTag(check: Checker, node: Value, kind: NodeKind): void {
  const tags = TAGS[kind]
  const text = tags && fieldText(check, node, 'tag')
  if (!tags || !text?.startsWith('DW_TAG_')) return
  const tag = text.slice('DW_TAG_'.length)
  if (!tags.includes(tag)) fault(check, node)`a ${kind} cannot have the tag ${text}`
  const fields = TAGGED_FIELDS[kind]
  for (const name in fields) {
    if (has(check, node, name) && !fields[name].includes(tag)) {
      fault(check, node)`${name} is only for the tag DW_TAG_${fields[name].join(' or DW_TAG_')}, not ${text}`
    }
  }
}

function isDefinition(check: Checker, subprogram: Value): boolean {
  const flags = fieldText(check, subprogram, 'spFlags')
  if (!flags) return fieldText(check, subprogram, 'isDefinition') !== 'false'
  return flags.includes('DISPFlagDefinition') || (Number(flags) & 8) !== 0
}

function checkFlags(check: Checker, node: Value): void {
  const flags = fieldText(check, node, 'flags')
  if (flags.includes('DIFlagLValueReference') && flags.includes('DIFlagRValueReference')) {
    fault(check, node)`${check.name(node)} cannot be both an lvalue and an rvalue reference`
  }
  if (flags.includes('DIFlagTypePassByValue') && flags.includes('DIFlagTypePassByReference')) {
    fault(check, node)`${check.name(node)} cannot be passed both by value and by reference`
  }
}

function checkNamed(check: Checker, node: Value): void {
  const { metadata } = check.module
  if (!metadata.text(metadata.field(node, 'name'))) fault(check, node)`${check.name(node)} needs a name`
}

function checkBounds(check: Checker, node: Value): void {
  if (has(check, node, 'count') && has(check, node, 'upperBound')) {
    fault(check, node)`${check.name(node)} can have a count or an upperBound, not both`
  }
}

const CHECKSUM_DIGITS: Record<string, number | undefined> = { CSK_MD5: 32, CSK_SHA1: 40, CSK_SHA256: 64 }

const listedUnits = (check: Checker): Set<Value> => new Set(namedNodes(check, 'llvm.dbg.cu'))

const RULES: Partial<Record<NodeKind, (check: Checker, node: Value) => void>> = {
  DISubroutineType: checkFlags,
  DISubrange(check, node) {
    checkBounds(check, node)
    if (Number(fieldText(check, node, 'count')) < -1) reject(check, node)`a count cannot be below -1`
  },
  DIAssignID: checkDistinct,
  DIModule: checkNamed,
  DIMacro(check, node) {
    checkNamed(check, node)
    if (/_(file|ext)$/.test(fieldText(check, node, 'type'))) {
      fault(check, node)`a DIMacro must define or undefine a macro`
    }
  },
  DILexicalBlock(check, node) {
    const scope = check.module.metadata.field(node, 'scope')
    if (check.module.metadata.kind(scope) === 'DISubprogram' && !isDefinition(check, scope)) {
      fault(check, node)`the scope of ${check.name(node)} must be a definition, unlike ${check.name(scope)}`
    }
  },
  DIGenericSubrange(check, node) {
    checkBounds(check, node)
    if (!has(check, node, 'count') && !has(check, node, 'upperBound')) {
      fault(check, node)`${check.name(node)} needs a count or an upperBound`
    }
  },
  DIEnumerator(check, node) {
    if (fieldText(check, node, 'isUnsigned') === 'true' && fieldText(check, node, 'value').startsWith('-')) {
      reject(check, node)`an unsigned enumerator cannot be negative`
    }
  },
  DIExpression(check, node) {
    const message = expressionFault(check, node)
    if (message) fault(check, node)`${message}`
  },
  DICompileUnit(check, node) {
    checkDistinct(check, node)
    const hasName = has(check, node, 'sourceLanguageName')
    if (hasName === has(check, node, 'language')) {
      reject(check, node)`a compile unit needs either language or sourceLanguageName`
    } else if (!hasName && has(check, node, 'sourceLanguageVersion')) {
      reject(check, node)`sourceLanguageVersion needs sourceLanguageName`
    }

    if (!check.fact(listedUnits, null).has(node) && !check.module.damaged) {
      fault(check, node)`${check.name(node)} must be listed in !llvm.dbg.cu`
    }
  },
  DICompositeType(check, node) {
    checkFlags(check, node)
    if (!fieldText(check, node, 'flags').includes('DIFlagVector')) return
    const elements = itemsOf(check, check.module.metadata.field(node, 'elements'))
    if (elements.length !== 1 || !check.module.metadata.kind(elements[0])?.includes('Subrange')) {
      fault(check, node)`the vector ${check.name(node)} needs one subrange as its elements`
    }
  },
  DIFile(check, node) {
    const { metadata } = check.module
    const digits = CHECKSUM_DIGITS[fieldText(check, node, 'checksumkind')]
    const checksum = metadata.text(metadata.field(node, 'checksum')) ?? ''
    if (has(check, node, 'checksumkind') !== has(check, node, 'checksum')) {
      reject(check, node)`checksumkind and checksum must be given together`
    } else if (digits && (checksum.length !== digits || /[^\da-f]/i.test(checksum))) {
      fault(check, node)`the checksum of ${check.name(node)} must be ${digits} hexadecimal digits`
    }
  },
  DISubprogram(check, node) {
    const { metadata } = check.module
    checkFlags(check, node)
    if (!has(check, node, 'file') && Number(fieldText(check, node, 'line')) > 0) {
      fault(check, node)`${check.name(node)} has a line, so it needs a file`
    }
    if (isDefinition(check, node)) checkDistinct(check, node)
    if (isDefinition(check, node) !== has(check, node, 'unit')) {
      fault(check, node)`${check.name(node)} must have a unit if it is a definition, and only then`
    }
    const declaration = metadata.field(node, 'declaration')
    if (metadata.kind(declaration) === 'DISubprogram' && isDefinition(check, declaration)) {
      fault(check, node)`the declaration of ${check.name(node)} cannot be the definition ${check.name(declaration)}`
    }
  },
  DILocalVariable(check, node) {
    const { metadata } = check.module
    if (metadata.kind(metadata.field(node, 'type')) === 'DISubroutineType') {
      fault(check, node)`the variable ${check.name(node)} cannot have a function's type`
    }
  },
  DIGlobalVariable(check, node) {
    const { metadata } = check.module
    if (metadata.text(metadata.field(node, 'name')) === '') reject(check, node)`the name of a variable cannot be empty`

    if (fieldText(check, node, 'isDefinition') !== 'false' && !has(check, node, 'type')) {
      fault(check, node)`${check.name(node)} is a definition, so it needs a type`
    }
  },
}
