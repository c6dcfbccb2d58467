/** Variable arguments. All of them lie in memory, and a `va_list` says that its registers are used up. */
import { alignTo } from '../ir/data-layout'
import type { Type } from '../ir/types'
import type { Datum, Pointer } from './datum'
import type { Parameter } from './link'
import type { Machine } from './machine'
import { copy, fill, load, store } from './memory/access'
import { pointerTo } from './memory/memory'
import { wellDefined } from './outcome'

/** A `va_list`: where its pointer to the next argument is, and which `i32` fields must hold what. */
interface ListLayout {
  size: number
  cursor: number
  fields: readonly bigint[]
}

const SYSTEM_V: ListLayout = { size: 24, cursor: 8, fields: [48n, 304n] }
const AARCH64: ListLayout = { size: 32, cursor: 0, fields: [] }

const wordSize = (m: Machine): number => m.layout.pointer(0).bits / 8

/** Null where it is a plain pointer. A module without a target gets whichever fits the list's object. */
function structureOf(m: Machine, list: Pointer): ListLayout | null {
  const triple = m.module.triple ? m.module.atoms.text(m.module.triple) : ''
  const fits = wordSize(m) === 8 && list.address + BigInt(SYSTEM_V.size) <= m.memory.objectOf(list).end
  if (!fits || /windows|mingw|^(arm64|aarch64)-apple/.test(triple)) return null
  return triple.startsWith('aarch64') ? AARCH64 : triple === '' || triple.startsWith('x86_64') ? SYSTEM_V : null
}

function placeOf(m: Machine, type: Type, offset: number): { start: number; end: number } {
  const { size, align } = m.layoutOf(type)
  const start = alignTo(offset, Math.max(align, wordSize(m)))
  return { start, end: start + alignTo(size, wordSize(m)) }
}

export function packVarargs(m: Machine, parameters: readonly Parameter[], args: readonly Datum[]): Pointer {
  let size = 0
  const offsets = parameters.map(({ type, byValue }) => {
    const { start, end } = placeOf(m, byValue?.type ?? type, size)
    size = end
    return start
  })
  const area = pointerTo(m.memory.push(size, 64, 'the variable arguments'))
  parameters.forEach(({ type, byValue }, at) => {
    const to = area.plus(offsets[at])
    if (byValue) copy(m, to, wellDefined(args[at], 'a byval argument') as Pointer, m.layoutOf(byValue.type).size)
    else store(m, type, to, args[at])
  })
  return area
}

export function startList(m: Machine, list: Pointer, area: Pointer): void {
  const { i32, ptr } = m.module.types
  const structure = structureOf(m, list)
  fill(m, list, 0n, structure?.size ?? 0)
  structure?.fields.forEach((value, at) => store(m, i32, list.plus(4 * at), value))
  store(m, ptr, list.plus(structure?.cursor ?? 0), area)
}

export function copyList(m: Machine, to: Pointer, from: Pointer): void {
  copy(m, to, from, structureOf(m, from)?.size ?? wordSize(m))
}

/** `va_arg`. */
export function nextArgument(m: Machine, list: Pointer, type: Type): Datum {
  const cursor = list.plus(structureOf(m, list)?.cursor ?? 0)
  const [datum, rest] = readAt(m, wellDefined(load(m, m.module.types.ptr, cursor), 'the va_list') as Pointer, type)
  store(m, m.module.types.ptr, cursor, rest)
  return datum
}

/** Reads through a `va_list` that was passed to a function such as `vprintf`: by its address, or as a plain pointer. */
export function listReader(m: Machine, passed: Pointer): (type: Type) => Datum {
  if (m.memory.objectOf(passed).name !== 'the variable arguments') return (type) => nextArgument(m, passed, type)
  let cursor = passed
  return (type) => {
    const [datum, rest] = readAt(m, cursor, type)
    cursor = rest
    return datum
  }
}

function readAt(m: Machine, cursor: Pointer, type: Type): [Datum, Pointer] {
  const address = Number(cursor.address)
  const { start, end } = placeOf(m, type, address)
  return [load(m, type, cursor.plus(start - address)), cursor.plus(end - address)]
}
