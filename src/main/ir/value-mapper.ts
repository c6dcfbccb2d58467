import type { Signature } from './attributes'
import type { Constant } from './constants'
import { NodeState, type AttachmentList } from './metadata'
import type { Module } from './module'
import { NodeEditor, temporaryNode } from './node-editor'
import type { NodeKind } from './node-kinds'
import type { TypeMapper } from './type-mapper'
import type { Type } from './types'
import { uniquedNode } from './uniquing'
import { isConstant, isLocal, isNode, NULL_METADATA, type Value } from './value'

export interface MapperOptions {
  types?: TypeMapper
  /** A node that is not in the table maps to itself, whatever it holds. */
  noModuleLevelChanges?: boolean
  /** Asked once for each distinct node that is reached: whether it gets a fresh copy. */
  copiesDistinct?: (node: Value) => boolean
  /** Asked for a node that is not in the table, before the usual rules: what it maps to, or 0 to apply them. */
  materialize?: (node: Value) => Value
}

/** Maps values through a table, rebuilds the constants and nodes that hold them, and remembers what it has mapped. */
export class ValueMapper {
  private readonly table = new Map<Value, Value>()
  /** Fresh distinct nodes that still hold the operands of their originals. */
  private readonly unfinished: Value[] = []

  constructor(
    private readonly module: Module,
    private readonly options: MapperOptions = {},
  ) {}

  set(value: Value, mapped: Value): void {
    this.table.set(value, mapped)
  }

  /** 0 for a local that has no entry, and for a constant that would have to hold a local. */
  value(value: Value): Value {
    const mapped = this.shallow(value)
    const { metadata } = this.module
    for (let copy; (copy = this.unfinished.pop());) {
      for (const [position, operand] of metadata.operands(copy).entries()) {
        metadata.setOperand(copy, position, this.nodeOperand(operand))
      }
    }
    return mapped
  }

  type(type: Type): Type {
    return this.options.types?.type(type) ?? type
  }

  signature(signature: Signature): Signature {
    return this.options.types?.signature(signature) ?? signature
  }

  /** The same list where no node in it changes. */
  attachments(list: AttachmentList): AttachmentList {
    if (list === 0) return 0
    const { metadata } = this.module
    const attachments = metadata.attachments(list)
    if (attachments.every(({ node }) => this.value(node) === node)) return list
    return metadata.listOf(attachments.map(({ kind, node }) => ({ kind, node: this.value(node) })))
  }

  /** Leaves the operands of fresh distinct nodes for later, which keeps a chain of them off the call stack. */
  private shallow(value: Value): Value {
    const known = this.table.get(value)
    if (known !== undefined) return known
    if (isLocal(value)) return 0
    if (isNode(value)) return this.directly(value) || this.uniquedGraph(value)
    const constant = isConstant(value) ? this.module.constants.constant(value) : null
    if (!constant || constant.kind === 'integer' || constant.kind === 'float') return value
    const mapped = this.constant(constant)
    this.table.set(value, mapped)
    return mapped
  }

  /** It recurses as deep as the constant is written, which the parser limits. */
  private constant(constant: Constant): Value {
    const type = this.type(constant.type)
    const elementType = constant.elementType && this.type(constant.elementType)
    const operands = constant.operands.map((operand) => this.shallow(operand))
    if (!operands.every(isConstant)) return 0
    const isSame =
      type === constant.type &&
      elementType === constant.elementType &&
      operands.every((operand, position) => operand === constant.operands[position])
    if (isSame) return constant.value
    const { constants } = this.module
    const hasParts = operands.length > 0 || constant.bytes !== 0 || constant.assembly !== null
    return constants.make(constant.kind, type, hasParts ? { ...constant, operands, elementType } : undefined)
  }

  private nodeOperand(operand: Value): Value {
    const mapped = this.shallow(operand)
    return operand && (!mapped || isLocal(mapped)) ? NULL_METADATA : mapped
  }

  /** Maps a node without a look at its operands; 0 for a uniqued node, which depends on them. */
  private directly(node: Value): Value {
    const { metadata } = this.module
    const { materialize, noModuleLevelChanges, copiesDistinct } = this.options
    let mapped = this.table.get(node) ?? materialize?.(node) ?? 0
    if (!mapped) {
      if (noModuleLevelChanges) return node
      if (metadata.state(node) === NodeState.Uniqued) return 0
      mapped = metadata.isDistinct(node) && copiesDistinct?.(node) ? this.copy(node) : node
    }
    this.table.set(node, mapped)
    return mapped
  }

  private copy(node: Value): Value {
    const { metadata } = this.module
    const copy = metadata.create(metadata.kind(node) as NodeKind, NodeState.Distinct, metadata.operands(node))
    this.unfinished.push(copy)
    return copy
  }

  /** Maps all the uniqued nodes that `root` reaches through uniqued nodes. */
  private uniquedGraph(root: Value): Value {
    const { metadata } = this.module
    const { order, changed } = this.survey(root)
    for (const node of order) if (!changed.has(node)) this.table.set(node, node)

    const first = metadata.size
    const temporaries = new Map<Value, Value>()
    for (const node of order) {
      if (!changed.has(node)) continue
      const old = metadata.operands(node)
      const operands = old.map((operand) => {
        if (!changed.has(operand) || this.table.has(operand)) return this.nodeOperand(operand)
        if (!temporaries.has(operand)) temporaries.set(operand, temporaryNode(metadata))
        return temporaries.get(operand) as Value
      })
      const kind = metadata.kind(node) as NodeKind
      const lostOperand = operands.some((operand, position) => operand === NULL_METADATA && old[position] !== operand)
      this.table.set(
        node,
        lostOperand ? metadata.create(kind, NodeState.Distinct, operands) : uniquedNode(metadata, kind, operands),
      )
    }

    if (temporaries.size > 0) {
      const nodes = new NodeEditor(metadata, null, first)
      for (const [node, temporary] of temporaries) nodes.replace(temporary, this.shallow(node))
      for (const node of changed) this.table.set(node, nodes.survivor(this.shallow(node)))
    }
    return this.shallow(root)
  }

  /** The unmapped uniqued nodes under `root` in post-order, and those of them that reach a value which changes. */
  private survey(root: Value): { order: Value[]; changed: Set<Value> } {
    const { metadata } = this.module
    const order: Value[] = []
    const changed = new Set<Value>()
    const users = new Map<Value, Value[]>([[root, []]])
    const path = [{ node: root, position: 0 }]
    for (let top; (top = path.at(-1));) {
      if (top.position === metadata.operandCount(top.node)) {
        order.push(top.node)
        path.pop()
        continue
      }
      const operand = metadata.operand(top.node, top.position++)
      if (users.has(operand)) users.get(operand)?.push(top.node)
      else if (isNode(operand) && !this.directly(operand)) {
        users.set(operand, [top.node])
        path.push({ node: operand, position: 0 })
      } else if (this.shallow(operand) !== operand) changed.add(top.node)
    }
    for (const node of changed) for (const user of users.get(node) ?? []) changed.add(user)
    return { order, changed }
  }
}
