import type { Target } from '../../../shared/api'
import type { Graph } from '../../../shared/inspection'
import { typesOf } from '../../ir/module-uses'
import { Op } from '../../ir/opcodes'
import { findStructs } from '../../ir/type-finder'
import type { Type } from '../../ir/types'
import type { View } from '../view'
import { sizeOf } from './facts'
import { structMap } from './layouts'
import { neighbourhood, type Space } from './neighbourhood'
import { findSubject, Namer, type Subject } from './subject'

export function typeGraph(view: View, focus: Target | null, expanded: readonly string[]): Graph {
  const roots = focus === null ? typesOfModule(view) : typesOfSubject(view, findSubject(view, focus))
  return neighbourhood(typeSpace(view), [...new Set(roots)], 3, expanded)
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

function typeSpace(view: View): Space<Type> {
  const { module } = view
  const namer = new Namer(view)
  const holders = new Map<Type, Type[]>()
  for (const holder of module.types.definitions) {
    for (const part of new Set(holder.subtypes.flatMap(structsIn))) {
      if (!holders.get(part)?.push(holder)) holders.set(part, [holder])
    }
  }
  /** A field's row and its edge both go by its offset. */
  function offsetsOf(type: Type): string[] {
    const map = structMap(module, type)
    return type.kind === 'struct' ? type.subtypes.map((_, index) => `+${map?.fields[index].offset ?? '?'}`) : []
  }
  return {
    flowsToUsers: false,
    key: (type) => namer.type(type),
    parts(type) {
      const labels = offsetsOf(type)
      return type.subtypes.flatMap((field, index) =>
        structsIn(field).map((item) => ({ item, label: labels[index] ?? '' })),
      )
    },
    users: (type) => holders.get(type) ?? [],
    describe(type) {
      const title = namer.type(type)
      const rows = offsetsOf(type).map(
        (offset, index, all) => `${offset.padStart(all.at(-1)!.length)} ${namer.type(type.subtypes[index])}`,
      )
      const summary = type.missing ? 'not defined in this file' : type.opaque ? 'opaque' : (sizeOf(module, type) ?? '')
      return { kind: 'struct', title, lines: [summary, ...rows], target: title }
    },
  }
}
