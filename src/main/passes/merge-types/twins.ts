import { groupBy } from '../../../shared/group-by'
import type { Module } from '../../ir/module'
import type { Type } from '../../ir/types'

/** What a linker or a front end adds to a name that is taken. */
const SUFFIXES = /(?<=.)(\.\d+)+$/

const isNamedStruct = (type: Type): boolean => type.kind === 'struct' && type.name !== 0

/**
 * The sets of structs that differ only in the numeric suffix of their names, and in which members of such sets they
 * hold. The first of each has the shortest name. Namesakes start out as equal and are split until no set holds a
 * difference, which lets recursive structs stay together.
 */
export function findTwins(module: Module): Type[][] {
  const { atoms, types } = module
  const candidates = types.definitions.filter((type) => type.name > 0 && !type.opaque)
  const namesakes = partition(candidates, (type) => atoms.text(type.name).replace(SUFFIXES, ''))
  const sets = namesakes.filter((members) => members.length > 1).map((members) => new Set(members))
  const setOf = new Map(sets.flatMap((members, index) => [...members].map((type) => [type, index] as const)))

  const holders = new Map<Type, Set<Type>>([...setOf.keys()].map((type) => [type, new Set()]))
  /** It recurses as deep as the type is written, which the parser limits. */
  const shape = (type: Type, holder: Type): string => {
    holders.get(type)?.add(holder)
    if (setOf.has(type)) return `set ${setOf.get(type)}`
    return isNamedStruct(type) || type.subtypes.length === 0 ? String(type.id) : contents(type, holder)
  }
  const contents = (type: Type, holder: Type): string => {
    const { kind, count, addressSpace, scalable, packed, varArg, integers } = type
    const own = [kind, kind === 'target' && type.name, count, addressSpace, scalable, packed, varArg, ...integers]
    return `${own.join()}(${type.subtypes.map((subtype) => shape(subtype, holder)).join()})`
  }

  // Only a struct that holds one which has just left its set can have come to differ from the rest of its own.
  for (let doubtful = new Set(setOf.keys()); doubtful.size > 0;) {
    const bySet = partition([...doubtful], (type) => setOf.get(type))
    const splits = bySet.map((members) => {
      const parts = partition(members, (type) => contents(type, type)).sort((a, b) => a.length - b.length)
      return members.length === sets[setOf.get(members[0]) as number].size ? parts.slice(0, -1) : parts
    })
    doubtful = new Set()
    for (const part of splits.flat()) {
      for (const type of part) {
        sets[setOf.get(type) as number].delete(type)
        setOf.set(type, sets.length)
        for (const holder of holders.get(type) ?? []) doubtful.add(holder)
      }
      sets.push(new Set(part))
    }
  }
  const byName = (a: Type, b: Type): number => atoms.length(a.name) - atoms.length(b.name) || a.offset - b.offset
  return sets.filter((members) => members.size > 1).map((members) => [...members].sort(byName))
}

const partition = (types: readonly Type[], keyOf: (type: Type) => unknown): Type[][] => [
  ...groupBy(types, keyOf).values(),
]
