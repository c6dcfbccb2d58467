/** An object in memory, laid out by type: a row for each scalar or vector in it. */
import type { MemoryPage, MemoryPlace, MemoryRow } from '../../../shared/model/run'
import { findFlaw, type Flawed } from '../../exec/datum'
import type { Machine } from '../../exec/machine'
import { decode } from '../../exec/memory/access'
import { Life, type Allocation } from '../../exec/memory/allocation'
import { NULL, whyDead } from '../../exec/memory/memory'
import { Kind } from '../../exec/memory/pages'
import type { Type } from '../../ir/types'
import { Token } from '../../text/lexer'
import { Reader } from '../../text/parser/reader'
import { parseType } from '../../text/parser/type'
import { typeText } from '../../text/printer/type'
import { stackOf } from './describe'
import { sourceObject } from './source-names'
import { SourceTypes } from './source-types'
import { runValue } from './values'

const SHOWN_BYTES = 16
/** How many frames are searched for a variable that names the object. */
const NAMING_FRAMES = 20

export function memoryPage(m: Machine, place: MemoryPlace, written: string, first: number, limit: number): MemoryPage {
  const object = objectAt(m, place)
  const types = new SourceTypes(m)
  const source = sourceObject(m, stackOf(m, NAMING_FRAMES), object)
  const own = object.type ?? (source && types.irTypeOf(source.type)) ?? m.module.types.i8
  const element = written.trim() ? readType(m, written) : own
  const inSource = (offset: number, size: number): Pick<MemoryRow, 'path' | 'type'> | null => {
    const stride = source ? types.size(source.type) : 0
    const member = source && stride > 0 ? types.memberAt(source.type, offset % stride, size) : null
    return member && object.size > stride
      ? { ...member, path: `[${Math.floor(offset / stride)}]${member.path}` }
      : member
  }
  const { size, storeSize } = m.layoutOf(element)
  const repeats = size === 0 ? 0 : Math.floor((object.size + size - storeSize) / size)
  const leaves = new Leaves(m, repeats === 1 ? element : m.module.types.array(element, repeats))
  const total = leaves.count()
  const rows = Array.from({ length: Math.max(Math.min(limit, total - first), 0) }, (_, at): MemoryRow => {
    const { type, offset, path } = leaves.at(first + at)
    const { storeSize: size } = m.layoutOf(type)
    const value = runValue(m, type, decode(m, type, object.start + offset))
    const bytes = Array.from({ length: Math.min(size, SHOWN_BYTES) }, (_, index) =>
      byteText(m, object.start + offset + index),
    )
    // Only what the program computes with undef takes the seed's choice.
    const text = bytes.every((byte) => byte === '??') ? 'undef' : value.text
    const names = inSource(offset, size) ?? { path, type: typeText(m.module, type) }
    return { ...value, ...names, text, offset, size, bytes: bytes.join(' ') }
  })
  let marked = 0
  for (let stride = 2 ** 30; stride >= 1; stride /= 2) {
    if (marked + stride < total && leaves.at(marked + stride).offset <= place.offset) marked += stride
  }
  const name = source ? `${source.name} (${object.name})` : object.name
  return { name, size: object.size, type: typeText(m.module, element), total, marked, rows }
}

export function flawInMemory(m: Machine, place: MemoryPlace, size: number): Flawed | null {
  const object = objectAt(m, place)
  if (size === 0 || place.offset < 0 || place.offset + size > object.size) return null
  return findFlaw(decode(m, m.module.types.integer(Math.min(size, 1024) * 8), object.start + place.offset))
}

function objectAt(m: Machine, { serial, start }: MemoryPlace): Allocation {
  const object = m.memory.objectOf(NULL.plus(start))
  if (object.serial !== serial) throw new Error('This object does not exist at this moment of the run.')
  if (object.life !== Life.Live) throw new Error(`This is ${whyDead(object)}.`)
  return object
}

function readType({ module }: Machine, text: string): Type {
  const r = new Reader(Buffer.from(text), module)
  r.seek(0)
  const type = parseType(r)
  if (!r.at(Token.End)) r.expected('one type')
  return type
}

function byteText({ memory: { pages } }: Machine, address: number): string {
  const kind = pages.kinds[address]
  if (kind < Kind.Fresh) return pages.bytes.toString('hex', address, address + 1)
  return kind === Kind.Flawed && pages.flaw(address).poison ? '!!' : '??'
}

/** Numbers the members of a type that are no aggregates, so that any of them can be found without the others. */
class Leaves {
  private readonly counts = new Map<Type, number>()

  constructor(
    private readonly m: Machine,
    private readonly root: Type,
  ) {}

  count(type = this.root): number {
    if (type.kind === 'array') return type.count * this.count(type.element)
    if (type.kind !== 'struct') return 1
    if (!this.counts.has(type))
      this.counts.set(
        type,
        type.subtypes.reduce((sum, field) => sum + this.count(field), 0),
      )
    return this.counts.get(type) as number
  }

  at(index: number): { type: Type; offset: number; path: string } {
    let [type, rest, offset, path] = [this.root, index, 0, '']
    while (type.isAggregate) {
      let member = 0
      if (type.kind === 'array') {
        member = Math.floor(rest / this.count(type.element))
        rest %= this.count(type.element)
        offset += member * this.m.layoutOf(type.element).size
      } else {
        while (rest >= this.count(type.subtypes[member])) rest -= this.count(type.subtypes[member++])
        offset += this.m.layoutOf(type).offsets[member]
      }
      path += type.kind === 'array' ? `[${member}]` : `.${member}`
      type = type.member(member) as Type
    }
    return { type, offset, path }
  }
}
