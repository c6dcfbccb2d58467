/** Memory as the list of what was written, each write under its condition. A byte is a lane of eight bits. */
import type { Type } from '../../ir/types'
import { allows, limitsCapture, named, type Access } from '../attributes'
import type { AccessTag } from './aliasing'
import type { Encoding } from './encoding'
import { unmodelled, type Term } from './terms'
import { Width, Objects, type Lane, type Lanes } from './world'

interface Write {
  covers(object: Term, address: Term): Term
  byte(object: Term, address: Term): Lane
}

export interface Touch {
  reach: Term
  pointer: Lane
  size: Term
  access: Access
  tag: AccessTag | null
}

const MOST_BYTES = 1024

export class SymbolicMemory {
  readonly writes: Write[] = []
  /** The bytes of the constants, by object. */
  readonly constants = new Map<number, Lanes>()
  /** Of the stack slots that have lifetime markers. */
  readonly liveness = new Map<number, Term>()
  readonly touches: Touch[] = []
  /** The address and tag of each pointer that was stored. */
  private readonly stored = new Set<string>()

  constructor(private readonly s: Encoding) {}

  /** After the first `count` writes. */
  read(object: Term, address: Term, count = this.writes.length): Lane {
    const { s } = this
    const { t } = s
    const candidates: [Term, Lane][] = []
    for (const [id, bytes] of this.constants) {
      const start = s.world.baseOf(t.number(Width.Object, id))
      if (t.is(object, id) !== t.false)
        candidates.push([t.is(object, id), this.byteAt(bytes, t.apply('bvsub', address, start))])
    }
    for (let at = count - 1; at >= 0 && candidates.at(-1)?.[0] !== t.true; at--) {
      const covers = this.writes[at].covers(object, address)
      if (covers !== t.false) candidates.push([covers, this.writes[at].byte(object, address)])
    }
    const oldest =
      candidates.at(-1)?.[0] === t.true
        ? (candidates.pop() as [Term, Lane])[1]
        : this.outside('m', Width.Object - 2, object, address)
    return candidates.reduceRight((older, [condition, byte]) => s.select(condition, byte, older), oldest)
  }

  load(type: Type, address: Lane, align: number, tag: AccessTag | null): Lanes {
    const { s } = this
    const { t, world } = s
    const size = t.number(world.pointerBits, s.layoutOf(type).storeSize)
    const pointer = this.access(address, size, align, 'read', tag)
    const object = world.objectOf(pointer.tag)
    const isDead = t.not(this.isInLifetime(object))
    return this.piecesOf(type).flatMap(({ type: piece, offset }) => {
      const length = s.layoutOf(piece).storeSize
      const bytes = Array.from({ length }, (_, at) => this.read(object, t.plus(pointer.value, offset + at)))
      const lanes = s.recut(bytes, world.widthOf(piece.scalar)).map((lane) => s.poisonIf(lane, isDead))
      if (piece.kind === 'pointer') return { ...lanes[0], tag: this.provenanceOf(bytes, lanes[0].value) }
      for (const byte of bytes) this.capture(byte)
      return lanes
    })
  }

  store(type: Type, address: Lane, align: number, tag: AccessTag | null, lanes: Lanes): void {
    const { s } = this
    const bytes = this.bytesOf(type, lanes, () => s.undef(8))
    if (bytes.length === 0) return
    const size = s.t.number(s.world.pointerBits, bytes.length)
    const pointer = this.access(address, size, align, 'write', tag)
    for (const lane of lanes) this.capture(lane, s.t.not(this.isPrivate(s.world.objectOf(pointer.tag))))
    if (type.kind === 'pointer' && lanes[0].tag !== s.world.noTag)
      this.stored.add(`${lanes[0].value.id} ${lanes[0].tag.id}`)
    this.write(pointer, size, (offset) => this.byteAt(bytes, offset))
  }

  write(pointer: Lane, size: Term, byte: (offset: Term) => Lane): void {
    const { t, world, reach } = this.s
    const offsetOf = (address: Term): Term => t.apply('bvsub', address, pointer.value)
    this.writes.push({
      covers: (object, address) =>
        t.and(reach, t.equal(object, world.objectOf(pointer.tag)), t.apply('bvult', offsetOf(address), size)),
      byte: (_, address) => byte(offsetOf(address)),
    })
  }

  /** An unknown function may write anything, to all that it can reach. */
  havoc(): void {
    const { t, reach, callCount } = this.s
    this.writes.push({
      covers: (object) => t.and(reach, t.not(this.isPrivate(object))),
      byte: (object, address) => this.outside('h', Width.Object - 1, object, address, callCount),
    })
  }

  /** Notes when an access is undefined behaviour, and gives the pointer. One of no bytes touches nothing. */
  access(address: Lane, size: Term, align: number, access: Access, tag: AccessTag | null): Lane {
    const { s } = this
    const { t, world } = s
    const isEmpty = t.is(size, 0)
    const pointer = s.defined(address, t.not(isEmpty))
    const object = world.objectOf(pointer.tag)
    s.escape(t.is(object, Objects.Wild), 'an access through a pointer that was made from an integer')
    const isValid = t.and(this.isDereferenceable(pointer, size), world.isAligned(pointer.value, align))
    const isDead = t.not(this.isInLifetime(object))
    const isRefused = access === 'write' ? t.or(isDead, t.not(world.isWritable(object))) : t.false
    s.fault(t.and(t.not(isEmpty), t.or(t.not(isValid), isRefused)))
    s.doubt(t.and(t.not(isEmpty), isDead))
    this.keepPromises({ reach: t.and(s.reach, t.not(isEmpty)), pointer, size, access, tag })
    return pointer
  }

  isDereferenceable({ value, tag }: Lane, size: Term): Term {
    const { t, world, callCount } = this.s
    const object = world.objectOf(tag)
    const room = world.sizeOf(object)
    const offset = t.apply('bvsub', value, world.baseOf(object))
    const isAlive = t.or(world.isLasting(object), t.input('alive', 0, object, callCount))
    return t.and(t.apply('bvule', size, room), t.apply('bvule', offset, t.apply('bvsub', room, size)), isAlive)
  }

  /** A use that lets a pointer, or something about it, outlive the call. */
  capture({ tag }: Lane, condition = this.s.t.true): void {
    const { s } = this
    s.parameters.forEach((attributes, at) => {
      if (limitsCapture(attributes)) s.doubt(s.t.and(condition, s.t.is(s.world.viaOf(tag), at + 1)))
    })
  }

  bytesOf(type: Type, lanes: Lanes, padding: () => Lane): Lanes {
    const { s } = this
    const bytes = new Array<Lane | undefined>(s.layoutOf(type).storeSize).fill(undefined)
    let next = 0
    for (const { type: piece, offset } of this.piecesOf(type)) {
      const own = lanes.slice(next, (next += piece.kind === 'vector' ? piece.count : 1))
      s.recut(own, 8).forEach((byte, at) => (bytes[offset + at] = { ...byte, tag: own[0].tag }))
    }
    return bytes.map((byte) => byte ?? padding())
  }

  isPrivate(object: Term): Term {
    return this.s.t.apply('bvule', this.s.t.number(Width.Object, Objects.Private), object)
  }

  /** The scalars and vectors of a value in memory. */
  private piecesOf(type: Type, offset = 0): { type: Type; offset: number }[] {
    const { s } = this
    const { storeSize, offsets, bits } = s.layoutOf(type)
    if (storeSize > MOST_BYTES || type.count > MOST_BYTES) unmodelled('a value of this size')
    if (type.kind === 'struct') return type.subtypes.flatMap((field, at) => this.piecesOf(field, offset + offsets[at]))
    if (type.kind === 'array') {
      const stride = s.layoutOf(type.element).size
      return Array.from({ length: type.count }, (_, at) => this.piecesOf(type.element, offset + at * stride)).flat()
    }
    if (bits % 8 !== 0 || s.world.widthOf(s.scalarsOf(type)[0]) % 8 !== 0) unmodelled('a part of a byte in memory')
    if (type.kind === 'vector' && type.element.kind === 'pointer') unmodelled('a vector of pointers in memory')
    return [{ type, offset }]
  }

  private byteAt(bytes: Lanes, offset: Term): Lane {
    const { s } = this
    if (offset.constant !== null) return bytes.at(Number(offset.constant)) ?? bytes[0]
    return bytes.reduce((others, byte, at) => s.select(s.t.is(offset, at), byte, others))
  }

  /** Bytes that an integer was stored to have no provenance. */
  private provenanceOf(bytes: Lanes, address: Term): Term {
    const { t, world } = this.s
    const [{ tag: first }] = bytes
    if (this.stored.has(`${address.id} ${first.id}`) && bytes.every(({ tag }) => tag === first)) return first
    const isPlain = t.or(...bytes.map(({ tag }) => t.is(tag, 0)))
    return t.ite(isPlain, t.ite(t.is(address, 0), world.noTag, t.number(Width.Tag, Objects.Wild)), bytes[0].tag)
  }

  /** A byte as the caller, or an unknown function, left it. */
  private outside(name: string, objectBits: number, ...place: Term[]): Lane {
    const { s } = this
    const { t } = s
    const picked = [...place, ...s.pick('memory', ...place)]
    const via = name === 'h' ? t.input('h_via', Width.Via, ...picked) : t.number(Width.Via, 0)
    return {
      value: t.input(`${name}_value`, 8, ...picked),
      poison: t.input(`${name}_poison`, 0, ...place),
      tag: s.world.anyTag(name, objectBits, via, ...picked),
    }
  }

  private isInLifetime(object: Term): Term {
    const { t } = this.s
    return t.and(...[...this.liveness].map(([id, isLive]) => t.implies(t.is(object, id), isLive)))
  }

  /** What the function's attributes say of its own accesses. */
  private keepPromises(touch: Touch): void {
    const { s } = this
    const { t, world } = s
    const { pointer, access, reach } = touch
    const object = world.objectOf(pointer.tag)
    const via = world.viaOf(pointer.tag)
    const isBreach = t.and(
      reach,
      t.not(world.isLocal(object)),
      t.or(
        allows(s.own, access, 'other')
          ? t.false
          : t.and(t.is(via, 0), t.not(t.or(...[...this.constants.keys()].map((id) => t.is(object, id))))),
        allows(s.own, access, 'argmem') ? t.false : t.not(t.is(via, 0)),
        ...s.parameters.map((attributes, at) => (allows(attributes, access) ? t.false : t.is(via, at + 1))),
      ),
    )
    // Memory that never changes may be read by anyone.
    const mayOnlyWrite = [s.own, ...s.parameters].some((list) => allows(list, 'write') && !allows(list, 'read'))
    // A copy that is passed by value may count as the function's own memory.
    const isCopy = t.or(...s.parameters.map((list, at) => (named(list, 'byval') ? t.is(via, at + 1) : t.false)))
    if (access === 'write') s.fault(t.and(isBreach, t.not(isCopy)))
    else if (!mayOnlyWrite) s.fault(t.and(isBreach, t.not(isCopy), world.isWritable(object)))
    s.doubt(isBreach)
    s.parameters.forEach((attributes, at) => {
      if (!named(attributes, 'noalias')) return
      for (const earlier of this.touches.filter((each) => each.access === 'write' || access === 'write')) {
        const isMixed = t.differ(t.is(via, at + 1), t.is(world.viaOf(earlier.pointer.tag), at + 1))
        s.fault(t.and(reach, earlier.reach, isMixed, this.overlap(pointer, touch.size, earlier.pointer, earlier.size)))
      }
    })
    for (const { tag, ...earlier } of s.isSource ? this.touches : []) {
      if (!tag || !touch.tag || (earlier.access === 'read' && access === 'read') || tag.type.mayAlias(touch.tag.type))
        continue
      s.fault(
        t.and(
          reach,
          earlier.reach,
          t.not(world.isLocal(object)),
          this.overlap(pointer, touch.size, earlier.pointer, earlier.size),
        ),
      )
    }
    this.touches.push(touch)
  }

  overlap(a: Lane, sizeOfA: Term, b: Lane, sizeOfB: Term): Term {
    const { t, world } = this.s
    const startsIn = (inner: Lane, outer: Lane, size: Term): Term =>
      t.apply('bvult', t.apply('bvsub', inner.value, outer.value), size)
    return t.and(
      t.equal(world.objectOf(a.tag), world.objectOf(b.tag)),
      t.or(startsIn(a, b, sizeOfB), startsIn(b, a, sizeOfA)),
    )
  }
}
