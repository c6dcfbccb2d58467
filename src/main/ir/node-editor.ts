import { appendTo } from '../../shared/group-by'
import { INLINE, NodeState, type Metadata } from './metadata'
import type { ModuleEditor } from './module-editor'
import { NODE_KIND_NAMES, type NodeKind } from './node-kinds'
import { forgetUniquing, uniqueAgain } from './uniquing'
import { isConstant, isLocal, isNode, NULL_METADATA, Tag, tagged, type Value } from './value'

/** The rules that a `NodeEditor` names, for a pass to list among its own. */
export const NODE_RULES = {
  'merge-nodes': 'Two uniqued metadata nodes with the same operands become one',
  'drop-operand': 'A metadata node loses an operand that it may no longer name, and becomes distinct',
}

/** A node that stands in for one that does not exist yet, until `NodeEditor.replace` deletes it. */
export function temporaryNode(metadata: Metadata): Value {
  const node = metadata.allocate(INLINE, 0)
  metadata.define(node, NODE_KIND_NAMES.indexOf('Tuple'), NodeState.Temporary, [], 0, 0)
  return node
}

/**
 * Changes nodes and keeps them uniqued. A node that comes to equal another merges into it, and its users follow, which
 * can make those merge in turn. Users that are not nodes are the caller's to move, by `survivor`.
 */
export class NodeEditor {
  private readonly survivors = new Map<Value, Value>()
  private readonly changed = new Set<Value>()
  /** Nodes to unique again. */
  private readonly unsettled = new Set<Value>()
  /** Made when the first node is replaced. */
  private users: Map<Value, Value[]> | null = null

  /** Only the nodes from index `first` on are looked at. Nodes that a step has just made need no `edit` to undo them. */
  constructor(
    private readonly metadata: Metadata,
    private readonly edit: ModuleEditor | null,
    private readonly first = 0,
  ) {}

  /** Each node that was deleted. */
  replaced(): Value[] {
    return [...this.survivors.keys()]
  }

  /** What stands for a value now: itself, unless it is a node that was replaced. */
  survivor(value: Value): Value {
    let last = value
    for (let next; (next = this.survivors.get(last));) last = next
    if (last !== value) this.survivors.set(value, last)
    return last
  }

  /** Moves every use of a node to another, and deletes it. */
  replace(node: Value, replacement: Value): void {
    this.forward(this.survivor(node), this.survivor(replacement))
    this.settle()
  }

  /** Replaces the constants in every node. Where `map` gives nothing or a local, the reference is dropped. */
  replaceConstants(map: (constant: Value) => Value): void {
    const { metadata } = this
    const nodes = liveNodes(this.metadata, this.first)
    let changed = false
    for (const node of nodes) {
      for (let position = 0, count = metadata.operandCount(node); position < count; position++) {
        const operand = metadata.operand(node, position)
        const mapped = isConstant(operand) ? map(operand) : operand
        if (mapped === operand) continue
        changed = true
        if (mapped && !isLocal(mapped)) this.setOperand(node, position, mapped)
        else this.drop(node, position)
      }
    }
    if (!changed) return
    // The input may spell one node twice, which would hide that the users of the two have become equal.
    for (const node of nodes) if (metadata.kind(node) !== 'DIExpression') this.unsettled.add(node)
    this.settle()
  }

  private drop(node: Value, position: number): void {
    this.edit?.rewrite({
      rule: 'drop-operand',
      subject: node,
      reason: 'a node of the module cannot refer to a value inside a function',
      bindings: { operand: this.metadata.operand(node, position) },
    })
    this.setOperand(node, position, NULL_METADATA)
    if (this.metadata.state(node) === NodeState.Uniqued) this.setState(node, NodeState.Distinct)
  }

  private settle(): void {
    const { metadata } = this
    for (const node of this.unsettled) {
      if (metadata.state(node) === NodeState.Deleted) continue
      const operands = metadata.operands(node).map((operand, position) => {
        const survivor = this.survivor(operand)
        if (survivor !== operand) this.setOperand(node, position, survivor)
        return survivor
      })
      this.unsettled.delete(node)
      // A node that names itself is equal to no other.
      if (metadata.state(node) === NodeState.Uniqued && operands.includes(node)) this.setState(node, NodeState.Distinct)
      if (metadata.state(node) === NodeState.Uniqued) this.mergeWithTwin(node)
      else if (metadata.isDistinct(node) && metadata.number(node) === INLINE) this.giveNumber(node)
    }
    this.unsettled.clear()
  }

  private mergeWithTwin(node: Value): void {
    const { metadata } = this
    const twin = uniqueAgain(metadata, node)
    if (!twin) return
    // A numbered node survives, since named metadata can list no other; and then one that still says what it said.
    const claim = (each: Value): number => (metadata.number(each) === INLINE ? 0 : 2) + (this.changed.has(each) ? 0 : 1)
    const [gone, survivor] = claim(node) > claim(twin) ? [twin, node] : [node, twin]
    const reason = 'it has the same kind and operands as another uniqued node'
    this.edit?.rewrite({ rule: 'merge-nodes', subject: gone, reason, bindings: { survivor } })
    this.forward(gone, survivor)
    if (survivor === node) this.unsettled.add(node)
  }

  /** A node that is written where it is used has no way to say `distinct`. */
  private giveNumber(node: Value): void {
    const { metadata } = this
    const numbered = metadata.create(metadata.kind(node) as NodeKind, NodeState.Distinct, metadata.operands(node))
    this.edit?.changed(() => metadata.setState(numbered, NodeState.Deleted))
    for (const operand of metadata.operands(node)) this.addUser(operand, numbered)
    this.forward(node, numbered)
  }

  private forward(node: Value, survivor: Value): void {
    if (node === survivor) return
    if (!this.users) {
      this.users = new Map()
      for (const user of liveNodes(this.metadata, this.first)) {
        for (const operand of this.metadata.operands(user)) this.addUser(operand, user)
      }
    }
    this.survivors.set(node, survivor)
    this.setState(node, NodeState.Deleted)
    for (const user of this.users.get(node) ?? []) this.unsettled.add(user)
  }

  private addUser(operand: Value, user: Value): void {
    if (this.users && isNode(operand)) appendTo(this.users, operand, user)
  }

  private setOperand(node: Value, position: number, operand: Value): void {
    const old = this.metadata.operand(node, position)
    this.metadata.setOperand(node, position, operand)
    this.onUndo(() => this.metadata.setOperand(node, position, old))
    this.addUser(operand, node)
    this.changed.add(node)
    this.unsettled.add(node)
  }

  private setState(node: Value, state: NodeState): void {
    const old = this.metadata.state(node)
    this.metadata.setState(node, state)
    this.onUndo(() => this.metadata.setState(node, old))
  }

  private onUndo(undo: () => void): void {
    this.edit?.changed(() => {
      undo()
      forgetUniquing(this.metadata)
    })
  }
}

/** The nodes from index `first` on that are not deleted. This decodes them. */
export function liveNodes(metadata: Metadata, first = 0): Value[] {
  const nodes: Value[] = []
  for (let index = first; index < metadata.size; index++) {
    const node = tagged(Tag.Node, index)
    if (metadata.state(node) !== NodeState.Deleted) nodes.push(node)
  }
  return nodes
}
