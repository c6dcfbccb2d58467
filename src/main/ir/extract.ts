import type { AttributeSet, Signature } from './attributes'
import type { Body } from './body'
import { Global, type Comdat } from './global'
import { plainSignature } from './intrinsics'
import { NodeState, type AttachmentList } from './metadata'
import type { Module } from './module'
import { ModuleEditor } from './module-editor'
import { forEachOperand, GLOBAL_OPERANDS } from './module-uses'
import { Flag, Op, Trait } from './opcodes'
import { remapModule } from './remap-module'
import type { Type } from './types'
import { uniquedNode } from './uniquing'
import { isConstant, isNode, Tag, tagged, type Value } from './value'

/** The lists by which a compile unit reaches all of the module. Each keeps only what is needed for another reason. */
const UNIT_LISTS = ['enums', 'retainedTypes', 'globals', 'imports', 'macros']

/**
 * Cuts the module down, in place, to one function and what it needs. Variables keep their initializers, and other
 * functions become declarations. Only what is kept is decoded.
 */
export function extractFunction(module: Module, target: Global): void {
  keepOnly(module, [target], new Set([target]))
  keepAlive(target)
}

/** Cuts the module down, in place, to the roots and what they need. A function keeps its body if it is in `bodies`. */
export function keepOnly(module: Module, roots: Iterable<Global>, bodies: ReadonlySet<Global>): void {
  const { metadata, attributes, types } = module
  const needs = new Needs(module, bodies)
  for (const root of roots) needs.add(root.value)
  for (const [name, named] of metadata.named) {
    named.nodes = named.nodes.filter((node) => needs.addIfHarmless(node))
    if (named.nodes.length === 0) metadata.named.delete(name)
  }

  const lists = needs.unitLists.flatMap(({ unit, position }) => {
    const list = metadata.operand(unit, position)
    const members = metadata.operands(list).filter((member) => needs.values.has(member))
    if (members.length === 0 || members.length < metadata.operandCount(list)) return { unit, position, members }
    // A copy would get a new number, and a module that lost nothing would read differently.
    needs.values.add(list)
    return []
  })
  for (let index = 0; index < metadata.size; index++) {
    const node = tagged(Tag.Node, index)
    if (!needs.values.has(node)) metadata.setState(node, NodeState.Deleted)
  }
  for (const { unit, position, members } of lists) {
    metadata.setOperand(unit, position, members.length > 0 ? uniquedNode(metadata, 'Tuple', members) : 0)
  }

  module.globals = module.globals.filter((global) => needs.values.has(global.value))
  types.definitions = types.definitions.filter((type) => needs.types.has(type))
  for (const group of attributes.groups.keys()) if (!needs.groups.has(group)) attributes.groups.delete(group)
  for (const [name, comdat] of module.comdats) if (!needs.comdats.has(comdat)) module.comdats.delete(name)
  module.summary = []
  module.useListOrders = []
  for (const { body } of module.definitions()) body.useListOrders = []
  module.renumberGlobals()
  replaceLostBlockAddresses(module, needs.lostBlockAddresses)
}

/** With its callers gone, an optimiser would delete a function that may be discarded. */
export function keepAlive(target: Global): void {
  if (target.hasLocalLinkage) Object.assign(target, { linkage: 'external', preemption: 'dso_local' })
  else if (target.linkage === 'linkonce') target.linkage = 'weak'
  else if (target.linkage === 'linkonce_odr') target.linkage = 'weak_odr'
}

/** As in LLVM, the address of a block that is gone is `inttoptr (i32 1)`. */
function replaceLostBlockAddresses(module: Module, addresses: readonly Value[]): void {
  if (addresses.length === 0) return
  const { constants, types } = module
  const parts = { opcode: Op.IntToPtr, operands: [constants.integer(types.i32, 1)] }
  const values = new Map(
    addresses.map((address) => [address, constants.make('expression', module.typeOf(address), parts)]),
  )
  remapModule(new ModuleEditor(module), { values, note: { rule: 'extract', subject: 0, reason: 'the block is gone' } })
}

/** All that the roots reach. A global that cannot keep its definition becomes a declaration as it is reached. */
class Needs {
  /** Globals, constants and nodes. */
  readonly values = new Set<Value>()
  readonly types = new Set<Type>()
  readonly groups = new Set<number>()
  readonly comdats = new Set<Comdat>()
  readonly unitLists: { unit: Value; position: number }[] = []
  readonly lostBlockAddresses: Value[] = []
  private readonly pending: Value[] = []

  constructor(
    private readonly module: Module,
    private readonly bodies: ReadonlySet<Global | null>,
  ) {}

  add(root: Value): void {
    this.value(root)
    for (let value; (value = this.pending.pop());) {
      const global = this.module.global(value)
      if (global) this.global(global)
      else if (isNode(value)) this.node(value)
      else this.constant(value)
    }
  }

  /** Adds a node of named metadata, unless that would bring in another global or compile unit. */
  addIfHarmless(root: Value): boolean {
    const { constants, metadata } = this.module
    const reached = new Set([root])
    for (const value of reached) {
      if (this.values.has(value)) continue
      if (this.module.global(value) || metadata.kind(value) === 'DICompileUnit') return false
      const operands = isNode(value) ? metadata.operands(value) : constants.constant(value)?.operands
      for (const operand of operands ?? []) reached.add(operand)
    }
    this.add(root)
    return true
  }

  private value(value: Value): void {
    if ((!isConstant(value) && !isNode(value)) || this.values.has(value)) return
    this.values.add(value)
    this.pending.push(value)
  }

  private type(root: Type): void {
    const pending = [root]
    for (let type; (type = pending.pop());) {
      if (this.types.has(type)) continue
      this.types.add(type)
      for (const subtype of type.subtypes) pending.push(subtype)
    }
  }

  private constant(value: Value): void {
    const constant = this.module.constants.constant(value)
    if (!constant) return
    this.type(constant.type)
    if (constant.elementType) this.type(constant.elementType)
    if (constant.kind === 'blockaddress' && !this.bodies.has(this.module.global(constant.operands[0])))
      this.lostBlockAddresses.push(value)
    else for (const operand of constant.operands) this.value(operand)
  }

  private node(node: Value): void {
    const { metadata } = this.module
    const isUnit = metadata.kind(node) === 'DICompileUnit'
    for (const [position, operand] of metadata.operands(node).entries()) {
      const isList = isUnit && isNode(operand) && UNIT_LISTS.includes(metadata.fields(node)[position].name)
      if (isList) this.unitLists.push({ unit: node, position })
      else this.value(operand)
    }
  }

  private global(global: Global): void {
    if (!global.isDeclaration && !this.keepsDefinition(global)) makeDeclaration(this.module, global)
    this.type(global.valueType)
    if (global.comdat) this.comdats.add(global.comdat)
    if (global.attributes) this.attributes(global.attributes)
    if (global.signature) this.signature(global.signature)
    for (const part of GLOBAL_OPERANDS) this.value(global[part])
    this.attachments(global.attachments)
    if (global.hasBody) this.body(global.body)
  }

  /** An alias or an ifunc must lead to a definition, so it stays only if every global that it leads to does. */
  private keepsDefinition(global: Global): boolean {
    const reached = new Set([global.value])
    for (const value of reached) {
      const entry = this.module.constants.get(value)
      if (!(entry instanceof Global)) for (const operand of entry.operands) reached.add(operand)
      else if (entry.kind === 'alias' || entry.kind === 'ifunc') reached.add(entry.initializer)
      else if (entry.kind === 'function' ? !this.bodies.has(entry) : entry.isDeclaration) return false
    }
    return true
  }

  private body(body: Body): void {
    for (const inst of body.instructions()) {
      const { type, elementType, location, attachments } = body.describe(inst)
      this.type(type)
      if (elementType) this.type(elementType)
      if (body.is(inst, Trait.Call) || body.has(inst, Flag.Intrinsic)) this.signature(body.signature(inst))
      forEachOperand(body, inst, (operand) => this.value(operand))
      this.value(location)
      this.attachments(attachments)
    }
  }

  private signature({ type, functionAttributes, returnAttributes, paramAttributes }: Signature): void {
    this.type(type)
    for (const set of [functionAttributes, returnAttributes, ...paramAttributes]) this.attributes(set)
  }

  private attributes(set: AttributeSet): void {
    for (const { name, args } of set.list) if (name === '#') this.groups.add(Number(args[0]))
    for (const { type } of this.module.attributes.expand(set)) if (type) this.type(type)
  }

  private attachments(list: AttachmentList): void {
    for (const { node } of this.module.metadata.attachments(list)) this.value(node)
  }
}

/** Of a function, an alias or an ifunc. */
function makeDeclaration(module: Module, global: Global): void {
  if (global.kind !== 'function') {
    const type = global.valueType
    global.kind = type.kind === 'function' ? 'function' : 'variable'
    if (global.kind === 'function') {
      global.threadLocal = ''
      global.signature = plainSignature(module, type)
    }
  }
  global.setBody(null)
  for (const part of GLOBAL_OPERANDS) global[part] = 0
  Object.assign(global, { linkage: 'external', comdat: null, attachments: 0, addressTaken: [] })
}
