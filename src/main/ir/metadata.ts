import type { Atom, Atoms } from './atoms'
import { NODE_KIND_NAMES, NODE_KINDS, type FieldInfo, type NodeKind } from './node-kinds'
import { IdMap, withRoom } from './tables'
import { indexOf, isNode, Tag, tagged, tagOf, type Value } from './value'

/** An immutable list of attachments, which copies of an instruction share. Zero is the empty list. */
export type AttachmentList = number

export interface Attachment {
  kind: Atom
  node: Value
}

const enum Column {
  Kind,
  State,
  Number,
  Operands,
  OperandCount,
  Offset,
  Size,
}

export const enum NodeState {
  Uniqued,
  Distinct,
  /** Stands in for a node that does not exist yet. */
  Temporary,
  Deleted,
  /** Indexed, and not read yet. */
  Undecoded,
}

/** The number of a node that is written where it is used, as a `DIExpression` is. */
export const INLINE = -1

const MISSING = NODE_KIND_NAMES.indexOf('Missing')

/**
 * The module's metadata nodes, as written: this table stores, and does not unique. An operand is a node, a string, a
 * constant, a number, a literal or `NULL_METADATA`. A specialised node has an operand for each field of its kind, which
 * is 0 where the field is left out.
 */
export class Metadata {
  /** Nodes are `tagged(Tag.Node, index)` for each index below this. */
  size = 0
  /** One more than the highest `!N`. */
  nextNumber = 0
  /** Named metadata, in order. */
  readonly named = new Map<Atom, { nodes: Value[] }>()
  /** Reads the node whose definition starts at `offset`; the parser sets it. */
  decode: (node: Value, offset: number) => void = () => {}

  private rows: Int32Array = new Int32Array(16 * Column.Size)
  private slots: Int32Array = new Int32Array(64)
  private slotCount = 0
  private readonly byNumber = new IdMap()
  /** Kind, node, and the list before it. */
  private cells: Int32Array = new Int32Array(48)
  private cellCount = 1

  constructor(private readonly atoms: Atoms) {}

  /** Null if the value is no node. */
  kind(value: Value): NodeKind | null {
    return isNode(value) ? NODE_KIND_NAMES[this.read(value, Column.Kind)] : null
  }

  fields(node: Value): readonly FieldInfo[] {
    return NODE_KINDS[this.read(node, Column.Kind)].fields
  }

  state(node: Value): NodeState {
    return this.read(node, Column.State)
  }

  isDistinct(node: Value): boolean {
    return this.state(node) === NodeState.Distinct
  }

  /** Whether the text defines it. This does not decode it. */
  isDefined(node: Value): boolean {
    const row = indexOf(node) * Column.Size
    return this.rows[row + Column.Kind] !== MISSING || this.rows[row + Column.State] === NodeState.Undecoded
  }

  /** The N of `!N`, or `INLINE`. */
  number(node: Value): number {
    return this.rows[indexOf(node) * Column.Size + Column.Number]
  }

  /** Where it is defined or, while it is missing, first used. */
  offset(node: Value): number {
    return this.rows[indexOf(node) * Column.Size + Column.Offset]
  }

  operandCount(node: Value): number {
    return this.read(node, Column.OperandCount)
  }

  operand(node: Value, position: number): Value {
    const first = this.read(node, Column.Operands)
    return this.slots[first + position]
  }

  operands(node: Value): Value[] {
    const operands: Value[] = []
    for (let position = 0, count = this.operandCount(node); position < count; position++) {
      operands.push(this.operand(node, position))
    }
    return operands
  }

  /** The position of a field among the operands, or −1 if the value is no node or its kind has no such field. */
  fieldPosition(node: Value, name: string): number {
    return isNode(node) ? this.fields(node).findIndex((field) => field.name === name) : -1
  }

  /** 0 where there is no such field, or it is left out. */
  field(node: Value, name: string): Value {
    const position = this.fieldPosition(node, name)
    return position < 0 ? 0 : this.operand(node, position)
  }

  /** What a string, literal or number operand says; null for any other. */
  text(operand: Value): string | null {
    const tag = tagOf(operand)
    if (tag === Tag.Number) return String(indexOf(operand))
    return tag === Tag.String || tag === Tag.Literal ? this.atoms.text(indexOf(operand)) : null
  }

  /** The node `!number`, or 0. */
  find(number: number): Value {
    return this.byNumber.get(number)
  }

  /** The node `!number`. One not seen before is `Missing` until it is defined. */
  numbered(number: number, offset: number): Value {
    return this.byNumber.get(number) || this.allocate(number, offset)
  }

  /** A node that is `Missing` until it is defined. */
  allocate(number: number, offset: number): Value {
    const row = this.size * Column.Size
    const rows = (this.rows = withRoom(this.rows, row + Column.Size))
    rows[row + Column.Kind] = MISSING
    rows[row + Column.Number] = number
    rows[row + Column.Offset] = offset
    const node = tagged(Tag.Node, this.size++)
    if (number !== INLINE) this.byNumber.set(number, node)
    if (number >= this.nextNumber) this.nextNumber = number + 1
    return node
  }

  /** Notes where a node is defined, for `decode` to read it from there. */
  defer(node: Value, offset: number): void {
    this.setState(node, NodeState.Undecoded)
    this.rows[indexOf(node) * Column.Size + Column.Offset] = offset
  }

  /** `kind` indexes `NODE_KINDS`. The operands are `source[start]` up to `source[end]`. */
  define(node: Value, kind: number, state: NodeState, source: ArrayLike<Value>, start: number, end: number): void {
    const { rows } = this
    const row = indexOf(node) * Column.Size
    let slot = this.slotCount
    rows[row + Column.Kind] = kind
    rows[row + Column.State] = state
    rows[row + Column.Operands] = slot
    rows[row + Column.OperandCount] = end - start
    const slots = (this.slots = withRoom(this.slots, slot + end - start))
    for (let position = start; position < end; position++) slots[slot++] = source[position]
    this.slotCount = slot
  }

  /** A new node with the next free number. */
  create(kind: NodeKind, state: NodeState, operands: readonly Value[]): Value {
    const node = this.allocate(kind === 'DIExpression' ? INLINE : this.nextNumber, 0)
    this.define(node, NODE_KIND_NAMES.indexOf(kind), state, operands, 0, operands.length)
    return node
  }

  setOperand(node: Value, position: number, operand: Value): void {
    const first = this.read(node, Column.Operands)
    this.slots[first + position] = operand
  }

  setState(node: Value, state: NodeState): void {
    this.rows[indexOf(node) * Column.Size + Column.State] = state
  }

  /** `list` with one more attachment at its end. */
  attach(list: AttachmentList, kind: Atom, node: Value): AttachmentList {
    const cell = this.cellCount * 3
    const cells = (this.cells = withRoom(this.cells, cell + 3))
    cells[cell] = kind
    cells[cell + 1] = node
    cells[cell + 2] = list
    return this.cellCount++
  }

  listOf(attachments: readonly Attachment[]): AttachmentList {
    return attachments.reduce((list, { kind, node }) => this.attach(list, kind, node), 0)
  }

  /** In the order written. */
  attachments(list: AttachmentList): Attachment[] {
    const { cells } = this
    // Most lists hold one, and a literal takes a fraction of the room of an array that grows.
    if (list !== 0 && cells[list * 3 + 2] === 0) return [{ kind: cells[list * 3], node: cells[list * 3 + 1] }]
    const attachments: Attachment[] = []
    for (let cell = list * 3; cell !== 0; cell = this.cells[cell + 2] * 3) {
      attachments.push({ kind: this.cells[cell], node: this.cells[cell + 1] })
    }
    return attachments.reverse()
  }

  /** The last attachment of that kind, or 0. */
  attachment(list: AttachmentList, kind: Atom): Value {
    for (let cell = list * 3; cell !== 0; cell = this.cells[cell + 2] * 3) {
      if (this.cells[cell] === kind) return this.cells[cell + 1]
    }
    return 0
  }

  private read(node: Value, column: Column): number {
    const row = indexOf(node) * Column.Size
    if (this.rows[row + Column.State] === NodeState.Undecoded) this.decode(node, this.rows[row + Column.Offset])
    return this.rows[row + column]
  }
}
