/** Keeps debug records true while the code around them changes, whether they are written as records or as calls. */
import type { Body } from './body'
import type { Editor, Place } from './editor'
import { constantOffset, gepOfInstruction } from './gep'
import type { Instruction } from './instruction'
import { declareIntrinsic, plainSignature } from './intrinsics'
import { NodeState } from './metadata'
import type { Module } from './module'
import { Flag, Op, Trait } from './opcodes'
import type { Use } from './rows'
import { Index, Tag, tagged, type Value } from './value'

/** The positions of a record's operands. The last three are those of `#dbg_assign` alone. */
export const enum RecordOperand {
  Value,
  Variable,
  Expression,
  AssignId,
  Address,
  AddressExpression,
}

/** A `DIExpression`, word by word. */
export interface DebugExpression {
  operations: string[]
  /** `DW_OP_LLVM_fragment` with its offset and size, which comes last; or nothing. */
  fragment: string[]
}

export function readExpression({ metadata }: Module, node: Value): DebugExpression {
  const words = metadata.kind(node) === 'DIExpression' ? metadata.operands(node) : []
  const operations = words.map((word) => metadata.text(word) ?? '')
  return { operations, fragment: operations.at(-3) === 'DW_OP_LLVM_fragment' ? operations.splice(-3) : [] }
}

function makeExpression({ atoms, metadata }: Module, words: readonly string[]): Value {
  const operand = (word: string): Value =>
    Number(word) < Index.Limit ? tagged(Tag.Number, Number(word)) : tagged(Tag.Literal, atoms.intern(word))
  return metadata.create('DIExpression', NodeState.Uniqued, words.map(operand))
}

/** The first instruction of a block, from `inst` on, that is not a debug record. */
export function skipDebugRecords(body: Body, inst: Value): Value {
  while (body.is(inst, Trait.DebugRecord)) inst = body.next(inst)
  return inst
}

/** Which operand of a debug record holds a debug use; −1 if it is in an argument list, or in no record. */
export function recordPosition(body: Body, use: Use): number {
  const wrapper = body.user(use)
  const isPlain = body.opcode(wrapper) === Op.ValueAsMetadata && body.is(body.holder(wrapper), Trait.DebugRecord)
  return isPlain ? body.position(body.firstUse(wrapper)) : -1
}

/** Says that the variable of the record `like` has `value` from `place` on. */
export function insertValueRecord(edit: Editor, place: Place, like: Value, value: Value): void {
  edit.insert(place, valueRecord(edit, like, edit.wrapAsMetadata(Op.ValueAsMetadata, [value])))
}

/** Turns a `#dbg_assign` into the `#dbg_value` that it implies. */
export function demoteAssignment(edit: Editor, record: Value): void {
  edit.update(record, valueRecord(edit, record, edit.body.operand(record, RecordOperand.Value)))
}

/** Moves a block's records to a place that other paths reach too. The values that they gave become unknown there. */
export function moveDebugRecords(edit: Editor, block: Value, place: Place): void {
  const { body, module } = edit
  for (const record of body.instructions(block)) {
    const opcode = body.opcode(record)
    if (opcode === Op.DbgLabel) edit.erase(record)
    else if (body.is(record, Trait.DebugRecord)) edit.move(record, place)
    if (opcode !== Op.DbgValue && opcode !== Op.DbgAssign) continue
    const wrapper = body.operand(record, RecordOperand.Value)
    const values = body.isMetadataWrapper(wrapper) ? body.operands(wrapper) : []
    values.forEach((value, position) => edit.setOperand(wrapper, position, module.constants.poison(body.type(value))))
  }
}

/** Before an instruction is erased: restates the records that name it in terms of its operand, where that is easy. */
export function salvageDebugUses(edit: Editor, inst: Value): void {
  const uses = edit.body.debugUses(inst)
  const operations = uses.length > 0 ? operationsOf(edit.body, inst) : null
  if (operations) for (const use of uses) restate(edit, use, edit.body.operand(inst, 0), operations)
}

/** Restates the records that name `pointer` as `offset` bytes from `base`, as far as they can be. */
export function rebaseDebugUses(edit: Editor, pointer: Value, base: Value, offset: number): void {
  for (const use of edit.body.debugUses(pointer)) restate(edit, use, base, offsetOperations(BigInt(offset)))
}

function valueRecord({ body, module }: Editor, like: Value, wrapper: Value): Instruction {
  const { types } = module
  const operands = [wrapper, body.operand(like, RecordOperand.Variable), body.operand(like, RecordOperand.Expression)]
  const record = { opcode: Op.DbgValue, type: types.void, operands, location: body.location(like) }
  if (!body.has(like, Flag.Intrinsic)) return record
  const type = types.function(types.void, [types.metadata, types.metadata, types.metadata])
  operands.push(declareIntrinsic(module, 'llvm.dbg.value', type).value)
  return { ...record, flags: Flag.Intrinsic, detail: plainSignature(module, type) }
}

/** Keeps a long chain of erased instructions from growing one expression without end. */
const LONGEST_EXPRESSION = 128

/** Makes a debug use name `value`, from which `prefix` computes what it named before. */
function restate(edit: Editor, use: Use, value: Value, prefix: readonly string[]): void {
  const { body, module } = edit
  const position: RecordOperand = recordPosition(body, use)
  if (position !== RecordOperand.Value && position !== RecordOperand.Address) return
  if (prefix.length > 0) {
    const record = body.holder(body.user(use))
    const at = position === RecordOperand.Address ? RecordOperand.AddressExpression : RecordOperand.Expression
    const { operations, fragment } = readExpression(module, body.operand(record, at))
    const isSpecial = operations.some((word) => /^DW_OP_LLVM_(arg|entry_value|implicit_pointer)$/.test(word))
    if (isSpecial || operations.length > LONGEST_EXPRESSION) return
    const isAddress = position === RecordOperand.Address || body.opcode(record) === Op.DbgDeclare
    const isIndirect = operations.length > 0 && !operations.includes('DW_OP_LLVM_convert')
    const ending = isAddress || isIndirect || operations.includes('DW_OP_stack_value') ? [] : ['DW_OP_stack_value']
    edit.setOperand(record, at, makeExpression(module, [...prefix, ...operations, ...ending, ...fragment]))
  }
  edit.setUse(use, value)
}

const DWARF_OPERATIONS: Partial<Record<Op, string>> = {
  [Op.Sub]: 'DW_OP_minus',
  [Op.Mul]: 'DW_OP_mul',
  [Op.Shl]: 'DW_OP_shl',
  [Op.And]: 'DW_OP_and',
  [Op.Or]: 'DW_OP_or',
  [Op.Xor]: 'DW_OP_xor',
}

/** How a debugger computes an instruction's result from its first operand; null if it cannot. */
function operationsOf(body: Body, inst: Value): string[] | null {
  const { module } = body
  const opcode = body.opcode(inst)
  const type = body.type(inst)
  if (type.kind === 'vector') return null
  if (opcode === Op.BitCast) return []
  if (opcode === Op.GetElementPtr) {
    const offset = constantOffset(module, gepOfInstruction(body, inst))
    return offset === null ? null : offsetOperations(offset)
  }
  if (opcode === Op.ZExt || opcode === Op.SExt || opcode === Op.Trunc) {
    const encoding = opcode === Op.SExt ? 'DW_ATE_signed' : 'DW_ATE_unsigned'
    return [body.type(body.operand(inst, 0)), type].flatMap(({ bits }) => ['DW_OP_LLVM_convert', `${bits}`, encoding])
  }
  const constant = body.is(inst, Trait.Binary) ? module.constants.integerOf(body.operand(inst, 1)) : null
  if (constant === null || type.bits > 64) return null
  if (opcode === Op.Add) return offsetOperations(constant)
  const operation = DWARF_OPERATIONS[opcode]
  return operation ? ['DW_OP_constu', `${BigInt.asUintN(64, constant)}`, operation] : null
}

function offsetOperations(offset: bigint): string[] {
  if (offset === 0n) return []
  const distance = `${BigInt.asUintN(64, offset > 0n ? offset : -offset)}`
  return offset > 0n ? ['DW_OP_plus_uconst', distance] : ['DW_OP_constu', distance, 'DW_OP_minus']
}
