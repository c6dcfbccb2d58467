import type { Body } from '../../ir/body'
import { NodeState, type AttachmentList, type Metadata } from '../../ir/metadata'
import type { Module } from '../../ir/module'
import { LOCATION_FIELDS } from '../../ir/node-kinds'
import { uniquedNode } from '../../ir/uniquing'
import { isNode, Tag, tagged, type Value } from '../../ir/value'
import { ValueMapper } from '../../ir/value-mapper'

const INLINED_AT = LOCATION_FIELDS.indexOf('inlinedAt')

const SCOPE_LISTS = ['alias.scope', 'noalias']
/** Attachments whose distinct nodes identify one loop or one assignment. */
const IDENTITIES = ['llvm.loop', 'llvm.access.group', 'llvm.mem.parallel_loop_access', 'DIAssignID']

/** The metadata of one inlining: locations that say where they were inlined, and fresh identities. */
export class InlinedMetadata {
  /** Where the call is in the source; 0 in a caller without debug information, which is then given none. */
  readonly callLocation: Value
  private readonly module: Module
  private readonly metadata: Metadata
  private readonly mapper: ValueMapper
  /** The copies of alias scopes, of their domains, and of the locations of earlier inlinings. */
  private readonly copies = new Map<Value, Value>()

  constructor(caller: Body, call: Value) {
    const { metadata, dbg } = (this.module = caller.module)
    this.metadata = metadata
    const subprogram = metadata.attachment(caller.global.attachments, dbg)
    const noLine: Record<string, Value | undefined> = { line: tagged(Tag.Number, 0), scope: subprogram }
    this.callLocation =
      caller.location(call) ||
      (subprogram &&
        uniquedNode(
          metadata,
          'DILocation',
          LOCATION_FIELDS.map((name) => noLine[name] ?? 0),
        ))
    this.mapper = new ValueMapper(this.module, {
      copiesDistinct: (node) => metadata.kind(node) === 'Tuple' || metadata.kind(node) === 'DIAssignID',
      materialize: (node) => (metadata.kind(node) === 'DILocation' ? this.inlined(node) : 0),
    })
  }

  location(location: Value): Value {
    return this.callLocation && this.mapper.value(location)
  }

  attachments(list: AttachmentList): AttachmentList {
    if (list === 0) return 0
    const old = this.metadata.attachments(list)
    const mapped = old.flatMap(({ kind, node }) => {
      const name = this.module.atoms.text(kind)
      if (name === 'DIAssignID' && !this.callLocation) return []
      if (SCOPE_LISTS.includes(name)) return { kind, node: this.scopes(node) }
      return { kind, node: IDENTITIES.includes(name) ? this.mapper.value(node) : node }
    })
    return old.every(({ node }, index) => node === mapped[index]?.node) ? list : this.metadata.listOf(mapped)
  }

  /** A node that is an operand of a debug record. */
  recordOperand(node: Value): Value {
    return this.metadata.kind(node) === 'DIAssignID' ? this.mapper.value(node) : node
  }

  /** What holds between the accesses of one call says nothing of those of another, so each gets its own scopes. */
  scopes(list: Value): Value {
    const { metadata } = this
    const scopes = metadata.operands(list).map((scope) => {
      const domain = isNode(scope) && metadata.operands(scope).at(1)
      if (!domain || !isNode(domain)) return scope
      const copy = this.anonymousCopy(scope)
      metadata.setOperand(copy, 1, this.anonymousCopy(domain))
      return copy
    })
    return uniquedNode(metadata, 'Tuple', scopes)
  }

  /** A scope or a domain is identified by its first operand: a name, or the node itself. */
  private anonymousCopy(node: Value): Value {
    let copy = this.copies.get(node)
    if (!copy) {
      copy = this.metadata.create('Tuple', NodeState.Distinct, [0, ...this.metadata.operands(node).slice(1)])
      this.metadata.setOperand(copy, 0, copy)
      this.copies.set(node, copy)
    }
    return copy
  }

  /** Adds the call to the end of a location's chain of `inlinedAt`. The links are distinct, so no two inlinings mix. */
  private inlined(location: Value): Value {
    const { metadata, copies, callLocation } = this
    if (!callLocation) return location
    const chain: Value[] = []
    let link = metadata.operand(location, INLINED_AT)
    for (; isNode(link) && !copies.has(link); link = metadata.operand(link, INLINED_AT)) chain.push(link)
    if (!isNode(link)) link = 0
    if (!copies.has(link))
      copies.set(0, metadata.create('DILocation', NodeState.Distinct, metadata.operands(callLocation)))

    const relinked = (node: Value, state: NodeState, inlinedAt: Value): Value =>
      metadata.create('DILocation', state, metadata.operands(node).with(INLINED_AT, inlinedAt))
    let inlinedAt = copies.get(link) as Value
    for (const each of chain.reverse()) copies.set(each, (inlinedAt = relinked(each, NodeState.Distinct, inlinedAt)))
    // It holds a node of this inlining, so no equal one exists and the module's nodes need not be searched.
    return relinked(location, NodeState.Uniqued, inlinedAt)
  }
}
