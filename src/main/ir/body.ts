import type { Atom, Name } from './atoms'
import type { Signature } from './attributes'
import type { Global } from './global'
import { alignmentOf, predicateOf, type Atomicity, type Detail, type Instruction } from './instruction'
import type { AttachmentList } from './metadata'
import type { Module, UseListOrder } from './module'
import { Flag, hasElementType, hasTrait, Op, Trait, type Flags, type Predicate } from './opcodes'
import { Column, Rows, Slot, type Use } from './rows'
import type { Type } from './types'
import { isLocal, type Value } from './value'

/**
 * A function's code, for reading; the `Editor` changes it. Arguments are the locals 1 to `argumentCount`. Debug records
 * sit in blocks among the instructions. A method that gives an array gives a snapshot, so its caller may edit while it
 * loops; hot loops can follow `first` and `next`, or `firstUse` and `nextUse`, instead.
 */
export class Body {
  readonly rows = new Rows()
  /** Index 0 is "none". */
  details: (Detail | null)[] = [null]
  useListOrders: readonly UseListOrder[] = []
  /** The names in use, and the last suffix tried for each. The `Editor` keeps it from when it first needs it. */
  names: Map<Atom, number> | null = null

  constructor(
    readonly module: Module,
    readonly global: Global,
    readonly argumentCount: number,
  ) {}

  /** Every local is below this, so it is the length of a side array. */
  get idLimit(): number {
    return this.rows.rowCount
  }

  // What a value is.

  /** Of any value: `Op.None` unless it is a live local. */
  opcode(value: Value): Op {
    return isLocal(value) ? this.rows.get(value, Column.Head) & 0xff : Op.None
  }

  /** Of any value. */
  type(value: Value): Type {
    return isLocal(value) ? this.module.types.all[this.rows.get(value, Column.Type)] : this.module.typeOf(value)
  }

  /** Of any value. */
  is(value: Value, trait: Trait): boolean {
    return hasTrait(this.opcode(value), trait)
  }

  /** Whether any value sits in a block: an instruction or a debug record. */
  isInstruction(value: Value): boolean {
    return this.opcode(value) >= Op.Unreadable
  }

  /** Whether it is written as `#dbg_…`, which does not count as an instruction. */
  isWrittenAsRecord(inst: Value): boolean {
    return this.is(inst, Trait.DebugRecord) && !this.has(inst, Flag.Intrinsic)
  }

  /** A number here is the one in the input; the printer numbers afresh. */
  name(local: Value): Name {
    return this.rows.get(local, Column.Name)
  }

  flags(inst: Value): Flags {
    return this.rows.get(inst, Column.Flags)
  }

  has(inst: Value, flag: Flag): boolean {
    return (this.flags(inst) & flag) !== 0
  }

  predicate(inst: Value): Predicate {
    return predicateOf(this.rows.get(inst, Column.Head))
  }

  /** In bytes; 0 where none is written. */
  alignment(inst: Value): number {
    return alignmentOf(this.rows.get(inst, Column.Head))
  }

  /** What an `alloca` holds, or a GEP's source type. */
  elementType(inst: Value): Type {
    return this.module.types.all[this.rows.get(inst, Column.Detail)]
  }

  signature(call: Value): Signature {
    return this.detail(call) as Signature
  }

  callee(call: Value): Value {
    return this.operand(call, this.operandCount(call) - 1)
  }

  /** Of `extractvalue` or `insertvalue`. */
  indices(inst: Value): readonly number[] {
    return this.detail(inst) as readonly number[]
  }

  /** Of a memory operation; null for a plain load or store. */
  atomicity(inst: Value): Atomicity | null {
    return this.detail(inst) as Atomicity | null
  }

  /** The text of an `Op.Unreadable`, from its first token. */
  unreadableText(inst: Value): Atom {
    return this.rows.get(inst, Column.Detail)
  }

  /** Its `!dbg`, or 0. */
  location(inst: Value): Value {
    return this.rows.get(inst, Column.Location)
  }

  attachments(inst: Value): AttachmentList {
    return this.rows.get(inst, Column.Attachments)
  }

  /** Where it is in the input, or 0 if a pass made it. */
  offset(local: Value): number {
    return this.rows.get(local, Column.Offset)
  }

  /** What `Editor.insert` needs to make a copy. */
  describe(inst: Value): Required<Instruction> {
    const opcode = this.opcode(inst)
    return {
      opcode,
      type: this.type(inst),
      operands: this.operands(inst),
      flags: this.flags(inst),
      predicate: this.predicate(inst),
      alignment: this.alignment(inst),
      elementType: hasElementType(opcode) ? this.elementType(inst) : null,
      detail: hasElementType(opcode) ? null : this.detail(inst),
      location: this.location(inst),
      attachments: this.attachments(inst),
    }
  }

  /** By a search of the whole body; 0 if there is none. */
  findLocal(name: Name): Value {
    for (let local = 1; local < this.idLimit; local++) {
      if (this.name(local) === name && this.opcode(local) !== Op.None) return local
    }
    return 0
  }

  // Operands and uses.

  operandCount(user: Value): number {
    return this.rows.get(user, Column.OperandCount)
  }

  operand(user: Value, position: number): Value {
    return this.rows.slot(this.rows.get(user, Column.Operands) + position, Slot.Value)
  }

  operands(user: Value): Value[] {
    const operands: Value[] = []
    for (let position = 0, count = this.operandCount(user); position < count; position++) {
      operands.push(this.operand(user, position))
    }
    return operands
  }

  /** The newest real use of a local, or 0. A mention in a debug record is not a real use. */
  firstUse(local: Value): Use {
    return this.rows.get(local, Column.FirstUse)
  }

  nextUse(use: Use): Use {
    return this.rows.slot(use, Slot.Next)
  }

  user(use: Use): Value {
    return this.rows.slot(use, Slot.User)
  }

  /** Which operand of its user the use is. */
  position(use: Use): number {
    return use - this.rows.get(this.user(use), Column.Operands)
  }

  hasUses(local: Value): boolean {
    return this.firstUse(local) !== 0
  }

  hasOneUse(local: Value): boolean {
    return this.hasUses(local) && this.nextUse(this.firstUse(local)) === 0
  }

  uses(local: Value): Use[] {
    return this.usesFrom(this.firstUse(local))
  }

  /** A user appears once for each of its uses. */
  users(local: Value): Value[] {
    return this.uses(local).map((use) => this.user(use))
  }

  /** Each user here is a `ValueAsMetadata` or an `ArgList`; `holder` gives its instruction. */
  debugUses(local: Value): Use[] {
    return this.usesFrom(this.rows.get(local, Column.FirstDebugUse))
  }

  isMetadataWrapper(value: Value): boolean {
    const opcode = this.opcode(value)
    return opcode === Op.ValueAsMetadata || opcode === Op.ArgList
  }

  /** The instruction in whose text a user's operands appear: the user itself, unless it wraps them as metadata. */
  holder(user: Value): Value {
    return this.isMetadataWrapper(user) ? this.user(this.firstUse(user)) : user
  }

  // Where things sit.

  get entry(): Value {
    return this.first(0)
  }

  block(inst: Value): Value {
    return this.rows.get(inst, Column.Parent)
  }

  first(block: Value): Value {
    return this.rows.get(block, Column.First)
  }

  /** The terminator, in a block that is well formed. */
  last(block: Value): Value {
    return this.rows.get(block, Column.Last)
  }

  /** The next instruction in the block, or the next block in the function; 0 at the end. */
  next(local: Value): Value {
    return this.rows.get(local, Column.Next)
  }

  previous(local: Value): Value {
    return this.rows.get(local, Column.Previous)
  }

  firstAfterPhis(block: Value): Value {
    let inst = this.first(block)
    while (this.opcode(inst) === Op.Phi) inst = this.next(inst)
    return inst
  }

  phis(block: Value): Value[] {
    const phis: Value[] = []
    for (let inst = this.first(block); this.opcode(inst) === Op.Phi; inst = this.next(inst)) phis.push(inst)
    return phis
  }

  arguments(): Value[] {
    return Array.from({ length: this.argumentCount }, (_, index) => index + 1)
  }

  blocks(): Value[] {
    return this.collect(0, [])
  }

  /** Of one block, or of the whole function in order. Debug records are included. */
  instructions(block?: Value): Value[] {
    if (block) return this.collect(block, [])
    const instructions: Value[] = []
    for (let each = this.entry; each; each = this.next(each)) this.collect(each, instructions)
    return instructions
  }

  /** The number of instructions, not counting `#dbg_…` records. */
  size(): number {
    let size = 0
    for (let local = 1; local < this.idLimit; local++) {
      if (this.isInstruction(local) && !this.isWrittenAsRecord(local)) size++
    }
    return size
  }

  /** One for each edge, so a block can repeat. */
  successors(block: Value): Value[] {
    const terminator = this.last(block)
    if (this.opcode(terminator) === Op.Br) {
      const isJump = this.operandCount(terminator) === 1
      const first = this.operand(terminator, isJump ? 0 : 1)
      const last = isJump ? first : this.operand(terminator, 2)
      if (this.opcode(first) === Op.Block && this.opcode(last) === Op.Block) return isJump ? [first] : [first, last]
    }
    const successors: Value[] = []
    if (!this.is(terminator, Trait.Terminator)) return successors
    for (let position = 0, count = this.operandCount(terminator); position < count; position++) {
      const operand = this.operand(terminator, position)
      if (this.opcode(operand) === Op.Block) successors.push(operand)
    }
    return successors
  }

  /** One for each edge, so a block can repeat. */
  predecessors(block: Value): Value[] {
    const predecessors: Value[] = []
    for (let use = this.firstUse(block); use; use = this.nextUse(use)) {
      if (this.is(this.user(use), Trait.Terminator)) predecessors.push(this.block(this.user(use)))
    }
    return predecessors
  }

  /** Where the one edge to a block comes from; 0 if there are more, or none. */
  onlyPredecessor(block: Value): Value {
    let only = 0
    for (let use = this.firstUse(block); use; use = this.nextUse(use)) {
      if (!this.is(this.user(use), Trait.Terminator)) continue
      if (only) return 0
      only = this.block(this.user(use))
    }
    return only
  }

  /** Whether a `blockaddress` names the block, which must then stay, under its name. */
  isAddressTaken(block: Value): boolean {
    return this.global.addressTaken.includes(this.name(block))
  }

  private detail(inst: Value): Detail | null {
    return this.details[this.rows.get(inst, Column.Detail)]
  }

  private usesFrom(first: Use): Use[] {
    const uses: Use[] = []
    for (let use = first; use; use = this.nextUse(use)) uses.push(use)
    return uses
  }

  private collect(parent: Value, into: Value[]): Value[] {
    for (let local = this.first(parent); local; local = this.next(local)) into.push(local)
    return into
  }
}
