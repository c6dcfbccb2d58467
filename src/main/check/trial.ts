/** One run of one side, in surroundings that are the same for both. */
import { makeArguments, parseArguments } from '../exec/arguments'
import { integerOf, isList, Pointer, Poison, Undef, type Datum, type Known, type Lane } from '../exec/datum'
import type { Reply } from '../exec/library/call'
import type { Link } from '../exec/link'
import { Machine, type Options } from '../exec/machine'
import { encode } from '../exec/memory/access'
import { Life, NOWHERE, type Allocation } from '../exec/memory/allocation'
import { pointerTo } from '../exec/memory/memory'
import { Kind } from '../exec/memory/pages'
import type { Site } from '../exec/site'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import { Op } from '../ir/opcodes'
import { Observer, type Sight } from './observation'
import { Random } from './random'
import { callUnknown, type CallEvent } from './unknown-calls'

export interface Side {
  entry: Global
  /** The module of the other side. */
  other: Module
  isSource: boolean
  /** Whether the module's own variables may have changed their use, as after a module pass. */
  hidesInternals: boolean
}

export interface Input {
  args: string
  /** Chooses the surroundings. In world 0, buffers and globals are as written, and unknown functions give zeros. */
  world: number
}

/** Worlds are numbered below this. */
export const WORLDS = 32
const LARGEST_VARIED = 4096
const OUTSIDE_BYTES = 1024
/** Variables that the interpreter's own library stands in for. */
const OF_THE_LIBRARY = /^(_*std(in|out|err)p?$|__dso_handle$|__libc_single_threaded$|_ZT[IV](St|N10__cxxabiv1))/

export class Trial extends Machine {
  readonly events: CallEvent[] = []
  /** The unknown functions that attributes kept from having an effect. */
  readonly calledWithoutEffect = new Set<string>()
  /** How the surroundings differ from those of a plain run. */
  readonly setting = new Set<string>()
  readonly observer: Observer
  /** The objects that both sides have. */
  readonly names = new Map<Allocation, string>()
  /** Those that came as `noalias` results. Nobody else sees one before a pointer to it gets out. */
  readonly fresh = new Set<Allocation>()
  args: readonly Datum[] = []
  /** Whether another world could make a difference. */
  dependsOnWorld = false
  /** Whether it ended in an unknown function that does not return. */
  hasLeft = false
  private readonly isMain: boolean

  constructor(
    readonly side: Side,
    readonly input: Input,
    options: Partial<Options>,
  ) {
    super(side.entry.body.module, { ...options, laysDeclared: true, speculates: !side.isSource })
    this.observer = new Observer(this, this.names)
    this.isMain = this.module.nameOf(side.entry) === 'main'
  }

  begin(): this {
    const { entry } = this.side
    const parsed = parseArguments(this.module, entry, this.input.args)
    this.start(entry, () => {
      this.prepareGlobals()
      const args = makeArguments(this, entry, parsed)
      return (this.args = parsed.length > 0 ? this.placeBuffers(args) : args)
    })
    return this
  }

  override callUnknown(link: Link, args: readonly Datum[]): Reply {
    this.dependsOnWorld = true
    return callUnknown(this, link, args)
  }

  /** Up to LLVM 16, a lane that a mask leaves out with `undef` is not poison. The target gets the benefit of that. */
  override setResult(site: Site, datum: Datum): void {
    const isShuffle = site.opcode === Op.ShuffleVector && !this.side.isSource && this.frame
    const mask = isShuffle && this.read(isShuffle, site.slots[2], site.types[2])
    if (!mask || !isList(mask) || !isList(datum)) return super.setResult(site, datum)
    const zero = this.fromBits(site.type.element, 0n)
    const lanes = datum.map((lane, at) => (mask[at] instanceof Undef ? zero : lane))
    super.setResult(site, lanes)
  }

  /** Each use of an undef argument chooses anew, so where two meet in the target, they also take opposite choices. */
  override strictly<Operand extends Known = bigint>(
    lanes: readonly Lane[],
    apply: (...known: Operand[]) => Lane,
  ): Lane {
    const result = super.strictly(lanes, apply)
    const [first, second] = lanes.filter(isUndef)
    if (!second || this.side.isSource || result instanceof Poison || !this.args.flat().some(isUndef)) return result
    const at = lanes.indexOf(first)
    const mixed = super.strictly(lanes.with(at, new Undef(first.other, first.value, first.trail)), apply)
    if (mixed instanceof Poison) return mixed
    const own = isUndef(result) ? result.value : result
    const others = isUndef(mixed) ? [mixed.value, mixed.other] : [mixed]
    const other = others.find((each) => integerOf(each) !== integerOf(own))
    return other === undefined ? result : this.either(own, other, first.trail)
  }

  /** The contents of those named objects that pass a test. */
  contents(when: string, test: (object: Allocation) => boolean): Sight[] {
    const isVisible = (object: Allocation): boolean =>
      object.life === Life.Live &&
      object.writeEnd >= 0 &&
      (!this.fresh.has(object) || this.observer.exposed.has(object))
    // One at a time, since each may expose those that come after it.
    return [...this.names].flatMap(([object, name]) =>
      isVisible(object) && test(object) ? this.observer.memory(`${name}${when}`, object.start, object.end) : [],
    )
  }

  /** What a run that has returned leaves behind. */
  results(): Sight[] {
    const { outcome, observer } = this
    if (outcome?.kind !== 'returned') return []
    const { type, value } = outcome
    const result = value === null ? [] : observer.value('result', 'the result', type, value, true)
    return this.isMain ? result : [...result, ...this.contents('', (object) => !this.isScratch(object))]
  }

  /** Whether it is passed to the entry as `dead_on_return`. */
  private isScratch(object: Allocation): boolean {
    const sets = this.side.entry.signature?.paramAttributes ?? []
    const isPassed = (at: number): boolean => this.args[at] instanceof Pointer && this.args[at].owner === object
    return sets.some((set, at) => isPassed(at) && this.module.attributes.has(set, 'dead_on_return'))
  }

  private prepareGlobals(): void {
    const { module, side, input } = this
    const mayVary = !this.isMain && ![module, side.other].some((each) => each.findGlobal('llvm.global_ctors'))
    for (const global of module.globals) {
      if (global.kind !== 'variable' && global.kind !== 'function') continue
      const name = module.nameOf(global)
      const twin = side.other.findGlobal(name)
      const { owner: object } = this.globals.datumOf(global.value) as Pointer
      if (object === NOWHERE || name.startsWith('llvm.')) continue
      const isMergeable = global.unnamedAddress !== '' && (global.isConstant || global.hasBody)
      const isHidden = global.hasLocalLinkage && (side.hidesInternals || global.name < 0)
      if (twin && !isMergeable && !isHidden) this.names.set(object, `@${name}`)
      if (object.isOpaque || (global.isDeclaration && OF_THE_LIBRARY.test(name))) continue
      const isOpen = mayVary && twin && ![global, twin].some((each) => each.isConstant || each.hasLocalLinkage)
      if (!global.isDeclaration && (!isOpen || object.size > LARGEST_VARIED)) continue
      this.dependsOnWorld = true
      if (global.isDeclaration || input.world % 2 === 1) this.fill(object, `@${name}`)
    }
  }

  private fill(object: Allocation, name: string): void {
    const { pages } = this.memory
    const random = new Random(`${name} ${this.input.world}`)
    const way = this.input.world === 0 ? 0 : random.below(4)
    pages.mark(object.start, object.size, Kind.Plain)
    for (let at = 0; at < object.size; at++)
      pages.bytes[object.start + at] = way === 0 ? 0 : way === 1 && at % 4 > 0 ? 0 : random.below(way === 1 ? 8 : 256)
    if (way > 1 && object.type?.kind === 'pointer') {
      encode(this, object.type, object.start, this.buffer(`the buffer of ${name}`))
      this.setting.add(`${name} points to a buffer`)
    } else this.setting.add(`${name} holds ${preview(pages.bytes.subarray(object.start, object.end))}`)
  }

  /** Zeroed memory of the surroundings. */
  buffer(name: string): Pointer {
    for (const [object, known] of this.names) if (known === name) return pointerTo(object)
    const object = this.memory.allocate('free', OUTSIDE_BYTES, 64, name)
    this.globals.initialize(
      object,
      this.module.constants.zero(this.module.types.array(this.module.types.i8, OUTSIDE_BYTES)),
    )
    this.names.set(object, name)
    return pointerTo(object)
  }

  private fillWith({ start, end }: Allocation, pointer: Pointer): void {
    const { ptr } = this.module.types
    const { size } = this.layoutOf(ptr)
    for (let at = start; at + size <= end; at += size) encode(this, ptr, at, pointer)
  }

  /** In some worlds, buffers are misaligned, overlap, hold pointers or are read-only. */
  private placeBuffers(args: readonly Datum[]): Datum[] {
    const { world } = this.input
    const random = new Random(world)
    let previous: Pointer | null = null
    return args.map((datum, at) => {
      if (!(datum instanceof Pointer) || datum.owner.region !== 'free') return datum
      this.dependsOnWorld = true
      const { size, name } = datum.owner
      const way = world < 8 ? -1 : random.below(6)
      let pointer = datum
      if (way < 2 && way >= 0 && previous) {
        pointer = previous.plus(way * 4)
        this.setting.add(`argument ${at + 1} points to byte ${way * 4} of the buffer before it`)
      } else if (way === 2 || way === 3) {
        const shift = way === 2 ? random.pick([1, 2, 4, 8]) : 0
        const object = this.memory.allocate(way === 2 ? 'free' : 'constant', size + shift, 64, name)
        this.memory.pages.copy(object.start + shift, datum.owner.start, size, (trail) => trail)
        pointer = pointerTo(object).plus(shift)
        this.setting.add(`${name} is ${way === 2 ? `aligned to ${shift} only` : 'read-only'}`)
      } else if (way === 4) {
        const pointee = this.buffer(`${name}'s pointee`)
        this.fillWith(datum.owner, pointee)
        const isDeep = world % 2 === 0
        if (isDeep) this.fillWith(pointee.owner, this.buffer(`${name}'s second pointee`))
        this.setting.add(`${name} is filled with pointers to another buffer${isDeep ? ', and that likewise' : ''}`)
      }
      if (!this.names.has(pointer.owner)) this.names.set(pointer.owner, name)
      return (previous = pointer)
    })
  }
}

const isUndef = (datum: Datum): datum is Undef => datum instanceof Undef

const preview = (bytes: Buffer): string =>
  `the bytes ${[...bytes.subarray(0, 16)].join(' ')}${bytes.length > 16 ? ' …' : ''}`
