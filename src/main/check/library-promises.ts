/**
 * What a call promises of a function of the library, or of an intrinsic. The interpreter takes that on trust, so here the
 * call is watched, and a run in which it does anything else is stopped.
 */
import { findFlaw, integerOf, isFlawed, isList, Pointer, type Datum } from '../exec/datum'
import { Call, Callback, JUMPED, toDatum, type Builtin, type Reply } from '../exec/library/call'
import type { Link } from '../exec/link'
import type { Machine } from '../exec/machine'
import { isHeap, Life } from '../exec/memory/allocation'
import { Kind } from '../exec/memory/pages'
import { unsupported } from '../exec/outcome'
import { lendLanes, Tenure } from '../exec/promises/loan'
import { NO_TERMS, parameterTerms, Right, rightsTo, type MemoryLocation } from '../exec/promises/terms'
import type { Attribute } from '../ir/attributes'
import { allows, limitsCapture, named, unknownAttribute, words, type Access } from './attributes'

const OTHERS = words(`
  noreturn returned nocapture captures noalias nofpclass speculatable convergent noduplicate nocreateundeforpoison
  allocsize allockind allocalign allocptr`)
/** C declares their pointers `restrict`. */
const RESTRICTED = /^(st[rp]n?(cpy|cat)|v?sn?printf)$/

/** The bytes from the first to the last that were read, or written, through one argument. */
interface Reach {
  argument: number
  access: Access
  start: number
  end: number
}

/** Those of the calls in progress, with the calls into the library that have called back. */
export function linksInProgress(m: Pick<Machine, 'frame'>): Link[] {
  const links: Link[] = []
  for (let { frame } = m; frame; frame = frame.caller)
    links.push(frame.link, ...(frame.call?.link?.builtin ? [frame.call.link] : []))
  return links
}

export class WatchedCall {
  /** Each pointer has a provenance of its own, by which what is based on it can be told. */
  private readonly args: readonly Datum[]
  private readonly tenure: Tenure
  private readonly reaches: Reach[] = []
  /** Where its writes start. */
  private readonly written: number[] = []
  /** That of the first object made in the call. */
  private readonly serial: number

  /** `onAccess` is told of each access to what was there before the call. */
  constructor(
    private readonly m: Machine,
    private readonly link: Link,
    args: readonly Datum[],
    private readonly onAccess: (pointer: Pointer, size: number, access: Access) => void,
  ) {
    this.tenure = new Tenure(m.site, m.steps)
    this.args = args.map((datum) => lendLanes(datum, NO_TERMS, this.tenure))
    this.serial = m.memory.serial
  }

  run(builtin: Builtin): Reply {
    const { m, link, args } = this
    const { library, frame } = m
    const odd = unknownAttribute(link, OTHERS)
    if (odd) unsupported(`${odd.name} on a call to @${link.name}`)
    if (!link.name.startsWith('llvm.') && findFlaw(args)) unsupported('poison or undef as an argument of the C library')
    const printed = m.stdout.length + m.stderr.length
    const blocks = args.filter((each) => each instanceof Pointer).filter(({ owner }) => owner.life === Life.Live)

    m.onAccess = (pointer, size, right) => this.touch(pointer, size, right === Right.Read ? 'read' : 'write')
    const reply = builtin(new Call(m, link, args))
    m.onAccess = null
    this.tenure.isOver = true
    if (reply === JUMPED) {
      if ([link, ...linksInProgress({ frame })].some((each) => each.builtin && each.neverUnwinds))
        this.breach('nounwind')
      return reply
    }

    const freed = blocks.filter(({ owner }) => isHeap(owner.region) && owner.life !== Life.Live)
    for (const pointer of freed) this.checkFree(pointer)
    const keepsState = (['atExit', 'random', 'thrown', 'caught'] as const).some(
      (key) => m.library[key] !== library[key],
    )
    const allocates = m.memory.serial > this.serial && m.library.statics === library.statics
    if (keepsState || allocates || freed.length > 0) this.requireAround('inaccessiblemem', Right.Both)
    if (m.stdout.length + m.stderr.length > printed) this.requireAround('other', Right.Write)
    if (reply instanceof Callback) this.checkCallback()
    else this.checkResult(toDatum(m, link, reply), keepsState, freed.length > 0)
    this.checkOverlap()
    return reply
  }

  private breach(word: string): never {
    return unsupported(`a call to @${this.link.name} that may break ${word}`)
  }

  private attributesOf(argument: number): readonly Attribute[] {
    return this.link.parameters[argument].attributes
  }

  /** The arguments on which a pointer is based. */
  private basesOf({ provenance }: Pick<Pointer, 'provenance'>): number[] {
    const isBase = (datum: Datum): boolean =>
      isList(datum) ? datum.some(isBase) : datum instanceof Pointer && datum.provenance === provenance
    return this.args.flatMap((datum, at) => (isBase(datum) ? at : []))
  }

  private touch(pointer: Pointer, size: number, access: Access): void {
    if (access === 'write') this.written.push(Number(pointer.address))
    if (pointer.owner.serial >= this.serial) return
    this.onAccess(pointer, size, access)
    const bases = this.basesOf(pointer)
    const isFree = bases.length > 0 || pointer.owner.region === 'constant'
    if (!isFree && !allows(this.link.attributes, access, 'other')) this.breach('its memory effects')
    const start = Number(pointer.address)
    for (const argument of bases) {
      if (!allows([...this.link.attributes, ...this.attributesOf(argument)], access)) this.breach('its memory effects')
      const reach = this.reaches.find((each) => each.argument === argument && each.access === access)
      if (reach) [reach.start, reach.end] = [Math.min(reach.start, start), Math.max(reach.end, start + size)]
      else this.reaches.push({ argument, access, start, end: start + size })
    }
  }

  /** To free is to write. */
  private checkFree(pointer: Pointer): void {
    this.touch(pointer, pointer.owner.size, 'write')
    const isBarred = this.basesOf(pointer).some((at) => named(this.attributesOf(at), 'nofree'))
    if (isBarred || [this.link, ...linksInProgress(this.m)].some((each) => each.builtin && !each.mayFree))
      this.breach('nofree')
  }

  /** For an effect that no load can see, and that the calls in progress must allow too. */
  private requireAround(location: MemoryLocation, right: Right): void {
    const links = [this.link, ...linksInProgress(this.m)]
    if (links.some(({ attributes }) => (rightsTo(location, attributes) & right) !== right))
      this.breach('the memory effects around it')
  }

  /** What the program does when it is called back is not watched. */
  private checkCallback(): void {
    const { link } = this
    const hasTerms = this.args.some(
      (datum, at) =>
        datum instanceof Pointer && datum.owner.region !== 'function' && parameterTerms(this.attributesOf(at), ''),
    )
    if (hasTerms || link.limit || link.returned >= 0 || named(link.attributes, 'nocallback'))
      this.breach('a promise when it calls back')
  }

  private checkOverlap(): void {
    const { link, reaches } = this
    // The intrinsic may copy bytes onto themselves, though it is declared `noalias`.
    if (link.name.startsWith('llvm.memcpy')) return
    const isRestricted = ({ argument }: Reach): boolean =>
      RESTRICTED.test(link.name) || named(this.attributesOf(argument), 'noalias') !== undefined
    const clash = (a: Reach, b: Reach): boolean =>
      a.argument !== b.argument && [a.access, b.access].includes('write') && a.start < b.end && b.start < a.end
    if (reaches.some((a) => isRestricted(a) && reaches.some((b) => clash(a, b)))) this.breach('noalias')
  }

  private checkResult(result: Datum | null, keepsState: boolean, frees: boolean): void {
    const { link, args } = this
    if (link.neverReturns) this.breach('noreturn')
    if (link.returned >= 0 && !isSame(args[link.returned], result)) this.breach('returned')
    if (link.makesNoFlaw && findFlaw(result ?? []) && !findFlaw(args)) this.breach('nocreateundeforpoison')
    const returned = result instanceof Pointer && result.address !== 0n ? this.basesOf(result) : []
    const kept = keepsState ? [...args.keys()] : this.storedArguments()
    const isReturnable = (at: number): boolean =>
      this.attributesOf(at).every(
        (each) => !limitsCapture([each]) || each.args.join().replace(/.*ret: /, '') === 'address,provenance',
      )
    if (kept.some((at) => limitsCapture(this.attributesOf(at))) || !returned.every(isReturnable))
      this.breach('captures')
    this.checkAllocation(result, frees)
  }

  /** Those of which it has left a copy in memory. */
  private storedArguments(): number[] {
    const { pages } = this.m.memory
    return this.written.flatMap((address) =>
      pages.kinds[address] === Kind.PointerStart ? this.basesOf({ provenance: pages.owner(address) }) : [],
    )
  }

  /** `noalias` on the result, and the attributes of an allocator. */
  private checkAllocation(result: Datum | null, frees: boolean): void {
    const { link, args } = this
    const isNull = result instanceof Pointer && result.address === 0n
    if (isNull && frees) unsupported('a reallocation to no bytes, which may or may not give null')
    if (isNull) return
    const block = result instanceof Pointer && result.owner.serial >= this.serial ? result.owner : null
    const isFresh = block !== null && isHeap(block.region)
    if (named(link.resultAttributes, 'noalias') && !isFresh) this.breach('noalias')
    const factors = named(link.attributes, 'allocsize')?.args.map((at) => args[Number(at)])
    const size = factors?.reduce<number>((product, each) => product * Number(each), 1)
    if (factors && size !== block?.size) this.breach('allocsize')
    const align = args.find((_, at) => named(this.attributesOf(at), 'allocalign'))
    if (align !== undefined && (!block || block.start % Number(align) !== 0)) this.breach('allocalign')
    const isZeroed = /calloc|zeroed/.test(link.name)
    const isTrue: Record<string, boolean | undefined> = {
      alloc: isFresh && !frees,
      realloc: link.name.includes('realloc'),
      free: result === null && /free|dealloc|^_Zd/.test(link.name),
      zeroed: isZeroed,
      uninitialized: !isZeroed && !link.name.includes('dup'),
      aligned: true,
    }
    const kinds =
      named(link.attributes, 'allockind')?.strings.flatMap((atom) => this.m.module.atoms.text(atom).split(',')) ?? []
    if (kinds.some((kind) => !isTrue[kind])) this.breach('allockind')
  }
}

function isSame(a: Datum, b: Datum | null): boolean {
  if (b === null || isList(a) || isList(b) || isFlawed(a) || isFlawed(b)) return a === b
  return integerOf(a) === integerOf(b)
}
