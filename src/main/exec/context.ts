import { layoutOf, type DataLayout, type TypeLayout } from '../ir/data-layout'
import type { Module } from '../ir/module'
import { signed, unsigned } from '../ir/semantics/integer'
import type { Type } from '../ir/types'
import { typeText } from '../text/printer/type'
import { findFlaw, integerOf, isList, mapLanes, Pointer, Poison, Undef } from './datum'
import type { Datum, Known, Lane, Trail } from './datum'
import { NOWHERE } from './memory/allocation'
import { unsupported } from './outcome'
import type { Site } from './site'

/** A longer trail keeps its start and its newest stop. */
const LONGEST_TRAIL = 48
/** Of a vector, array or struct that is held as a value. */
const LARGEST_VALUE_BYTES = 1 << 20

/** What computing a value needs: the layout, the seed, and the place and time to put on a trail. */
export class Context {
  readonly layout: DataLayout
  /** The instruction that runs next; null while constants are computed, and after the end. */
  site: Site | null = null
  /** How many instructions have run. Phis run as a part of the branch before them. */
  steps = 0

  constructor(
    readonly module: Module,
    readonly seed: number,
  ) {
    this.layout = layoutOf(module)
  }

  layoutOf(type: Type): TypeLayout {
    const layout = this.layout.of(type)
    if (layout && !layout.scalable) return layout
    return unsupported(this.layout.error ?? `the type ${typeText(this.module, type)}, which has no fixed size`)
  }

  /** Of a scalar. */
  width(type: Type): number {
    return type.bits || this.layoutOf(type).bits
  }

  /** The scalar of that type with those low bits. A pointer gets no provenance. */
  fromBits(type: Type, bits: bigint): Known {
    if (type.kind === 'integer') return signed(type.bits, bits)
    const value = unsigned(this.width(type), bits)
    return type.kind === 'pointer' ? new Pointer(value, NOWHERE) : value
  }

  /** A value of any type, made lane by lane. */
  build(type: Type, make: (scalar: Type, offset: number) => Lane, offset = 0): Datum {
    if (!type.isAggregate && type.kind !== 'vector') return make(type, offset)
    const { size, offsets } = this.layoutOf(type)
    if (Math.max(size, type.count) > LARGEST_VALUE_BYTES) unsupported('a value of more than 1 MiB outside memory')
    if (type.kind === 'struct') return type.subtypes.map((field, at) => this.build(field, make, offset + offsets[at]))
    const stride = this.layoutOf(type.element).size
    return Array.from({ length: type.count }, (_, at) => this.build(type.element, make, offset + at * stride))
  }

  /** Arbitrary bits, which depend on the seed and `salt` alone, so that a replay chooses alike. Seed 0 gives zeros. */
  choose(bits: number, salt: number): bigint {
    let chosen = 0n
    for (let done = 0; done < bits && this.seed !== 0; done += 32) {
      let hash = Math.imul(this.seed, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b) ^ done
      hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d)
      hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b)
      chosen = (chosen << 32n) | BigInt((hash ^ (hash >>> 16)) >>> 0)
    }
    return unsigned(bits, chosen)
  }

  origin(note: string, flag = ''): Trail {
    return { site: this.site, step: this.steps, note, flag, from: null, length: 1 }
  }

  poison(note: string, flag = ''): Poison {
    return new Poison(this.origin(note, flag))
  }

  /** Adds the current instruction to a trail. One that a loop brings back here is cut at its earlier visit. */
  extend(trail: Trail, note = '', site = this.site): Trail {
    let from = trail.length >= LONGEST_TRAIL && trail.from ? trail.from : trail
    for (let stop = from; stop.from; stop = stop.from) if (stop.site === site && stop.note === note) from = stop.from
    return { site, step: this.steps, note, flag: '', from, length: from.length + 1 }
  }

  /** The same value, with the current instruction on the trail of each flawed lane. */
  pass(datum: Datum, note = '', site = this.site): Datum {
    if (typeof datum === 'bigint' || !findFlaw(datum)) return datum
    return mapLanes(datum, (lane) => {
      if (lane instanceof Poison) return new Poison(this.extend(lane.trail, note, site))
      return lane instanceof Undef ? new Undef(lane.value, lane.other, this.extend(lane.trail, note, site)) : lane
    })
  }

  /** Applies an operation that gives poison for any poison operand. */
  strictly<Operand extends Known = bigint>(lanes: readonly Lane[], apply: (...known: Operand[]) => Lane): Lane {
    let undef: Undef | null = null
    for (const lane of lanes) {
      if (lane instanceof Poison) return new Poison(this.extend(lane.trail))
      if (lane instanceof Undef) undef ??= lane
    }
    if (!undef) return apply(...(lanes as Operand[]))
    const under = (choice: 'value' | 'other'): Lane =>
      apply(...(lanes.map((lane) => (lane instanceof Undef ? lane[choice] : lane)) as Operand[]))
    return this.either(under('value'), under('other'), undef.trail)
  }

  /** What is `first` under the seed's choice of undef, and `second` under the opposite choice. */
  either(first: Lane, second: Lane, trail: Trail): Lane {
    if (first instanceof Poison || second instanceof Poison) return first
    const value = first instanceof Undef ? first.value : first
    const other = second instanceof Undef ? second.other : second
    return integerOf(value) === integerOf(other) ? value : new Undef(value, other, this.extend(trail))
  }
}

/** Applies `apply` to scalars, or to each lane of vectors; a scalar among vectors stands in every lane. */
export function laneWise(operands: readonly Datum[], apply: (lanes: Lane[], index: number) => Lane): Datum {
  const vector = operands.find(isList)
  if (!vector) return apply(operands as Lane[], 0)
  const lanesAt = (index: number): Lane[] => operands.map((each) => (isList(each) ? each[index] : each) as Lane)
  return vector.map((_, index) => apply(lanesAt(index), index))
}
