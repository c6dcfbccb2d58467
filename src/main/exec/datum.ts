/** What a value is while a program runs. All of it is immutable. */
import type { Allocation } from './memory/allocation'
import type { Provenance } from './promises/loan'
import type { Site } from './site'

/** One stop on the way of a poison or undef value. The last one, with no `from`, made it. */
export interface Trail {
  /** Null for a constant. */
  site: Site | null
  /** How many instructions had run. */
  step: number
  note: string
  /** The flag, attribute or metadata that made the poison, as IR spells it; else empty. */
  flag: string
  from: Trail | null
  length: number
}

export class Pointer {
  /** `address` is unsigned. The provenance is `NOWHERE` for null and for what was once an integer. */
  constructor(
    readonly address: bigint,
    readonly provenance: Provenance,
  ) {}

  get owner(): Allocation {
    return this.provenance.object
  }

  plus(bytes: number): Pointer {
    return new Pointer(this.address + BigInt(bytes), this.provenance)
  }
}

export class Poison {
  constructor(readonly trail: Trail) {}
}

/**
 * A value that depends on `undef`: what it is under the seed's choice, and under the opposite choice of each bit. The
 * two always differ, which proves that it is not well defined; where they come to agree, the value is a plain one.
 */
export class Undef {
  constructor(
    readonly value: Known,
    readonly other: Known,
    readonly trail: Trail,
  ) {}
}

/** An integer, sign-extended from its width; the bits of a float; or a pointer. */
export type Known = bigint | Pointer
export type Flawed = Poison | Undef
export type Lane = Known | Flawed
/** A vector, array or struct is the list of its members. */
export type Datum = Lane | readonly Datum[]

export const isList = (datum: Datum): datum is readonly Datum[] => Array.isArray(datum)
export const isFlawed = (datum: Datum): datum is Flawed => datum instanceof Poison || datum instanceof Undef
export const integerOf = (known: Known): bigint => (typeof known === 'bigint' ? known : known.address)
export const flawName = (flawed: Flawed): 'poison' | 'undef' => (flawed instanceof Poison ? 'poison' : 'undef')

export function mapLanes(datum: Datum, change: (lane: Lane) => Lane): Datum {
  return isList(datum) ? datum.map((member) => mapLanes(member, change)) : change(datum)
}

/** The first lane that is not well defined. */
export function findFlaw(datum: Datum): Flawed | null {
  if (!isList(datum)) return isFlawed(datum) ? datum : null
  for (const member of datum) {
    const flaw = findFlaw(member)
    if (flaw) return flaw
  }
  return null
}
