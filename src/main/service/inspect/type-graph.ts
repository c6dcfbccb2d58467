import type { GraphQuery } from '../../../shared/api/graphs'
import { appendTo } from '../../../shared/group-by'
import type { Graph } from '../../../shared/model/graph'
import type { StructMap } from '../../../shared/model/inspection'
import { typesOf } from '../../ir/module-uses'
import { Op } from '../../ir/opcodes'
import { findStructs } from '../../ir/type-finder'
import type { Type } from '../../ir/types'
import type { View } from '../view'
import { sizeOf } from './facts'
import { structMap } from './layouts'
import { neighbourhood, type Space, type Start } from './neighbourhood'
import { findSubject, Namer, type Subject } from './subject'

const OVERVIEW = 2000

export function typeGraph(view: View, query: GraphQuery): Graph {
  const { focus, search } = query
  let start: Start<Type>
  if (search) {
    const namer = new Namer(view)
    const isFound = (type: Type): boolean => namer.type(type).toLowerCase().includes(search.toLowerCase())
    start = { roots: typesOfModule(view).filter(isFound), depth: 1, size: OVERVIEW }
  } else if (focus === null) start = { roots: typesOfModule(view), depth: 3, size: OVERVIEW }
  else start = { roots: typesOfSubject(view, findSubject(view, focus)), depth: 3 }
  return { ...neighbourhood(view, typeSpace, start, query), ...(focus === null && !search && { start: undefined }) }
}

/** Those of the function come first: its structs as the type finder meets them, and its stack arrays. */
function typesOfModule({ module, body }: View): Type[] {
  const used = findStructs(module, { function: body.global }).map(({ type }) => type)
  const allocas = body.instructions().filter((inst) => body.opcode(inst) === Op.Alloca)
  const arrays = allocas.map((alloca) => body.elementType(alloca)).filter(({ kind }) => kind === 'array')
  return [...used, ...arrays, ...module.types.definitions]
}

function typesOfSubject({ body }: View, subject: Subject | null): Type[] {
  if (!subject || subject.kind === 'node') return []
  if (subject.kind === 'type') return [subject.type]
  const types = subject.kind === 'global' ? [subject.global.valueType] : typesOf(body, subject.local)
  return types.flatMap((type) => (type.kind === 'array' ? type : structsIn(type)))
}

/** The type if it is a struct, and otherwise the nearest structs within it. */
function structsIn(type: Type): Type[] {
  return type.kind === 'struct' ? [type] : type.subtypes.flatMap(structsIn)
}

/** A table of offset, size and type, with a row for each gap. */
function fieldRows({ fields, size: total }: StructMap): string[] {
  const rows = fields.flatMap((field, index) => {
    const end = field.offset + field.size
    const size = (fields.at(index + 1)?.offset ?? total) - end
    return size > 0 ? [field, { offset: end, size, type: '(padding)' }] : [field]
  })
  const [offsets, sizes] = (['offset', 'size'] as const).map(
    (column) => String(rows.reduce((most, row) => Math.max(most, row[column]), 0)).length,
  )
  return rows.map(
    ({ offset, size, type }) => `${`+${offset}`.padStart(offsets + 1)} ${String(size).padStart(sizes)}B ${type}`,
  )
}

function typeSpace(view: View): Space<Type> {
  const { module } = view
  const namer = new Namer(view)
  const holders = new Map<Type, Type[]>()
  for (const holder of module.types.definitions) {
    for (const part of new Set(holder.subtypes.flatMap(structsIn))) {
      appendTo(holders, part, holder)
    }
  }
  return {
    partsSide: 'below',
    key: (type) => namer.type(type),
    find(key) {
      const subject = findSubject(view, key)
      return subject?.kind === 'type' ? subject.type : null
    },
    parts(type) {
      const fields = structMap(module, type)?.fields
      return type.subtypes.flatMap((field, index) =>
        structsIn(field).map((item) => ({ item, label: fields ? `+${fields[index].offset}` : '' })),
      )
    },
    users: (type) => holders.get(type) ?? [],
    describe(type) {
      const title = namer.type(type)
      const map = structMap(module, type)
      const unsized = type.kind === 'struct' ? type.subtypes.map((field) => `+? ${namer.type(field)}`) : []
      const summary = type.missing ? 'not defined here' : type.opaque ? 'opaque' : (sizeOf(module, type) ?? '')
      const lines = [summary, ...(map ? fieldRows(map) : unsized)]
      return { kind: type.kind === 'array' ? 'array' : 'struct', title, lines, target: title }
    },
  }
}
