/** The variables of the source that are in scope at an instruction, by the debug records. */
import type { NamedValue } from '../../../shared/model/run'
import { Pointer, type Datum } from '../../exec/datum'
import { valuesInScope } from '../../exec/debug/scope'
import type { Frame } from '../../exec/frame'
import type { Machine } from '../../exec/machine'
import { decode } from '../../exec/memory/access'
import type { Site } from '../../exec/site'
import type { Body } from '../../ir/body'
import { readExpression, RecordOperand } from '../../ir/debug-records'
import { Op, Trait } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import { isLocal, type Value } from '../../ir/value'
import { evaluate } from './expression'
import { SourceTypes, UNKNOWN } from './source-types'

/** Scopes can form a cycle. */
const DEEPEST_SCOPE = 1000

interface SourceVariable {
  name: string
  type: Value
  /** Its address, or its value; null where neither is known. */
  holder: Pointer | { datum: Datum; irType: Type } | null
}

export function variablesAt(m: Machine, frame: Frame, site: Site): NamedValue[] {
  const types = new SourceTypes(m)
  return locateVariables(m, frame, site).map(({ name, type, holder }) => {
    const value =
      holder instanceof Pointer
        ? types.inMemory(type, holder)
        : holder && types.ofValue(type, holder.irType, holder.datum)
    return { ...(value ?? UNKNOWN), id: 0, name, type: types.name(type) }
  })
}

export function locateVariables(m: Machine, frame: Frame, site: Site): SourceVariable[] {
  const { body } = site.routine
  const { metadata } = m.module
  const location = locationNear(body, site.inst)
  const scopes = new Set<Value>()
  for (let scope = metadata.field(location, 'scope'); scope && scopes.size < DEEPEST_SCOPE && !scopes.has(scope);) {
    scopes.add(scope)
    scope = metadata.kind(scope) === 'DISubprogram' ? 0 : metadata.field(scope, 'scope')
  }
  const records = new Map<Value, Value[]>()
  for (const inst of body.instructions()) {
    if (!body.is(inst, Trait.DebugRecord) || body.opcode(inst) === Op.DbgLabel) continue
    const variable = body.operand(inst, RecordOperand.Variable)
    const isSameCall = metadata.field(body.location(inst), 'inlinedAt') === metadata.field(location, 'inlinedAt')
    if (!isSameCall || !scopes.has(metadata.field(variable, 'scope'))) continue
    if (records.has(variable)) records.get(variable)?.push(inst)
    else records.set(variable, [inst])
  }
  const available = new Set(valuesInScope(site))
  const read = (value: Value): Datum | null => {
    const isKilled = ['undef', 'poison'].includes(m.module.constants.kind(value) ?? '')
    if (isKilled || (isLocal(value) && !available.has(value))) return null
    return m.read(frame, site.routine.slotOf(value), body.type(value))
  }
  return Array.from(records, ([variable, own]) => {
    const record = own.find((each) => body.opcode(each) === Op.DbgDeclare) ?? reaching(body, site.inst, own)
    return {
      name: metadata.text(metadata.field(variable, 'name')) ?? '',
      type: metadata.field(variable, 'type'),
      holder: record ? holderOf(m, body, record, read) : null,
    }
  })
}

function holderOf(
  m: Machine,
  body: Body,
  record: Value,
  read: (value: Value) => Datum | null,
): SourceVariable['holder'] {
  const { types } = m.module
  const wrapper = body.operand(record, RecordOperand.Value)
  const { operations, fragment } = readExpression(m.module, body.operand(record, RecordOperand.Expression))
  const values = body.isMetadataWrapper(wrapper) ? body.operands(wrapper) : []
  const inputs = values.flatMap((value) => {
    const [datum, type] = [read(value), body.type(value)]
    return datum === null ? [] : { datum, bits: type.bits || 64 }
  })
  if (fragment.length > 0 || values.length === 0 || inputs.length < values.length) return null
  const isDeclared = body.opcode(record) === Op.DbgDeclare
  if (!isDeclared && operations.length === 0) return { datum: inputs[0].datum, irType: body.type(values[0]) }
  if (values.some((value) => !['integer', 'pointer'].includes(body.type(value).kind))) return null
  const isComputed = operations.includes('DW_OP_stack_value') || operations.includes('DW_OP_LLVM_convert')
  // The last `deref` of a value says only that the variable is at that address.
  if (!isDeclared && operations.at(-1) === 'DW_OP_deref') operations.pop()
  const term = evaluate(operations, inputs, (pointer) => pointerAt(m, pointer))
  if (!isComputed) return term?.datum instanceof Pointer ? term.datum : null
  return term && { datum: term.datum, irType: term.datum instanceof Pointer ? types.ptr : types.integer(term.bits) }
}

/** The pointer that is stored at a place; null if there is none. */
export function pointerAt(m: Machine, place: Pointer): Pointer | null {
  const { ptr } = m.module.types
  const [{ start, readEnd }, address] = [m.memory.objectOf(place), Number(place.address)]
  const datum = address >= start && address + m.layoutOf(ptr).size <= readEnd && decode(m, ptr, address)
  return datum instanceof Pointer ? datum : null
}

function locationNear(body: Body, inst: Value): Value {
  for (let each = inst; each; each = body.next(each)) if (body.location(each)) return body.location(each)
  return 0
}

/** The record that holds before `inst` whichever way led there; 0 if the ways disagree. */
function reaching(body: Body, inst: Value, records: readonly Value[]): Value {
  const own = new Set(records)
  for (let each = body.previous(inst); each; each = body.previous(each)) if (own.has(each)) return each
  const lastIn = new Map(records.map((record) => [body.block(record), record]))
  const said = (record: Value): string =>
    [
      ...body.operands(body.operand(record, RecordOperand.Value)),
      ...Object.values(readExpression(body.module, body.operand(record, RecordOperand.Expression))),
    ].join()
  const blocks = new Set(body.predecessors(body.block(inst)))
  let found = 0
  for (const block of blocks) {
    const record = lastIn.get(block)
    if (
      record &&
      body.isMetadataWrapper(body.operand(record, RecordOperand.Value)) &&
      (!found || said(record) === said(found))
    )
      found = record
    else if (record || block === body.entry) return 0
    else for (const predecessor of body.predecessors(block)) blocks.add(predecessor)
  }
  return found
}
