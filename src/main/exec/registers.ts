import { withRoom } from '../ir/tables'
import type { Type } from '../ir/types'
import { Pointer, type Datum } from './datum'
import { NOWHERE } from './memory/allocation'
import type { Provenance } from './promises/loan'

/** Where an operand is. An even slot is a constant; an odd one is a local, and counts from its frame's base. */
export type Slot = number

export const localSlot = (local: number): Slot => local * 2 + 1
export const locate = (slot: Slot, base: number): number => slot + (base & -(slot & 1))

export interface RegisterSnapshot {
  numbers: Float64Array
  halves: Int32Array
  owners: Provenance[]
  boxes: Datum[]
}

/** In `boxes`: the value is an `i64` in `halves`. */
export const HALVED: Datum = []

const EXACT = 2n ** 53n
const scratch = new DataView(new ArrayBuffer(8))

/**
 * The values of all frames, and the constants. One that a double holds exactly is in `numbers`, with a pointer's
 * provenance in `owners`. Any other is NaN there and lies in `boxes`, so it fails every test of the quick loop.
 */
export class Registers {
  numbers = new Float64Array(1024)
  /** The low and then the high 32 bits for each register. */
  halves: Int32Array = new Int32Array(2048)
  readonly owners = new Array<Provenance>(1024).fill(NOWHERE)
  readonly boxes = new Array<Datum>(1024).fill(0n)
  /** Slot 0 is the constant zero, which stands for an operand that is not there. */
  private constantEnd = 2
  /** The end of the deepest frame so far. */
  reserved = 0

  reserve(end: number): void {
    this.reserved = Math.max(this.reserved, end)
    this.grow(end)
  }

  private grow(end: number): void {
    if (end <= this.numbers.length) return
    const numbers = new Float64Array(Math.max(end, this.numbers.length * 2))
    numbers.set(this.numbers)
    this.numbers = numbers
    this.halves = withRoom(this.halves, 2 * numbers.length)
    while (this.owners.length < numbers.length) {
      this.owners.push(NOWHERE)
      this.boxes.push(0n)
    }
  }

  addConstant(type: Type, datum: Datum): Slot {
    const slot = this.constantEnd
    this.grow((this.constantEnd += 2))
    this.write(slot, type, datum)
    return slot
  }

  read(index: number, type: Type): Datum {
    const number = this.numbers[index]
    if (this.isHalved(index)) return (BigInt(this.halves[2 * index + 1]) << 32n) | BigInt(this.halves[2 * index] >>> 0)
    if (number !== number) return this.boxes[index]
    if (type.kind === 'integer') return BigInt(number)
    if (type.kind === 'pointer') return new Pointer(BigInt(number), this.owners[index])
    if (type.kind === 'float') {
      scratch.setFloat32(0, number)
      return BigInt(scratch.getUint32(0))
    }
    scratch.setFloat64(0, number)
    return scratch.getBigUint64(0)
  }

  write(index: number, type: Type, datum: Datum): void {
    const number = (this.numbers[index] = numberOf(type, datum))
    if (typeof datum === 'bigint' && type.kind === 'integer' && type.bits === 64) {
      this.boxes[index] = HALVED
      this.halves[2 * index] = Number(BigInt.asIntN(32, datum))
      this.halves[2 * index + 1] = Number(datum >> 32n)
    } else if (number !== number) this.boxes[index] = datum
    else if (datum instanceof Pointer) this.owners[index] = datum.provenance
  }

  isHalved(index: number): boolean {
    return Number.isNaN(this.numbers[index]) && this.boxes[index] === HALVED
  }

  copyHalves(to: number, from: number): void {
    if (this.boxes[to] !== HALVED) this.boxes[to] = HALVED
    this.halves[2 * to] = this.halves[2 * from]
    this.halves[2 * to + 1] = this.halves[2 * from + 1]
  }

  /** Of the locals below `end`. */
  snapshot(end: number): RegisterSnapshot {
    return {
      numbers: this.numbers.slice(0, end),
      halves: this.halves.slice(0, 2 * end),
      owners: this.owners.slice(0, end),
      boxes: this.boxes.slice(0, end),
    }
  }

  restore({ numbers, halves, owners, boxes }: RegisterSnapshot): void {
    for (let index = 1; index < numbers.length; index += 2) {
      this.numbers[index] = numbers[index]
      this.halves[2 * index] = halves[2 * index]
      this.halves[2 * index + 1] = halves[2 * index + 1]
      this.owners[index] = owners[index]
      this.boxes[index] = boxes[index]
    }
  }
}

/** The number that stands for a value; NaN if there is none. */
function numberOf(type: Type, datum: Datum): number {
  if (typeof datum !== 'bigint') return datum instanceof Pointer && datum.address < EXACT ? Number(datum.address) : NaN
  if (type.kind === 'integer') return datum < EXACT && datum > -EXACT ? Number(datum) : NaN
  if (type.kind === 'float') {
    scratch.setUint32(0, Number(datum))
    return scratch.getFloat32(0)
  }
  if (type.kind !== 'double') return NaN
  scratch.setBigUint64(0, datum)
  return scratch.getFloat64(0)
}
