import { Op } from './opcodes'
import { withRoom } from './tables'
import { isLocal, type Value } from './value'

/** An operand slot: one use of a value by a user. Zero is none. */
export type Use = number

/** Most edits add little, and every edited function keeps its spare room. */
const GROWTH = 1.25

export const enum Column {
  /** The opcode, the predicate and the alignment, a byte each. */
  Head,
  Type,
  Name,
  Flags,
  /** By opcode: the id of an element type, an atom of unreadable text, or an index into `details`. */
  Detail,
  Location,
  Attachments,
  Offset,
  Parent,
  Previous,
  Next,
  Operands,
  OperandCount,
  Capacity,
  FirstUse,
  FirstDebugUse,
  Size,
  /** A block keeps the ends of its list of instructions here, and row 0 those of the list of blocks. */
  First = Flags,
  Last = Detail,
}

export const enum Slot {
  Value,
  User,
  Next,
  Previous,
  Size,
}

/**
 * The storage behind a `Body`: a row for each local and a slot for each operand, in two typed arrays. A row is never
 * reused, so an id lasts. Only the parser and the `Editor` write here.
 */
export class Rows {
  cells: Int32Array = new Int32Array(Column.Size)
  slots: Int32Array = new Int32Array(Slot.Size)
  /** Row 0 and slot 0 are never handed out. */
  rowCount = 1
  slotCount = 1

  get(local: Value, column: Column): number {
    return this.cells[local * Column.Size + column]
  }

  set(local: Value, column: Column, value: number): void {
    this.cells[local * Column.Size + column] = value
  }

  slot(use: Use, part: Slot): number {
    return this.slots[use * Slot.Size + part]
  }

  add(head: number, type: number, name: number, offset: number): Value {
    const row = this.rowCount * Column.Size
    if (row + Column.Size > this.cells.length) this.cells = withRoom(this.cells, row + Column.Size, GROWTH)
    const { cells } = this
    cells[row + Column.Head] = head
    cells[row + Column.Type] = type
    cells[row + Column.Name] = name
    cells[row + Column.Offset] = offset
    // The row may reach into a fresh page: see `zeros`.
    cells[row + Column.Size - 1] = 0
    return this.rowCount++
  }

  /** Puts an instruction in a block, or a block in the function (`parent` 0), before `next` or else at the end. */
  link(local: Value, parent: Value, next: Value): void {
    const { cells } = this
    const row = local * Column.Size
    const backward = next ? next * Column.Size + Column.Previous : parent * Column.Size + Column.Last
    const previous = cells[backward]
    cells[row + Column.Parent] = parent
    cells[row + Column.Previous] = previous
    cells[row + Column.Next] = next
    cells[backward] = local
    cells[previous ? previous * Column.Size + Column.Next : parent * Column.Size + Column.First] = local
  }

  unlink(local: Value): void {
    const parent = this.get(local, Column.Parent)
    const previous = this.get(local, Column.Previous)
    const next = this.get(local, Column.Next)
    this.set(previous || parent, previous ? Column.Next : Column.First, next)
    this.set(next || parent, next ? Column.Previous : Column.Last, previous)
    this.set(local, Column.Parent, 0)
  }

  /** Gives a user the operands `source[start]` up to `source[end]`, after those it has. */
  appendOperands(user: Value, source: ArrayLike<Value>, start: number, end: number): void {
    const { cells } = this
    const row = user * Column.Size
    const count = cells[row + Column.OperandCount]
    const from = cells[row + Column.Operands]
    let use = from + count
    cells[row + Column.OperandCount] = count + end - start
    if (count + end - start > cells[row + Column.Capacity]) {
      // It moves to the end of the slots, with room to double.
      use = cells[row + Column.Operands] = this.slotCount
      this.slotCount += cells[row + Column.Capacity] = count * 2 + end - start
      if (this.slotCount * Slot.Size > this.slots.length)
        this.slots = withRoom(this.slots, this.slotCount * Slot.Size, GROWTH)
      for (let old = from; old < from + count; old++) this.bind(use++, user, this.unbind(old))
    }
    for (let position = start; position < end; position++) this.bind(use++, user, source[position])
  }

  /** Keeps only a user's first `count` operands. */
  truncateOperands(user: Value, count: number): void {
    const first = this.get(user, Column.Operands)
    for (let use = first + this.get(user, Column.OperandCount) - 1; use >= first + count; use--) this.unbind(use)
    this.set(user, Column.OperandCount, count)
  }

  setUse(use: Use, value: Value): void {
    this.unbind(use)
    this.bind(use, this.slot(use, Slot.User), value)
  }

  /** Takes a copy of another's contents, into the room that it has where that is enough. */
  copyFrom(other: Rows): void {
    const cellCount = other.rowCount * Column.Size
    const slotCount = other.slotCount * Slot.Size
    this.cells = withRoom(this.cells, cellCount)
    this.slots = withRoom(this.slots, slotCount)
    this.cells.set(other.cells.subarray(0, cellCount))
    this.slots.set(other.slots.subarray(0, slotCount))
    // A new row must start as zeros.
    this.cells.fill(0, cellCount, this.rowCount * Column.Size)
    this.rowCount = other.rowCount
    this.slotCount = other.slotCount
  }

  /** Copies itself out of the parser's slab. Bodies that grow leave it anyway, and the last one would keep it alive. */
  leaveSlab(): void {
    if (this.cells.byteLength < this.cells.buffer.byteLength) this.cells = this.cells.slice()
    if (this.slots.byteLength < this.slots.buffer.byteLength) this.slots = this.slots.slice()
  }

  /** Gives its contents away without a copy, and starts again in the room that is left, or in `slab` fresh numbers. */
  moveTo(other: Rows, slab: number): void {
    const cellCount = this.rowCount * Column.Size
    const slotCount = this.slotCount * Slot.Size
    const rest = (array: Int32Array, used: number): Int32Array =>
      array.length - used > (slab >> 4) + Column.Size ? array.subarray(used) : new Int32Array(slab + Column.Size)
    other.cells = this.cells.subarray(0, cellCount)
    other.slots = this.slots.subarray(0, slotCount)
    other.rowCount = this.rowCount
    other.slotCount = this.slotCount
    this.cells = rest(this.cells, cellCount)
    this.slots = rest(this.slots, slotCount)
    this.rowCount = this.slotCount = 1
  }

  /** The cell that starts the list in which `user` keeps its uses of `value`. */
  private listHead(value: Value, user: Value): number {
    const head = this.get(user, Column.Head)
    const isDebugUse = head === Op.ValueAsMetadata || head === Op.ArgList
    return value * Column.Size + (isDebugUse ? Column.FirstDebugUse : Column.FirstUse)
  }

  private bind(use: Use, user: Value, value: Value): void {
    const { cells, slots } = this
    const slot = use * Slot.Size
    slots[slot + Slot.Value] = value
    slots[slot + Slot.User] = user
    if (!isLocal(value)) return
    const head = this.listHead(value, user)
    const next = cells[head]
    slots[slot + Slot.Next] = next
    slots[slot + Slot.Previous] = 0
    if (next) slots[next * Slot.Size + Slot.Previous] = use
    cells[head] = use
  }

  /** Gives the value that was used. */
  private unbind(use: Use): Value {
    const { slots } = this
    const value = this.slot(use, Slot.Value)
    slots[use * Slot.Size + Slot.Value] = 0
    if (!isLocal(value)) return value
    const next = this.slot(use, Slot.Next)
    const previous = this.slot(use, Slot.Previous)
    if (next) slots[next * Slot.Size + Slot.Previous] = previous
    if (previous) slots[previous * Slot.Size + Slot.Next] = next
    else this.cells[this.listHead(value, this.slot(use, Slot.User))] = next
    return value
  }
}
