/** What the outside sees of a run, in a form that compares across two modules. */
import type { Difference } from '../../shared/model/check'
import { toBits } from '../exec/bits'
import { integerOf, isList, Pointer, Poison, Undef, type Datum } from '../exec/datum'
import type { Machine } from '../exec/machine'
import { Life, NOWHERE, type Allocation } from '../exec/memory/allocation'
import { Kind } from '../exec/memory/pages'
import { show } from '../exec/show'
import type { Type } from '../ir/types'

/** An address in an object that both runs have. */
interface Place {
  name: string
  offset: bigint
}

/** A scalar, or a pointer or byte in memory. */
interface Cell {
  value: bigint
  /** The bits that are undef. */
  loose: bigint
  isPoison: boolean
  /** Of a pointer into an object, whose address is not the same in the other run: null if nothing names the object. */
  place?: Place | null
  text: string
}

interface Bytes {
  values: Buffer
  /** The cells that are not plain bytes, by offset. */
  others: Map<number, Cell>
  pointerSize: number
  isBigEndian: boolean
}

/** Sights of two runs correspond if their `what` is the same. */
export type Sight = { what: string; kind: Difference['kind'] } & ({ cell: Cell } | { bytes: Bytes })

/** The objects that both runs have, with their names. */
export type Names = ReadonlyMap<Allocation, string>

const LARGEST_POINTEE = 4096
const UNDEF_BYTE: Cell = { value: 0n, loose: 0xffn, isPoison: false, text: 'undef' }

export class Observer {
  /** The objects to which it has seen a pointer. */
  readonly exposed = new Set<Allocation>()

  constructor(
    private readonly m: Machine,
    readonly names: Names,
  ) {}

  /** With `follows`, also what a pointer to an object without a name points to. */
  value(kind: Sight['kind'], what: string, type: Type, datum: Datum, follows: boolean): Sight[] {
    if (isList(datum)) {
      return datum.flatMap((each, at) =>
        this.value(kind, `element ${at} of ${what}`, type.member(at) as Type, each, follows),
      )
    }
    const known = datum instanceof Undef ? datum.value : datum
    const { value, undef } = toBits(this.m, type, datum)
    const cell: Cell = { value, loose: undef, isPoison: datum instanceof Poison, text: show(type, datum) }
    if (known instanceof Pointer) this.exposed.add(known.owner)
    if (!(known instanceof Pointer) || known.owner === NOWHERE) return [{ kind, what, cell }]
    cell.place = datum instanceof Undef ? null : this.placeOf(known)
    const sights: Sight[] = [{ kind, what, cell }]
    const { owner } = known
    const start = Number(integerOf(known))
    if (follows && owner.life === Life.Live && !owner.isOpaque && start >= owner.start && start < owner.end)
      sights.push(this.memory(`what ${what} points to`, start, Math.min(owner.end, start + LARGEST_POINTEE)))
    return sights
  }

  memory(what: string, start: number, end: number): Sight {
    const { layout, memory } = this.m
    const { pages } = memory
    const pointerSize = layout.pointer(0).bits / 8
    const values = Buffer.from(pages.bytes.subarray(start, end))
    const bytes: Bytes = { values, others: new Map(), pointerSize, isBigEndian: layout.bigEndian }
    for (let at = start; at < end; at++) {
      if (pages.kinds[at] !== Kind.Plain) bytes.others.set(at - start, this.oddByte(bytes, at, at - start))
    }
    return { kind: 'memory', what, bytes }
  }

  private oddByte(bytes: Bytes, address: number, offset: number): Cell {
    const { pages } = this.m.memory
    const kind: Kind = pages.kinds[address]
    const value = BigInt(pages.bytes[address])
    if (kind === Kind.Flawed) {
      const { poison, undef } = pages.flaw(address)
      return { value, loose: BigInt(undef), isPoison: poison !== 0, text: poison ? 'poison' : 'undef' }
    }
    if (kind !== Kind.PointerStart && kind !== Kind.PointerRest) return UNDEF_BYTE
    const cell: Cell = { value, loose: 0n, isPoison: false, place: null, text: 'part of a pointer' }
    const rest = pages.kinds.subarray(address + 1, address + bytes.pointerSize)
    const isWhole = offset + bytes.pointerSize <= bytes.values.length && rest.every((each) => each === Kind.PointerRest)
    if (kind === Kind.PointerRest || !isWhole) return cell
    const pointer = new Pointer(addressAt(bytes, offset), pages.owner(address))
    return { ...cell, place: this.placeOf(pointer), text: show(this.m.module.types.ptr, pointer) }
  }

  private placeOf({ owner, address }: Pointer): Place | null {
    this.exposed.add(owner)
    const name = this.names.get(owner)
    const offset = address - BigInt(owner.start)
    return name !== undefined && offset >= 0n && offset < Math.max(owner.size, 1) ? { name, offset } : null
  }
}

/** The first sight of the target that the source's does not cover. `names` are those of the target's run. */
export function compareSights(source: readonly Sight[], target: readonly Sight[], names: Names): Difference | null {
  if (source.length === 0) return null
  const starts = new Map([...names].map(([object, name]) => [name, BigInt(object.start)]))
  const covers = (allowed: Cell, cell: Cell, address: () => bigint): boolean => {
    if (allowed.isPoison || cell.isPoison) return allowed.isPoison
    if (allowed.place === undefined) return (((allowed.value ^ cell.value) | cell.loose) & ~allowed.loose) === 0n
    // An address may be too narrow to hold where its object starts.
    if (allowed.place && allowed.place.name === cell.place?.name) return allowed.place.offset === cell.place.offset
    const start = allowed.place && starts.get(allowed.place.name)
    return !allowed.place || !start || (cell.loose === 0n && address() === start + allowed.place.offset)
  }
  const byWhat = new Map(target.map((sight) => [sight.what, sight]))
  for (const sight of source) {
    const other = byWhat.get(sight.what)
    const differ = (what: string, allowed: Cell, cell: Cell): Difference => {
      const kind = cell.isPoison && sight.kind === 'result' ? 'poison' : sight.kind
      const spell = ({ text, loose }: Cell): string =>
        allowed.text === cell.text && loose !== 0n ? `${text}, open in the bits 0x${loose.toString(16)}` : text
      return { kind, what, source: spell(allowed), target: spell(cell) }
    }
    if (other && 'cell' in sight && 'cell' in other && !covers(sight.cell, other.cell, () => other.cell.value))
      return differ(sight.what, sight.cell, other.cell)
    if (!other || !('bytes' in sight) || !('bytes' in other)) continue
    const [a, b] = [sight.bytes, other.bytes]
    if (a.others.size + b.others.size === 0 && a.values.equals(b.values)) continue
    for (let at = 0; at < Math.min(a.values.length, b.values.length); at++) {
      if (a.values[at] === b.values[at] && !a.others.has(at) && !b.others.has(at)) continue
      const [allowed, cell] = [byteAt(a, at), byteAt(b, at)]
      if (!covers(allowed, cell, () => addressAt(b, at))) return differ(`byte ${at} of ${sight.what}`, allowed, cell)
    }
  }
  return null
}

function byteAt({ values, others }: Bytes, offset: number): Cell {
  return others.get(offset) ?? { value: BigInt(values[offset]), loose: 0n, isPoison: false, text: `${values[offset]}` }
}

function addressAt({ values, pointerSize, isBigEndian }: Bytes, offset: number): bigint {
  const part = [...values.subarray(offset, offset + pointerSize)]
  return (isBigEndian ? part : part.reverse()).reduce((address, byte) => (address << 8n) | BigInt(byte), 0n)
}
