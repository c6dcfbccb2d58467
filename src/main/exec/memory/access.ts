/** Values into bytes and back, under the module's data layout. */
import type { Type } from '../../ir/types'
import { fromBits, toBits, type Bits } from '../bits'
import { isList, Pointer, Poison, type Datum, type Lane, type Trail } from '../datum'
import type { Machine } from '../machine'
import { unsupported } from '../outcome'
import { reading, writing } from '../promises/guard'
import { NOWHERE } from './allocation'
import { NULL } from './memory'
import { Kind } from './pages'

export function load(m: Machine, type: Type, pointer: Pointer, align = 1): Datum {
  const poison = reading(m, pointer, m.layoutOf(type).storeSize, align)
  return poison ? m.build(type, () => poison) : m.pass(decode(m, type, Number(pointer.address)), 'loaded from memory')
}

export function store(m: Machine, type: Type, pointer: Pointer, datum: Datum, align = 1): void {
  const { storeSize } = m.layoutOf(type)
  if (storeSize === 0) return
  writing(m, pointer, storeSize, align, () =>
    encode(m, type, Number(pointer.address), m.pass(datum, 'stored to memory')),
  )
}

/** As `memmove`. Provenance, poison and undef go along. */
export function copy(m: Machine, to: Pointer, from: Pointer, size: number): void {
  if (size === 0) return
  const poison = reading(m, from, size)
  if (poison) return fill(m, to, poison, size)
  const follow = (trail: Trail): Trail => m.extend(trail, 'copied in memory')
  writing(m, to, size, 1, () => m.memory.pages.copy(Number(to.address), Number(from.address), size, follow))
}

/** As `memset`. */
export function fill(m: Machine, to: Pointer, byte: Lane, size: number): void {
  if (size === 0) return
  const { pages } = m.memory
  const address = Number(to.address)
  const { value, poison, undef, trail } = toBits(m, m.module.types.i8, m.pass(byte, 'stored to memory'))
  writing(m, to, size, 1, () => {
    pages.mark(address, size, Kind.Plain)
    pages.bytes.fill(Number(value), address, address + size)
    if (!trail) return
    if (size > 2 ** 24) unsupported('more than 16 MiB of poison or undef at once')
    const flaw = { poison: Number(poison), undef: Number(undef), trail }
    for (let at = address; at < address + size; at++) pages.setFlaw(at, flaw)
  })
}

/** Reads without any check. */
export function decode(m: Machine, type: Type, address: number): Datum {
  const { storeSize, offsets } = m.layoutOf(type)
  if (type.kind === 'struct') return type.subtypes.map((field, at) => decode(m, field, address + offsets[at]))
  const stride = strideOf(m, type)
  if (stride !== null) {
    if (type.count > 2 ** 20) unsupported('a value of more than 1 MiB outside memory')
    return Array.from({ length: type.count }, (_, at) => decode(m, type.element, address + at * stride))
  }
  const datum = fromBits(m, type, readBits(m, address, storeSize))
  if (!(datum instanceof Pointer)) return datum
  const { pages } = m.memory
  for (let at = 0; at < storeSize; at++) {
    if (pages.kinds[address + at] !== (at === 0 ? Kind.PointerStart : Kind.PointerRest)) return datum
  }
  return new Pointer(datum.address, pages.owner(address))
}

/** Writes without any check. Padding becomes undefined. */
export function encode(m: Machine, type: Type, address: number, datum: Datum): void {
  const { storeSize, offsets } = m.layoutOf(type)
  const { pages } = m.memory
  const stride = strideOf(m, type)
  if (isList(datum) && (stride !== null || type.kind === 'struct')) {
    pages.mark(address, storeSize, Kind.Fresh)
    const offsetOf = (at: number): number => (stride === null ? offsets[at] : at * stride)
    return datum.forEach((member, at) => encode(m, type.member(at) as Type, address + offsetOf(at), member))
  }
  writeBits(m, address, storeSize, toBits(m, type, datum))
  // Provenance is kept for each four bytes, so a narrower pointer is stored as its address alone.
  if (!(datum instanceof Pointer) || datum.owner === NOWHERE || storeSize < 4) return
  if (datum.address >> BigInt(storeSize * 8) !== 0n) unsupported('a pointer too narrow for its address')
  pages.mark(address, storeSize, Kind.PointerRest)
  pages.kinds[address] = Kind.PointerStart
  pages.setOwner(address, datum.provenance)
}

/** One byte for the C library: undef is as the seed chooses. */
export function readByte(m: Machine, address: number): number | Poison {
  const { kinds, bytes } = m.memory.pages
  if (kinds[address] === Kind.PointerStart || kinds[address] === Kind.PointerRest) m.revealAddress()
  if (kinds[address] < Kind.Fresh) return bytes[address]
  const { value, poison, trail } = readBits(m, address, 1)
  return poison === 0n ? Number(value) : new Poison(trail as Trail)
}

/** Null unless the type is an array, or a vector whose lanes are whole bytes. */
function strideOf(m: Machine, type: Type): number | null {
  if (type.kind === 'array') return m.layoutOf(type.element).size
  return type.kind === 'vector' && m.width(type.element) % 8 === 0 ? m.width(type.element) / 8 : null
}

function readBits(m: Machine, address: number, size: number): Bits {
  const { pages } = m.memory
  const { bigEndian } = m.layout
  const bits: Bits = { value: 0n, poison: 0n, undef: 0n, trail: null }
  if (size === 8 && ((pages.kindView.getInt32(address) | pages.kindView.getInt32(address + 4)) & ~0x03030303) === 0) {
    bits.value = pages.byteView.getBigUint64(address, !bigEndian)
    return bits
  }
  for (let index = 0; index < size; index++) {
    const at = address + (bigEndian ? size - 1 - index : index)
    const shift = BigInt(index * 8)
    if (pages.kinds[at] === Kind.Fresh) {
      bits.value |= m.choose(8, at) << shift
      bits.undef |= 0xffn << shift
      bits.trail ??= neverWritten(m, at)
      continue
    }
    bits.value |= BigInt(pages.bytes[at]) << shift
    if (pages.kinds[at] !== Kind.Flawed) continue
    const { poison, undef, trail } = pages.flaw(at)
    bits.poison |= BigInt(poison) << shift
    bits.undef |= BigInt(undef) << shift
    if (poison !== 0 || !bits.trail) bits.trail = trail
  }
  return bits
}

function neverWritten(m: Machine, address: number): Trail {
  const { name, start } = m.memory.objectOf(NULL.plus(address))
  return m.origin(`byte ${address - start} of ${name} is uninitialised`)
}

function writeBits(m: Machine, address: number, size: number, { value, poison, undef, trail }: Bits): void {
  const { pages } = m.memory
  const { bigEndian } = m.layout
  pages.mark(address, size, Kind.Plain)
  if (size === 8 && !trail) return pages.byteView.setBigUint64(address, value, !bigEndian)
  for (let index = 0; index < size; index++) {
    const at = address + (bigEndian ? size - 1 - index : index)
    const byteOf = (bits: bigint): number => Number((bits >> BigInt(index * 8)) & 0xffn)
    pages.bytes[at] = byteOf(value)
    if (trail && byteOf(poison | undef) !== 0)
      pages.setFlaw(at, { poison: byteOf(poison), undef: byteOf(undef), trail })
  }
}
