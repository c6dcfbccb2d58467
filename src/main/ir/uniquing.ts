import { NodeState, type Metadata } from './metadata'
import type { NodeKind } from './node-kinds'
import { NULL_METADATA, Tag, tagged, type Value } from './value'

/** A field that is `null` is the same as one that is left out. */
const normal = (operand: Value): Value => (operand === NULL_METADATA ? 0 : operand)
const mix = (hash: number, operand: Value): number => Math.imul(hash ^ (hash >>> 15) ^ normal(operand), 0x9e3779b1)

/**
 * Finds the uniqued nodes of one kind by their operands. It is filled when first asked, and catches up with new nodes by
 * itself. An entry is compared with the node as it is now, so one that has gone stale does no harm.
 */
class KindIndex {
  /** Open addressing; each slot is a hash and a node. */
  private slots = new Int32Array(64)
  private count = 0
  /** The nodes below this index have been seen. */
  private seen = 0

  constructor(
    private readonly metadata: Metadata,
    private readonly kind: NodeKind,
  ) {}

  find(operands: readonly Value[], except: Value): Value {
    for (const { metadata } = this; this.seen < metadata.size; this.seen++) {
      const node = tagged(Tag.Node, this.seen)
      if (metadata.state(node) === NodeState.Uniqued && metadata.kind(node) === this.kind) this.add(node)
    }
    const hash = operands.reduce(mix, 1)
    const { slots } = this
    for (let slot = this.firstSlot(hash); slots[slot + 1]; slot = (slot + 2) & (slots.length - 1)) {
      const node = slots[slot + 1]
      if (slots[slot] === hash && node !== except && this.has(node, operands)) return node
    }
    return 0
  }

  /** A node equal to one that is already here is left out, so that many equal nodes make no long chain. */
  add(node: Value): void {
    const { metadata, slots } = this
    let hash = 1
    for (let position = 0, count = metadata.operandCount(node); position < count; position++) {
      hash = mix(hash, metadata.operand(node, position))
    }
    let slot = this.firstSlot(hash)
    for (; slots[slot + 1]; slot = (slot + 2) & (slots.length - 1)) {
      if (slots[slot] === hash && this.has(slots[slot + 1], metadata.operands(node))) return
    }
    slots[slot] = hash
    slots[slot + 1] = node
    if (++this.count * 4 > slots.length) this.grow()
  }

  private has(node: Value, operands: readonly Value[]): boolean {
    const { metadata } = this
    return (
      metadata.state(node) === NodeState.Uniqued &&
      metadata.operandCount(node) === operands.length &&
      operands.every((operand, position) => normal(operand) === normal(metadata.operand(node, position)))
    )
  }

  private firstSlot(hash: number): number {
    return (hash >>> (Math.clz32(this.slots.length) + 2)) << 1
  }

  private grow(): void {
    const old = this.slots
    const slots = (this.slots = new Int32Array(old.length * 4))
    for (let from = 0; from < old.length; from += 2) {
      if (!old[from + 1]) continue
      let slot = this.firstSlot(old[from])
      while (slots[slot + 1]) slot = (slot + 2) & (slots.length - 1)
      slots[slot] = old[from]
      slots[slot + 1] = old[from + 1]
    }
  }
}

const indexes = new WeakMap<Metadata, Map<NodeKind, KindIndex>>()

function indexFor(metadata: Metadata, kind: NodeKind): KindIndex {
  let byKind = indexes.get(metadata)
  if (!byKind) indexes.set(metadata, (byKind = new Map<NodeKind, KindIndex>()))
  let index = byKind.get(kind)
  if (!index) byKind.set(kind, (index = new KindIndex(metadata, kind)))
  return index
}

/** The one uniqued node with this kind and these operands, made if there is none. */
export function uniquedNode(metadata: Metadata, kind: NodeKind, operands: readonly Value[]): Value {
  return indexFor(metadata, kind).find(operands, 0) || metadata.create(kind, NodeState.Uniqued, operands)
}

/** Uniques a node whose operands have changed. Gives another node that it now equals, or 0. */
export function uniqueAgain(metadata: Metadata, node: Value): Value {
  const index = indexFor(metadata, metadata.kind(node) as NodeKind)
  const twin = index.find(metadata.operands(node), node)
  if (!twin) index.add(node)
  return twin
}

/** For when nodes have changed without being uniqued again, as when a step is taken back. */
export function forgetUniquing(metadata: Metadata): void {
  indexes.delete(metadata)
}
