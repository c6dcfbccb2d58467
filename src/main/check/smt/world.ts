/** What the encodings of both sides share: the input, the objects, and what unknown functions do. */
import { layoutOf } from '../../ir/data-layout'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import type { Type } from '../../ir/types'
import { typeText } from '../../text/printer/type'
import type { Changes } from '../changes'
import { AccessTags } from './aliasing'
import { partsOf, Terms, unmodelled, type Term } from './terms'

/** A scalar. For a pointer, `value` is its address, and `tag` its provenance; for anything else `tag` is 0. */
export interface Lane {
  value: Term
  poison: Term
  tag: Term
}

/** A value of any type: its scalars in order. */
export type Lanes = readonly Lane[]

/** A tag is an object, and above that the number of the argument on which the pointer is based, where that matters. */
export const enum Width {
  Object = 16,
  Via = 6,
  Tag = Object + Via,
  Count = 20,
}

/** Object 0 is that of null. */
export const enum Objects {
  /** From here on: stack slots that unknown functions may reach. Below are the globals and the caller's objects. */
  Escaping = 1 << 14,
  Private = 1 << 15,
  /** Of a pointer that was made from an integer. */
  Wild = (1 << 16) - 1,
}

export interface KnownObject {
  id: number
  size: number
  align: number
  /** Null for a stack slot. */
  global: Global | null
  /** Whether no other object can have its address. */
  isApart: boolean
}

export interface Obligation {
  source: Global
  target: Global
  changes: Changes
  /** How often a loop is gone round. */
  bound: number
}

type Fields = [object: Term, via: Term]

const MOST_LANES = 512

export class World {
  readonly t = new Terms()
  /** What the formula leaves out. With any of these, it can find a counterexample, and prove nothing. */
  readonly gaps = new Set<string>()
  /** What holds of every input. */
  readonly facts: Term[] = []
  readonly objects = new Map<number, KnownObject>()
  readonly tags = new AccessTags()
  readonly pointerBits: number
  readonly noTag = this.t.number(Width.Tag, 0)
  /** Whether some input could have been undef. */
  hasOpenInputs = false
  comparesAddresses = false
  private readonly fields = new Map<Term, Fields>()
  private comparisons = 0
  private readonly byKey = new Map<string, KnownObject>()

  constructor(
    readonly obligation: Obligation,
    /** Without it, no input is undef. */
    readonly hasUndefInputs: boolean,
    /** The arguments that cannot be undef, since the source at once needs them to be well defined. */
    readonly settled: ReadonlySet<string>,
  ) {
    const { bits, indexBits } = layoutOf(obligation.source.body.module).pointer(0)
    if (bits !== indexBits || bits % 8 !== 0) unmodelled('pointers with bits beside their address')
    this.pointerBits = bits
  }

  /** The scalar types of a value, in order. */
  scalarsOf(module: Module, type: Type): Type[] {
    if (type.kind === 'void') return []
    if (type.bits > 0 || (type.kind === 'pointer' && type.addressSpace === 0)) return [type]
    if ((!type.isAggregate && type.kind !== 'vector') || type.scalable || type.opaque || type.count > MOST_LANES)
      unmodelled(`the type ${typeText(module, type)}`)
    const members = type.kind === 'struct' ? type.subtypes : new Array<Type>(type.count).fill(type.element)
    const scalars = members.flatMap((member) => this.scalarsOf(module, member))
    return scalars.length > MOST_LANES ? unmodelled('a value of this size') : scalars
  }

  /** A number for one comparison of the two sides. */
  newPurpose(): number {
    return ++this.comparisons
  }

  widthOf(scalar: Type): number {
    return scalar.bits || this.pointerBits
  }

  /** The same key gives both sides the same object. */
  object(key: string, first: number, traits: Omit<KnownObject, 'id'>): KnownObject {
    const { t } = this
    let object = this.byKey.get(key)
    if (!object) {
      if (this.byKey.size > Objects.Escaping / 4) unmodelled('this many objects')
      object = { ...traits, id: first + this.byKey.size + 1 }
      this.byKey.set(key, object)
      const id = t.number(Width.Object, object.id)
      const size = t.number(this.pointerBits, object.size)
      // What the module only declares may be larger than it says.
      const isExact = !traits.global?.isDeclaration
      this.facts.push(isExact ? t.equal(this.sizeOf(id), size) : t.apply('bvule', size, this.sizeOf(id)))
      this.facts.push(t.not(t.is(this.baseOf(id), 0)), this.isAligned(this.baseOf(id), object.align))
      if (traits.global)
        this.facts.push(
          t.equal(this.isWritable(id), t.truth(traits.global.kind === 'variable' && !traits.global.isConstant)),
        )
      if (traits.global) this.facts.push(this.isLasting(id))
      this.objects.set(object.id, object)
    }
    return object
  }

  /** The provenance of a pointer from outside: any object whose number has that many bits, but for that of null. */
  anyTag(name: string, bits: number, via: Term, ...args: Term[]): Term {
    const { t } = this
    const drawn = t.resize(t.input(`${name}_object`, bits, ...args), Width.Object)
    const object = t.ite(t.is(drawn, 0), t.number(Width.Object, Objects.Escaping - 1), drawn)
    return t.concat([object, via])
  }

  objectOf(tag: Term): Term {
    return this.fieldsOf(tag)[0]
  }

  viaOf(tag: Term): Term {
    return this.fieldsOf(tag)[1]
  }

  baseOf(object: Term): Term {
    const { t, pointerBits } = this
    return t.ite(t.is(object, 0), t.number(pointerBits, 0), t.input('base', pointerBits, object))
  }

  /** An object is not at null, does not wrap around, and fills less than half of the address space. */
  sizeOf(object: Term): Term {
    const { t, pointerBits } = this
    const known = this.objects.get(Number(object.constant ?? 0))
    if (known && !known.global?.isDeclaration) return t.number(pointerBits, known.size)
    const base = this.baseOf(object)
    const size = t.resize(t.input('size', pointerBits - 1, object), pointerBits)
    const fits = t.and(t.not(t.is(base, 0)), t.apply('bvule', base, t.apply('bvadd', base, size)))
    return t.ite(fits, size, t.number(pointerBits, 0))
  }

  isLocal(object: Term): Term {
    return this.t.apply('bvule', this.t.number(Width.Object, Objects.Escaping), object)
  }

  isWritable(object: Term): Term {
    return this.t.or(this.isLocal(object), this.t.input('writable', 0, object))
  }

  /** Whether no call can free it. */
  isLasting(object: Term): Term {
    return this.t.or(this.isLocal(object), this.t.input('lasting', 0, object))
  }

  isAligned(address: Term, align: number): Term {
    const bits = Math.min(Math.log2(align), address.bits)
    return bits === 0 ? this.t.true : this.t.is(this.t.extract(address, 0, bits), 0)
  }

  /** That known objects do not overlap, where that can matter. */
  separation(): Term[] {
    const { t } = this
    const spans = [...this.objects.values()].filter(
      ({ isApart, size }) => this.comparesAddresses && isApart && size > 0,
    )
    const start = ({ id }: KnownObject): Term => this.baseOf(t.number(Width.Object, id))
    const isBefore = (a: KnownObject, b: KnownObject): Term => t.apply('bvule', t.plus(start(a), a.size), start(b))
    return spans.slice(0, 16).flatMap((a, at) => spans.slice(0, at).map((b) => t.or(isBefore(a, b), isBefore(b, a))))
  }

  /** Taken through each choice among tags, so that it stays plain which objects a pointer cannot be in. */
  private fieldsOf(tag: Term): Fields {
    const { t, fields } = this
    for (const term of partsOf([tag], (each) => each.bits === Number(Width.Tag) && !fields.has(each))) {
      const [first, second, third] = term.args
      const [a, b] = [second, third].map((each) => fields.get(each))
      if (term.op === 'ite' && a && b) fields.set(term, [t.ite(first, a[0], b[0]), t.ite(first, a[1], b[1])])
      else if (term.op === 'concat' && second.bits === Number(Width.Object)) fields.set(term, [second, first])
      else fields.set(term, [t.extract(term, 0, Width.Object), t.extract(term, Width.Object, Width.Via)])
    }
    return fields.get(tag) as Fields
  }
}
