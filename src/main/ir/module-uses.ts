/** The uses of globals and of types. The module keeps no lists of these, so each question scans it. */
import type { Body } from './body'
import { Constant } from './constants'
import type { Global } from './global'
import type { Module } from './module'
import { liveNodes } from './node-editor'
import { hasElementType, Trait } from './opcodes'
import { attributeTypes } from './type-finder'
import type { Type } from './types'
import type { Value } from './value'

/** The properties of a global that hold a constant. */
export const GLOBAL_OPERANDS = ['initializer', 'personality', 'prefix', 'prologue'] as const

/** `operand` is what the user names: the global itself, or a constant that holds it. */
export type GlobalUse = { operand: Value } & (
  | { kind: 'instruction'; body: Body; inst: Value; position: number; isDebugUse: boolean }
  | { kind: 'global'; global: Global; part: (typeof GLOBAL_OPERANDS)[number] }
  | { kind: 'node'; node: Value; position: number }
)

export type TypeUser =
  { kind: 'struct'; type: Type } | { kind: 'global'; global: Global } | { kind: 'instruction'; body: Body; inst: Value }

/** In the order of the text: the globals with their bodies, then metadata. */
export function usesOfGlobal(module: Module, target: Global): GlobalUse[] {
  decodeBodies(module)
  const nodes = liveNodes(module.metadata)
  const holders = constantsWhere(module, (entry) => entry === target)
  const uses: GlobalUse[] = []
  for (const global of module.globals) {
    for (const part of GLOBAL_OPERANDS) {
      if (holders.has(global[part])) uses.push({ kind: 'global', global, part, operand: global[part] })
    }
    if (!global.hasBody) continue
    const { body } = global
    for (const inst of body.instructions()) {
      forEachOperand(body, inst, (operand, position, isDebugUse) => {
        if (holders.has(operand)) uses.push({ kind: 'instruction', body, inst, position, isDebugUse, operand })
      })
    }
  }
  for (const node of nodes) {
    for (let position = 0, count = module.metadata.operandCount(node); position < count; position++) {
      const operand = module.metadata.operand(node, position)
      if (holders.has(operand)) uses.push({ kind: 'node', node, position, operand })
    }
  }
  return uses
}

/** The named structs, globals and instructions whose text names a type. */
export function usersOfType(module: Module, target: Type): TypeUser[] {
  decodeBodies(module)
  // A type is made after its subtypes, unless it is a named struct.
  const types = new Set([target])
  for (const type of module.types.all) {
    const isNamed = type.kind === 'struct' && type.name !== 0
    if (!isNamed && type.subtypes.some((subtype) => types.has(subtype))) types.add(type)
  }
  const names = (type: Type | null): boolean => type !== null && types.has(type)
  const constants = constantsWhere(
    module,
    (entry) => names(entry.type) || (entry instanceof Constant && names(entry.elementType)),
  )

  const users: TypeUser[] = []
  for (const type of module.types.definitions) if (type.subtypes.some(names)) users.push({ kind: 'struct', type })
  for (const global of module.globals) {
    const isUser =
      names(global.valueType) ||
      GLOBAL_OPERANDS.some((part) => constants.has(global[part])) ||
      (global.signature !== null && attributeTypes(module, global.signature).some(names))
    if (isUser) users.push({ kind: 'global', global })
    if (!global.hasBody) continue
    const { body } = global
    for (const inst of body.instructions()) {
      let isUser = typesOf(body, inst).some(names)
      forEachOperand(body, inst, (operand) => (isUser ||= constants.has(operand) || names(body.type(operand))))
      if (isUser) users.push({ kind: 'instruction', body, inst })
    }
  }
  return users
}

/** The types that an instruction names, apart from those of its operands. */
export function typesOf(body: Body, inst: Value): Type[] {
  const opcode = body.opcode(inst)
  if (hasElementType(opcode)) return [body.type(inst), body.elementType(inst)]
  if (!body.is(inst, Trait.Call)) return [body.type(inst)]
  return [body.signature(inst).type, ...attributeTypes(body.module, body.signature(inst))]
}

/** Visits an instruction's operands; in place of a metadata wrapper, the values in it. */
export function forEachOperand(
  body: Body,
  inst: Value,
  visit: (operand: Value, position: number, isWrapped: boolean) => void,
): void {
  for (let position = 0, count = body.operandCount(inst); position < count; position++) {
    const operand = body.operand(inst, position)
    if (!body.isMetadataWrapper(operand)) visit(operand, position, false)
    else for (const wrapped of body.operands(operand)) visit(wrapped, position, true)
  }
}

/** Types and constants are made as the text is decoded, so a search among them has to decode it first. */
function decodeBodies(module: Module): void {
  for (const global of module.definitions()) void global.body
}

/** The constants and globals that pass a test, and the constants that hold them. An operand is older than its user. */
function constantsWhere(module: Module, test: (entry: Constant | Global) => boolean): Set<Value> {
  const found = new Set<Value>()
  for (const entry of module.constants.all) {
    const holdsOne = entry instanceof Constant && entry.operands.some((operand) => found.has(operand))
    if (holdsOne || test(entry)) found.add(entry.value)
  }
  return found
}
