/** Which handler catches which type, read from the `std::type_info` objects of the Itanium ABI. */
import { signed } from '../../ir/semantics/integer'
import type { Pointer } from '../datum'
import type { Machine } from '../machine'
import { load } from '../memory/access'
import { NULL } from '../memory/memory'
import { unsupported, wellDefined } from '../outcome'

const VIRTUAL_BASE = 1n
const PUBLIC_BASE = 2n
/** Bounds the search through a hierarchy, which a module could make circular. */
const MOST_BASES = 10_000

/** The bases of the standard exceptions, whose type information a module only declares. */
const STANDARD_BASES: [RegExp, string][] = [
  [/^St(12domain_error|16invalid_argument|12length_error|12out_of_range)$/, 'St11logic_error'],
  [/^St(11range_error|14overflow_error|15underflow_error|12system_error)$/, 'St13runtime_error'],
  [/^St(11logic_error|13runtime_error|\d+bad_\w+)$/, 'St9exception'],
]

/** As it is mangled. */
export function typeName(m: Machine, type: Pointer): string {
  const { global, name } = m.memory.objectOf(type)
  return (global ? m.module.nameOf(global) : name).replace(/^@?_ZTI/, '')
}

/** What a handler for `wanted` gets of the object thrown; null if it does not catch it. */
export function adjustToCatch(m: Machine, object: Pointer, thrown: Pointer, wanted: Pointer): Pointer | null {
  if (wanted.address === 0n) return object
  const [from, to] = [typeName(m, thrown), typeName(m, wanted)]
  if (from[0] !== 'P' || to[0] !== 'P') return findBase(m, object, thrown, to)
  const pointer = pointerAt(m, object, 0)
  const [pointee, target] = [from, to].map((name) => name.replace(/^PK?/, ''))
  if (from[1] === 'K' && to[1] !== 'K') return null
  if (pointee === target || target === 'v') return pointer
  return m.memory.objectOf(thrown).isOpaque ? null : findBase(m, pointer, pointerAt(m, thrown, 3), target)
}

/** Searches from the whole object, which its vtable leads to. Of a base that it has twice, it gives the first. */
export function dynamicCast(m: Machine, object: Pointer, wanted: Pointer): Pointer {
  const vtable = pointerAt(m, object, 0)
  const toTop = signed(m.width(m.module.types.ptr), pointerAt(m, vtable, -2).address)
  return findBase(m, object.plus(Number(toTop)), pointerAt(m, vtable, -1), typeName(m, wanted)) ?? NULL
}

function findBase(m: Machine, object: Pointer, type: Pointer, wanted: string): Pointer | null {
  const pending = [{ object, type }]
  for (const [visited, each] of pending.entries()) {
    if (visited > MOST_BASES) unsupported('a class with so many bases')
    for (let name: string | undefined = typeName(m, each.type); name; name = standardBase(name)) {
      if (name === wanted) return each.object
    }
    if (!m.memory.objectOf(each.type).isOpaque) pending.push(...basesOf(m, each.object, each.type))
  }
  return null
}

const standardBase = (name: string): string | undefined => STANDARD_BASES.find(([pattern]) => pattern.test(name))?.[1]

function basesOf(m: Machine, object: Pointer, type: Pointer): { object: Pointer; type: Pointer }[] {
  const { types } = m.module
  const word = m.width(types.ptr) / 8
  const integerAt = (pointer: Pointer, bits: number): bigint =>
    wellDefined(load(m, types.integer(bits), pointer), 'the type information') as bigint
  const kind = pointerAt(m, type, 0).owner.name
  if (kind.includes('__si_class')) return [{ object, type: pointerAt(m, type, 2) }]
  if (!kind.includes('__vmi_class')) return []
  const list = type.plus(2 * word + 8)
  return Array.from({ length: Number(integerAt(list.plus(-4), 32)) }).flatMap((_, at) => {
    const flags = integerAt(list.plus((2 * at + 1) * word), word * 8)
    if (!(flags & PUBLIC_BASE)) return []
    const isIndirect = flags & VIRTUAL_BASE && object.address !== 0n
    const offset = isIndirect ? integerAt(pointerAt(m, object, 0).plus(Number(flags >> 8n)), word * 8) : flags >> 8n
    return { object: object.address === 0n ? object : object.plus(Number(offset)), type: pointerAt(m, list, 2 * at) }
  })
}

export function pointerAt(m: Machine, base: Pointer, index: number): Pointer {
  const { ptr } = m.module.types
  return wellDefined(load(m, ptr, base.plus((index * m.width(ptr)) / 8)), 'the type information') as Pointer
}
