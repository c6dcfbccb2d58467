/**
 * The promises of a source that the interpreter takes on trust. A run that may have broken one may have had undefined
 * behaviour, so it is stopped, and accuses nobody.
 */
import { findFlaw, Pointer, Undef, type Datum } from '../exec/datum'
import type { Frame } from '../exec/frame'
import { findBuiltin } from '../exec/library'
import type { Link } from '../exec/link'
import { isHeap, NOWHERE, type Allocation } from '../exec/memory/allocation'
import { Kind } from '../exec/memory/pages'
import { unsupported } from '../exec/outcome'
import type { TypeTag } from '../exec/promises/type-tags'
import { localSlot } from '../exec/registers'
import type { Site } from '../exec/site'
import { alignmentOf } from '../exec/step'
import type { Attribute, Signature } from '../ir/attributes'
import { Flag, Op } from '../ir/opcodes'
import type { Value } from '../ir/value'
import { allAttributes, allows, limitsCapture, meaningful, metadataOf } from './attributes'
import { named, RESTRICTIONS, unknownAttribute, words, type Access } from './attributes'
import { linksInProgress } from './library-promises'
import type { Trial } from './trial'

const OTHERS = words(`
  noreturn returned nocapture captures noalias nofpclass byval sret dead_on_unwind dead_on_return writable initializes
  speculatable convergent noduplicate nocreateundeforpoison`)
const KNOWN_METADATA = words(`
  range nonnull noundef align dereferenceable dereferenceable_or_null tbaa tbaa.struct llvm.loop alias.scope noalias`)
const HEAP_ALIGNMENT = 16
const FLOAT_MODE = /^(denormal|unsafe-fp|no-(nans|infs|signed-zeros))/

interface PointerArgument {
  object: Allocation
  address: bigint
  attributes: readonly Attribute[]
}

/** What one call in progress has promised. */
interface Pledge {
  own: readonly Attribute[]
  pointers: PointerArgument[]
  /** That of the first object made in the call. */
  serial: number
}

interface TypedAccess {
  tag: TypeTag
  access: Access
}

export class TrustedPromises {
  private readonly pledges = new WeakMap<Frame, Pledge>()
  private readonly alignments = new WeakMap<Allocation, number>()
  private readonly lastAccesses = new WeakMap<Allocation, Map<bigint, TypedAccess>>()
  /** For an object, the serial of the oldest object in which a pointer to it was stored. */
  private readonly holders = new WeakMap<Allocation, number>()
  private readonly checked = new Set<Site>()

  constructor(private readonly m: Trial) {}

  noteSlot(site: Site, { owner }: Pointer): void {
    this.alignments.set(owner, alignmentOf(this.m, site))
  }

  beforeStep(): void {
    const { m } = this
    const [site, frame] = [m.site as Site, m.frame as Frame]
    if (site.failure) throw site.failure
    if (!this.pledges.has(frame)) this.enter(frame)
    if (!this.checked.has(site)) this.checkMetadata(site)
    const operands = m.operandsOf(site)
    const [first] = operands
    // This run knows no addresses, so such a pointer can only have met its object by chance.
    if (operands.some((each) => each instanceof Pointer && each.owner !== m.memory.objectOf(each)))
      unsupported('an address that is right by luck')
    if (site.opcode === Op.Call || site.opcode === Op.Invoke) this.checkCall(site, operands)
    if (site.opcode === Op.Ret && operands.length > 0) this.checkResult(frame, first)
    if (site.opcode === Op.PtrToInt && first instanceof Pointer) m.observer.exposed.add(first.owner)
    if (site.opcode < Op.Load || site.opcode > Op.AtomicRMW || site.opcode === Op.Fence) return
    const pointer = operands[site.opcode === Op.Store ? 1 : 0]
    if (!(pointer instanceof Pointer)) return
    if (site.opcode === Op.Store && first instanceof Pointer)
      this.holders.set(first.owner, Math.min(this.holders.get(first.owner) ?? Infinity, pointer.owner.serial))
    const type = site.opcode === Op.Load ? site.type : site.types[site.opcode === Op.Store ? 0 : 1]
    const { storeSize } = m.layoutOf(type)
    if (site.opcode !== Op.Store) this.checkAccess(pointer, storeSize, 'read')
    if (site.opcode !== Op.Load) this.checkAccess(pointer, storeSize, 'write')
    if (type.scalar.bits % 8 !== 0 && type !== pointer.owner.type) unsupported('an access to a part of a byte')
    if (alignmentOf(m, site) > this.alignmentOf(pointer.owner)) unsupported('an access that is aligned by luck')
  }

  /** What only the end of the run can tell, once it has been observed. */
  mayBeBroken(): boolean {
    return this.hasCaptured() || this.endsInsideCall()
  }

  /** The interpreter reports a failed assertion in a `pure` function as just that, though the call may be dropped. */
  private endsInsideCall(): boolean {
    const { outcome, site } = this.m
    const links = [...(site?.link ? [site.link] : []), ...linksInProgress(this.m)]
    const isThrow = site?.link?.name.includes('throw') ?? false
    // With `mustprogress` anywhere around it, a call that writes nothing is taken to return.
    const isQuiet = ({ attributes }: Link): boolean =>
      !allows(attributes, 'write', 'other') && !allows(attributes, 'write', 'inaccessiblemem')
    return (
      outcome?.kind === 'exited' &&
      links.some((link) => link.willReturn || isQuiet(link) || (isThrow && link.neverUnwinds))
    )
  }

  private hasCaptured(): boolean {
    const { m } = this
    const sets = m.side.entry.signature?.paramAttributes ?? []
    // Where poison and undef go is not followed.
    const isExposed = (datum: Datum): boolean => !(datum instanceof Pointer) || m.observer.exposed.has(datum.owner)
    return sets.some((set, at) => limitsCapture(meaningful(m.module, set)) && isExposed(m.args[at]))
  }

  private enter(frame: Frame): void {
    const { m } = this
    const { module } = m
    const signature = frame.routine.global.signature as Signature
    const odd = unknownAttribute(frame.link, OTHERS)
    if (odd) unsupported(`the attribute ${odd.name}`)
    for (const { strings } of module.attributes.expand(signature.functionAttributes)) {
      const [key = '', value = 'false'] = strings.map((atom) => module.atoms.text(atom))
      if (FLOAT_MODE.test(key) && !/^(ieee(,ieee)?|false)$/.test(value)) unsupported('a floating-point mode')
    }
    const name = module.nameOf(frame.routine.global)
    const { hasLocalLinkage, linkage } = frame.routine.global
    const isOwn = hasLocalLinkage || linkage === 'available_externally' || !isTakenForBuiltin(frame.link)
    if ((!frame.caller || !isOwn) && findBuiltin(name))
      unsupported(`@${name}, which a compiler takes for the C library's`)
    const args = signature.type.params.map((type, at) => m.read(frame, localSlot(at + 1), type))
    this.checkRestrictions(signature, args)
    const pointers = args.flatMap((datum, at) =>
      datum instanceof Pointer && datum.owner !== NOWHERE
        ? { object: datum.owner, address: datum.address, attributes: meaningful(module, signature.paramAttributes[at]) }
        : [],
    )
    for (const { object, address, attributes } of frame.caller ? [] : pointers) {
      const isShared = pointers.filter((other) => other.object === object).length > 1
      const isPlain = !isShared && object.writeEnd >= 0 && address + 64n <= object.end
      if (isShared && named(attributes, 'noalias')) unsupported('noalias arguments that overlap')
      const demanding = attributes.find(({ name }) => /^(sret|writable|initializes|dead_on)/.test(name))
      if (demanding && !isPlain) unsupported(`a small, shared or read-only buffer for ${demanding.name}`)
    }
    this.pledges.set(frame, {
      own: meaningful(module, signature.functionAttributes),
      pointers,
      serial: m.memory.serial,
    })
  }

  private checkMetadata(site: Site): void {
    const names = metadataOf(site.routine.body, site.inst).map(({ name }) => name)
    const { body } = site.routine
    const isCall = site.opcode === Op.Call || site.opcode === Op.Invoke
    // The scopes and the tag of a call cover all that its callee does, which is followed only in the library.
    const callee = isCall ? body.module.global(body.callee(site.inst)) : null
    const isUnwatched = isCall && (!callee || callee.hasBody || !findBuiltin(body.module.nameOf(callee)))
    const isDoubted = (name: string): boolean =>
      (isUnwatched && /^(noalias|alias\.scope|tbaa)$/.test(name)) || (name === 'noalias' && this.hasOverlap())
    const isUnread = (name: string): boolean =>
      name === 'tbaa' && (this.m.tagOf(site.attachment(name))?.isConstant ?? true)
    const odd = names.find((name) => !KNOWN_METADATA.has(name) || isDoubted(name) || isUnread(name))
    if (odd) unsupported(`the metadata !${odd}`)
    this.checked.add(site)
  }

  private checkResult({ mark, link, serial }: Frame, result: Datum): void {
    if (!link.result.isLax && findFlaw(result) instanceof Undef) unsupported('undef under an attribute')
    const isDangling = result instanceof Pointer && result.owner.region === 'stack' && result.owner.serial > mark.serial
    if (isDangling && link.resultAttributes.length > 0) unsupported('a promise about a dangling result')
    if (!(result instanceof Pointer) || result.address === 0n || !named(link.resultAttributes, 'noalias')) return
    if (Math.min(result.owner.serial, this.holders.get(result.owner) ?? Infinity) < serial)
      unsupported('a noalias result that others can reach')
  }

  private hasOverlap(): boolean {
    const objects = this.m.args.flatMap((datum) =>
      datum instanceof Pointer && datum.owner !== NOWHERE ? datum.owner : [],
    )
    return new Set(objects).size < objects.length
  }

  /** The interpreter lets undef pass where some choice of it would give poison. */
  private checkRestrictions(signature: Signature | null | undefined, values: readonly Datum[]): void {
    if (!signature || !values.some((datum) => findFlaw(datum) instanceof Undef)) return
    if (allAttributes(this.m.module, signature).some(({ name }) => RESTRICTIONS.has(name)))
      unsupported('undef under an attribute')
  }

  private checkCall(site: Site, operands: readonly Datum[]): void {
    const { m } = this
    const signature = site.routine.body.signature(site.inst)
    const callee = operands.at(-1) instanceof Pointer ? (operands.at(-1) as Pointer).owner.global : null
    for (const each of [signature, callee?.signature]) this.checkRestrictions(each, operands)
    const name = callee ? m.module.nameOf(callee) : ''
    const isCopy = /^(llvm\.)?mem(cpy|move|set)/.test(name)
    if (signature.bundles.some(({ tag }) => !/^(align|nonnull|noundef)$/.test(m.module.atoms.text(tag))))
      unsupported('an operand bundle')
    if (callee?.signature && callee.signature.convention !== signature.convention)
      unsupported('a call with another convention')
    if (site.flags & Flag.MustTail && signature.type.varArg) unsupported('a call that passes on variable arguments')
    if (/^llvm\.(invariant|launder|strip)/.test(name)) unsupported(`@${name}`)
    operands.slice(0, -1).forEach((pointer, at) => {
      if (!(pointer instanceof Pointer) || pointer.owner === NOWHERE) return
      const { owner } = pointer
      const attributes = meaningful(m.module, signature.paramAttributes[at], callee?.signature?.paramAttributes[at])
      const isByValue = named(attributes, 'byval')
      if (
        site.flags & (Flag.Tail | Flag.MustTail) &&
        owner.region === 'stack' &&
        owner.serial > (m.frame as Frame).mark.serial &&
        !isByValue &&
        !name.startsWith('llvm.lifetime')
      )
        unsupported('a tail call that is given a stack slot')
      const align = Number(named(attributes, 'align')?.args[0] ?? 1)
      if (align > this.alignmentOf(owner) || (isByValue && pointer.address % BigInt(align) !== 0n))
        unsupported('an argument that is aligned by luck')
      if (isCopy || callee?.hasBody || name.startsWith('llvm.') || owner.isOpaque) return
      const kinds = m.memory.pages.kinds.subarray(owner.start, owner.end)
      const isLibrary = site.link?.builtin !== null
      if (isLibrary && kinds.includes(Kind.Flawed) && !/free|alloc|^_Zd/.test(name))
        unsupported('the C library reads undef')
    })
  }

  checkAccess(pointer: Pointer, size: number, access: Access): void {
    const object = pointer.owner
    if (object.global?.isConstant) return
    for (let frame = this.m.frame; frame; frame = frame.caller) {
      const { own, pointers, serial } = this.pledges.get(frame) as Pledge
      if (object.serial >= serial) break
      const through = pointers.filter((each) => each.object === object)
      // A global may be reached by its name too, and then what is promised of an argument does not apply.
      const isByName = object.global !== null && allows(own, access, 'other')
      const isAllowed =
        through.length > 0
          ? through.some(({ attributes }) => allows([...own, ...attributes], access))
          : allows(own, access, 'other')
      const isContested = !frame.caller && through.some(({ attributes }) => !allows(attributes, access))
      if ((!isAllowed && !isByName) || isContested)
        unsupported(`a ${access} that an attribute of ${frame.routine.name} rules out`)
    }
    for (const part of this.taggedParts(this.m.site as Site, size))
      this.checkType(part.tag, pointer.plus(part.offset), part.size, access)
  }

  /** `!tbaa` covers a whole access, and `!tbaa.struct` lists the fields of a copy. */
  private taggedParts(site: Site, whole: number): { offset: number; size: number; tag: TypeTag }[] {
    const { metadata, constants } = this.m.module
    const tagOf = (node: Value): TypeTag => this.m.tagOf(node) ?? unsupported('this form of !tbaa')
    const [own, struct] = [site.attachment('tbaa'), site.attachment('tbaa.struct')]
    const parts = own ? [{ offset: 0, size: whole, tag: tagOf(own) }] : []
    const fields = struct ? metadata.operands(struct) : []
    for (let at = 0; at + 2 < fields.length; at += 3) {
      const [offset, size] = [at, at + 1].map((each) => Number(constants.integerOf(fields[each])))
      parts.push({ offset, size: Math.min(size, whole - offset), tag: tagOf(fields[at + 2]) })
    }
    return parts
  }

  /** LLVM may reorder any two accesses that `!tbaa` keeps apart; the interpreter minds only a load after a store. */
  private checkType(tag: TypeTag, { owner: object, address }: Pointer, size: number, access: Access): void {
    const accesses = this.lastAccesses.get(object) ?? new Map<bigint, TypedAccess>()
    this.lastAccesses.set(object, accesses)
    // Two fields can meet in an invented buffer, though no program puts them in one place.
    const isInvented = isHeap(object.region) && this.m.names.has(object)
    const isApart = (other: TypeTag): boolean =>
      other !== tag && (!tag.mayAlias(other) || (isInvented && tag.isField && other.isField))
    for (let at = address; at < address + BigInt(size); at++) {
      const last = accesses.get(at)
      if (last && (last.access === 'write' || access === 'write') && isApart(last.tag))
        unsupported('accesses that !tbaa keeps apart')
      if (access === 'write' || last?.access !== 'write') accesses.set(at, { tag, access })
    }
  }

  /** The alignment that an object has wherever it lies. That of a buffer is a part of the input. */
  private alignmentOf(object: Allocation): number {
    const { global, region } = object
    if (global) return global.alignment || (this.m.layout.of(global.valueType)?.preferredAlign ?? 1)
    return this.alignments.get(object) ?? (isHeap(region) && !this.m.names.has(object) ? HEAP_ALIGNMENT : Infinity)
  }
}

/** `builtin` on a call overrules `nobuiltin` on its callee. */
const isTakenForBuiltin = ({ attributes }: Link): boolean =>
  named(attributes, 'builtin') !== undefined || !named(attributes, 'nobuiltin')
