import type { Atom } from './atoms'
import type { Signature } from './attributes'
import type { Body } from './body'
import type { Global, GlobalKind } from './global'
import type { Module } from './module'
import { hasElementType, Trait } from './opcodes'
import type { Type } from './types'
import { isConstant, isNode, type Value } from './value'

/** One step of the way by which the walk reached a type. */
export type PathStep =
  | { kind: 'global'; global: Global }
  | { kind: 'instruction'; body: Body; inst: Value }
  | { kind: 'named-metadata'; name: Atom }
  /** A constant or a metadata node. */
  | { kind: 'value'; value: Value }
  | { kind: 'type'; type: Type }

/** A step, linked to the one before it. */
type Trail = PathStep & { before: Trail | null }

export interface FoundStruct {
  type: Type
  /** How it was first reached: from a global or named metadata, down to the struct itself. */
  path(): PathStep[]
}

export interface FinderOptions {
  onlyNamed?: boolean
  /** Walks this function alone. */
  function?: Global
}

const WALK_ORDER: readonly GlobalKind[] = ['variable', 'alias', 'ifunc', 'function']

/** Each struct type that the module uses, once, in the order of LLVM's `TypeFinder`. */
export function findStructs(module: Module, options: FinderOptions = {}): FoundStruct[] {
  const finder = new TypeFinder(module)
  if (options.function) finder.global(options.function)
  else {
    for (const kind of WALK_ORDER) for (const global of module.globals) if (global.kind === kind) finder.global(global)
    for (const [name, { nodes }] of module.metadata.named) {
      for (const node of nodes) finder.value(node, { kind: 'named-metadata', name, before: null })
    }
  }
  return options.onlyNamed ? finder.found.filter(({ type }) => type.name > 0) : finder.found
}

/** The types in the attributes of a function or a call, such as that of a `byval`. */
export function attributeTypes({ attributes }: Module, signature: Signature): Type[] {
  const types: Type[] = []
  for (const set of [signature.functionAttributes, signature.returnAttributes, ...signature.paramAttributes]) {
    if (set.list.length > 0) for (const { type } of attributes.expand(set)) if (type) types.push(type)
  }
  return types
}

class TypeFinder {
  readonly found: FoundStruct[] = []
  private readonly seenTypes = new Set<Type>()
  private readonly seenValues = new Set<Value>()
  private readonly seenSignatures = new Set<Signature>()

  constructor(private readonly module: Module) {}

  global(global: Global): void {
    const trail: Trail = { kind: 'global', global, before: null }
    this.type(global.valueType, trail)
    if (global.kind !== 'ifunc') this.value(global.initializer, trail)
    if (global.signature) this.attributes(global.signature, trail)
    for (const operand of [global.personality, global.prefix, global.prologue]) this.value(operand, trail)
    if (!global.hasBody) return

    const { body } = global
    // A record belongs to the instruction after it, and is walked when that is done.
    const records: Value[] = []
    for (const inst of body.instructions()) {
      if (body.isWrittenAsRecord(inst)) {
        records.push(inst)
        continue
      }
      this.instruction(body, inst, trail)
      for (const record of records) this.instruction(body, record, trail)
      records.length = 0
    }
  }

  /** Walks constants and nodes in pre-order. It does not go through a global. */
  value(root: Value, before: Trail): void {
    if (!this.isUnseen(root)) return
    const { constants, metadata } = this.module
    const pending: (Trail & { kind: 'value' })[] = [{ kind: 'value', value: root, before }]
    for (let trail; (trail = pending.pop());) {
      const { value } = trail
      if (this.seenValues.has(value)) continue
      this.seenValues.add(value)
      const constant = constants.constant(value)
      if (constant) this.type(constant.type, trail)
      if (constant?.elementType) this.type(constant.elementType, trail)
      const operands = constant?.operands ?? metadata.operands(value)
      for (let position = operands.length - 1; position >= 0; position--) {
        if (this.isUnseen(operands[position])) pending.push({ kind: 'value', value: operands[position], before: trail })
      }
    }
  }

  private isUnseen(value: Value): boolean {
    if (!isConstant(value)) return isNode(value) && !this.seenValues.has(value)
    const kind = this.module.constants.constant(value)?.kind
    return kind !== undefined && kind !== 'integer' && kind !== 'asm' && !this.seenValues.has(value)
  }

  private instruction(body: Body, inst: Value, before: Trail): void {
    const trail: Trail = { kind: 'instruction', body, inst, before }
    const opcode = body.opcode(inst)
    const isRecord = body.isWrittenAsRecord(inst)
    this.type(body.type(inst), trail)
    for (let position = 0, count = body.operandCount(inst); position < count; position++) {
      const operand = body.operand(inst, position)
      if (body.isMetadataWrapper(operand)) for (const wrapped of body.operands(operand)) this.value(wrapped, trail)
      else if (!isRecord) this.value(operand, trail)
    }
    if (hasElementType(opcode)) this.type(body.elementType(inst), trail)
    if (body.is(inst, Trait.Call)) this.attributes(body.signature(inst), trail)
    const attachments = body.attachments(inst)
    if (attachments) for (const { node } of this.module.metadata.attachments(attachments)) this.value(node, trail)
  }

  private attributes(signature: Signature, trail: Trail): void {
    if (this.seenSignatures.has(signature)) return
    this.seenSignatures.add(signature)
    for (const type of attributeTypes(this.module, signature)) this.type(type, trail)
  }

  private type(root: Type, before: Trail): void {
    if ((root.kind !== 'struct' && root.subtypes.length === 0) || this.seenTypes.has(root)) return
    this.seenTypes.add(root)
    const pending: (Trail & { kind: 'type' })[] = [{ kind: 'type', type: root, before }]
    while (pending.length > 0) {
      const trail = pending.pop() as Trail & { kind: 'type' }
      const { type } = trail
      if (type.kind === 'struct') this.found.push({ type, path: () => stepsOf(trail) })
      for (const subtype of type.subtypes.toReversed()) {
        if (this.seenTypes.has(subtype)) continue
        this.seenTypes.add(subtype)
        pending.push({ kind: 'type', type: subtype, before: trail })
      }
    }
  }
}

function stepsOf(last: Trail): PathStep[] {
  const steps: PathStep[] = []
  for (let trail: Trail | null = last; trail; trail = trail.before) steps.push(trail)
  return steps.reverse()
}
