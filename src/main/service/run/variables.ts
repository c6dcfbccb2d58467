/** The variables of the source that are in scope at an instruction, by the debug records. */
import type { NamedValue, RunValue } from '../../../shared/run'
import { Pointer } from '../../exec/datum'
import { valuesInScope } from '../../exec/debug/scope'
import type { Frame } from '../../exec/frame'
import type { Machine } from '../../exec/machine'
import type { Site } from '../../exec/site'
import type { Body } from '../../ir/body'
import { readExpression, RecordOperand } from '../../ir/debug-records'
import { Op, Trait } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'
import { SourceTypes, UNKNOWN } from './source-types'

/** Scopes can form a cycle. */
const DEEPEST_SCOPE = 1000

export function variablesAt(m: Machine, frame: Frame, site: Site): NamedValue[] {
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
  const types = new SourceTypes(m)
  const available = new Set(valuesInScope(site))
  const valueOf = (record: Value, type: Value): RunValue => {
    const wrapper = record && body.operand(record, RecordOperand.Value)
    if (body.opcode(wrapper) !== Op.ValueAsMetadata) return UNKNOWN
    const { operations, fragment } = readExpression(m.module, body.operand(record, RecordOperand.Expression))
    const value = body.operand(wrapper, 0)
    const isKilled = ['undef', 'poison'].includes(m.module.constants.kind(value) ?? '')
    if (operations.length + fragment.length > 0 || isKilled || (isLocal(value) && !available.has(value))) return UNKNOWN
    const datum = m.read(frame, site.routine.slotOf(value), body.type(value))
    if (body.opcode(record) !== Op.DbgDeclare) return types.ofValue(type, body.type(value), datum)
    return datum instanceof Pointer ? types.inMemory(type, datum) : UNKNOWN
  }
  return Array.from(records, ([variable, own]) => {
    const type = metadata.field(variable, 'type')
    const record = own.find((each) => body.opcode(each) === Op.DbgDeclare) ?? reaching(body, site.inst, own)
    return {
      ...valueOf(record, type),
      id: 0,
      name: metadata.text(metadata.field(variable, 'name')) ?? '',
      type: types.name(type),
    }
  })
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
