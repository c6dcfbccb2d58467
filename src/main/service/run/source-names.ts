/** What the source calls a function's arguments, and an object in memory. */
import { Pointer } from '../../exec/datum'
import type { Frame } from '../../exec/frame'
import type { Machine } from '../../exec/machine'
import type { Allocation } from '../../exec/memory/allocation'
import type { Site } from '../../exec/site'
import type { Body } from '../../ir/body'
import { readExpression, RecordOperand } from '../../ir/debug-records'
import { Op, Trait } from '../../ir/opcodes'
import type { Value } from '../../ir/value'
import { SourceTypes } from './source-types'
import { locateVariables, pointerAt } from './variables'

/** By argument: the parameter whose record names it, or names the slot that it is stored to. */
export function parameterNames(body: Body): Map<Value, string> {
  const { metadata } = body.module
  const named = new Map<Value, string>()
  const entry = [...body.instructions(body.entry)]
  for (const record of entry) {
    if (!body.is(record, Trait.DebugRecord) || body.opcode(record) === Op.DbgLabel) continue
    const [wrapper, variable, expression] = body.operands(record)
    const { operations, fragment } = readExpression(body.module, expression)
    const isOwn = metadata.field(variable, 'arg') && !metadata.field(body.location(record), 'inlinedAt')
    if (isOwn && body.opcode(wrapper) === Op.ValueAsMetadata && operations.length + fragment.length === 0)
      named.set(body.operand(wrapper, RecordOperand.Value), metadata.text(metadata.field(variable, 'name')) ?? '')
  }
  for (const store of entry.filter((inst) => body.opcode(inst) === Op.Store)) {
    const [value, slot] = body.operands(store)
    if (!named.has(value) && body.opcode(slot) === Op.Alloca) named.set(value, named.get(slot) ?? '')
  }
  return named
}

export interface SourceObject {
  name: string
  /** Repeated, it fills the object. */
  type: Value
}

/** The variable that the object is, or else one that points to its start, in the innermost frame that has one. */
export function sourceObject(
  m: Machine,
  stack: { frame: Frame; site: Site }[],
  object: Allocation,
): SourceObject | null {
  const { metadata, atoms } = m.module
  const global = metadata.field(metadata.attachment(object.global?.attachments ?? 0, atoms.intern('dbg')), 'var')
  const name = metadata.text(metadata.field(global, 'name'))
  if (name) return { name, type: metadata.field(global, 'type') }
  const isStart = (datum: unknown): boolean =>
    datum instanceof Pointer && datum.owner === object && Number(datum.address) === object.start
  const variables = stack.flatMap(({ frame, site }) => locateVariables(m, frame, site))
  const own = variables.find(({ holder }) => isStart(holder))
  if (own) return own
  const types = new SourceTypes(m)
  for (const { name, type, holder } of variables) {
    const pointee = types.pointee(type)
    if (pointee && isStart(holder instanceof Pointer ? pointerAt(m, holder) : holder?.datum))
      return { name: `*${name}`, type: pointee }
  }
  return null
}
