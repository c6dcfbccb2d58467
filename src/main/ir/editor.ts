import type { Atom } from './atoms'
import type { Body } from './body'
import { alignmentBits, predicateBits, type Instruction } from './instruction'
import type { Journal, RewriteNote, RewriteOutcome } from './journal'
import type { Module } from './module'
import { Op, Trait } from './opcodes'
import { Column, Rows, type Use } from './rows'
import type { Type } from './types'
import { isLocal, type Value } from './value'

/** An instruction, to go before it; or a block, to go at its end. */
export type Place = Value

/** The room that the last editor kept its original in. Using it again saves an allocation in every step. */
let spare: Rows | null = null

/** The only way to change a body. It keeps the use lists right and tells the journal, so a pass need do neither. */
export class Editor {
  readonly module: Module
  /** Whether a block was added or removed, or a terminator edited. */
  changedFlow = false
  private readonly rows: Rows
  /** The body as it was before the first edit. */
  private original: { rows: Rows; useListOrders: Body['useListOrders'] } | null = null
  private location: Value = 0
  /** For the first few new names, a search of the body costs less than a table of its names. */
  private searchesLeft = 12

  constructor(
    readonly body: Body,
    private readonly journal: Journal | null = null,
  ) {
    this.module = body.module
    this.rows = body.rows
  }

  get changed(): boolean {
    return this.original !== null
  }

  /** Whether anyone is listening, for a note that is costly to make. */
  get isRecorded(): boolean {
    return this.journal !== null
  }

  /** Starts a rewrite. The instructions that it inserts take their debug location from its subject. */
  rewrite(note: RewriteNote): void {
    this.location = this.body.isInstruction(note.subject) ? this.body.location(note.subject) : 0
    this.journal?.begin(this.body, note)
  }

  explain(outcome: RewriteOutcome): void {
    this.journal?.explain(outcome)
  }

  /** Puts the body back as it was. The editor is spent. */
  undoAll(): void {
    if (!this.original) return
    this.rows.copyFrom(this.original.rows)
    this.body.useListOrders = this.original.useListOrders
    this.body.names = null
    this.keepAll()
  }

  /** Gives up the means to undo. The editor is spent. */
  keepAll(): void {
    spare = this.original?.rows ?? spare
    this.original = null
  }

  insert(place: Place, instruction: Instruction, name = ''): Value {
    this.willChange(0)
    const inst = this.rows.add(instruction.opcode, 0, this.freshName(name), 0)
    this.write(inst, { ...instruction, location: instruction.location ?? this.location })
    this.put(inst, place)
    return inst
  }

  /** A `ValueAsMetadata` or `ArgList` to be the operand of one instruction. It is erased with that instruction. */
  wrapAsMetadata(opcode: Op.ValueAsMetadata | Op.ArgList, values: readonly Value[]): Value {
    this.willChange(0)
    const wrapper = this.rows.add(opcode, this.module.types.metadata.id, 0, 0)
    this.rows.appendOperands(wrapper, values, 0, values.length)
    return wrapper
  }

  /** A new, empty block before `next`, or last if that is 0. */
  insertBlock(next: Value, name = ''): Value {
    this.willChange(0)
    const block = this.rows.add(Op.Block, this.module.types.label.id, this.freshName(name), 0)
    this.rows.link(block, 0, next)
    this.changedFlow = true
    this.journal?.placed(block)
    return block
  }

  move(inst: Value, place: Place): void {
    if (inst === place) return
    this.willChange(inst)
    this.rows.unlink(inst)
    this.put(inst, place)
  }

  /** Changes any parts of an instruction in place; it keeps its id, its name and its uses. */
  update(inst: Value, changes: Partial<Instruction>): void {
    this.willChange(inst)
    const old = this.body.describe(inst)
    this.rows.truncateOperands(inst, 0)
    this.write(inst, { ...old, ...changes })
    for (const operand of old.operands) this.releaseWrapper(operand)
    this.didChange(inst)
  }

  setOperand(user: Value, position: number, value: Value): void {
    this.setUse(this.rows.get(user, Column.Operands) + position, value)
  }

  setUse(use: Use, value: Value): void {
    const user = this.body.user(use)
    const old = this.body.operand(user, this.body.position(use))
    if (old === value) return
    this.willChange(user)
    this.rows.setUse(use, value)
    this.releaseWrapper(old)
    this.didChange(user)
  }

  addIncoming(phi: Value, value: Value, block: Value): void {
    this.willChange(phi)
    this.rows.appendOperands(phi, [value, block], 0, 2)
    this.didChange(phi)
  }

  /** Removes the operands at `position` and after it, of a phi or a switch, in constant time: the last pair moves there. */
  removePair(user: Value, position: number): void {
    const last = this.body.operandCount(user) - 2
    this.willChange(user)
    this.setOperand(user, position, this.body.operand(user, last))
    this.setOperand(user, position + 1, this.body.operand(user, last + 1))
    this.rows.truncateOperands(user, last)
    this.didChange(user)
  }

  setType(local: Value, type: Type): void {
    this.willChange(local)
    this.rows.set(local, Column.Type, type.id)
    this.didChange(local)
  }

  /** Moves the name of `from`, if it has one, to `to`. */
  takeName(to: Value, from: Value): void {
    const name = this.body.name(from)
    if (name <= 0 || to === from) return
    this.willChange(0)
    this.rows.set(from, Column.Name, 0)
    this.rows.set(to, Column.Name, name)
    this.didChange(from)
    this.didChange(to)
  }

  /** Moves every use of a local, those in debug records too. */
  replaceAllUses(local: Value, replacement: Value): void {
    const { rows } = this
    const isMentioned = this.body.hasUses(local) || rows.get(local, Column.FirstDebugUse) !== 0
    if (local === replacement || !isMentioned) return
    this.willChange(local)
    this.journal?.replaced(local, replacement)
    for (let use; (use = rows.get(local, Column.FirstUse));) rows.setUse(use, replacement)
    for (let use; (use = rows.get(local, Column.FirstDebugUse));) rows.setUse(use, replacement)
  }

  /** Replaces all uses of an instruction and erases it. */
  replace(inst: Value, replacement: Value): void {
    if (inst === replacement) return
    this.replaceAllUses(inst, replacement)
    this.erase(inst)
  }

  /** Erases an instruction or an empty block, which must have no real uses. Debug records that name it get poison. */
  erase(local: Value): void {
    const { body, rows } = this
    if (body.hasUses(local)) throw new Error('internal error: erasing a value that still has uses')
    if (body.opcode(local) === Op.Block && body.first(local))
      throw new Error('internal error: erasing a block that is not empty')
    this.willChange(local)
    if (rows.get(local, Column.FirstDebugUse))
      this.replaceAllUses(local, this.module.constants.poison(body.type(local)))
    this.journal?.erased(local)
    rows.unlink(local)
    this.discard(local)
  }

  private discard(local: Value): void {
    for (let position = this.body.operandCount(local) - 1; position >= 0; position--) {
      const operand = this.body.operand(local, position)
      this.rows.truncateOperands(local, position)
      this.releaseWrapper(operand)
    }
    this.rows.set(local, Column.Head, Op.None)
  }

  private releaseWrapper(value: Value): void {
    if (this.body.isMetadataWrapper(value) && !this.body.hasUses(value)) this.discard(value)
  }

  private put(inst: Value, place: Place): void {
    if (this.body.opcode(place) === Op.Block) this.rows.link(inst, place, 0)
    else this.rows.link(inst, this.body.block(place), place)
    this.changedFlow ||= this.body.is(inst, Trait.Terminator)
    this.journal?.placed(inst)
  }

  private write(inst: Value, instruction: Instruction): void {
    const { opcode, type, operands, predicate = '', alignment = 0, elementType, detail } = instruction
    const { rows } = this
    rows.set(inst, Column.Head, opcode | predicateBits(predicate) | alignmentBits(alignment))
    rows.set(inst, Column.Type, type.id)
    rows.set(inst, Column.Flags, instruction.flags ?? 0)
    rows.set(inst, Column.Detail, elementType?.id ?? (detail ? this.body.details.push(detail) - 1 : 0))
    rows.set(inst, Column.Location, instruction.location ?? 0)
    rows.set(inst, Column.Attachments, instruction.attachments ?? 0)
    rows.appendOperands(inst, operands, 0, operands.length)
  }

  private willChange(local: Value): void {
    const { body } = this
    if (!this.original) {
      this.original = { rows: spare ?? new Rows(), useListOrders: body.useListOrders }
      this.original.rows.copyFrom(this.rows)
      spare = null
      // A use-list order counts uses, so any edit could make it invalid.
      body.useListOrders = []
      this.module.useListOrders = []
    }
    this.changedFlow ||= body.opcode(local) === Op.Block || body.is(local, Trait.Terminator)
  }

  private didChange(local: Value): void {
    const holder = this.journal ? this.body.holder(local) : 0
    if (isLocal(holder)) this.journal?.changed(holder)
  }

  /** `wanted`, with a number after it if that is needed to make it unique. */
  private freshName(wanted: string): Atom {
    if (wanted === '') return 0
    const { atoms } = this.module
    const base = atoms.intern(wanted)
    if (!this.body.names && this.searchesLeft-- > 0 && !this.body.findLocal(base)) return base
    const names = (this.body.names ??= namesIn(this.body))
    let name = base
    let suffix = names.get(base) ?? 0
    while (names.has(name)) name = atoms.intern(`${wanted}${++suffix}`)
    names.set(name, 0).set(base, suffix)
    return name
  }
}

function namesIn(body: Body): Map<Atom, number> {
  const names = new Map<Atom, number>()
  for (let local = 1; local < body.idLimit; local++) {
    if (body.name(local) > 0 && body.opcode(local) !== Op.None) names.set(body.name(local), 0)
  }
  return names
}

/** A name for something made from `local`, such as `x.neg`; empty where `local` has no name, as LLVM does. */
export function derivedName(body: Body, local: Value, suffix: string): string {
  return isLocal(local) && body.name(local) > 0 ? body.module.atoms.text(body.name(local)) + suffix : ''
}
