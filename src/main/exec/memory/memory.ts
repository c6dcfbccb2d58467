import { counted, grouped } from '../../../shared/display/format'
import { alignTo } from '../../ir/data-layout'
import { Pointer, type Trail } from '../datum'
import { limitReached, undefinedBehaviour, unsupported } from '../outcome'
import type { Site } from '../site'
import { Allocation, isHeap, Life, NOWHERE, type Invariants, type Region } from './allocation'
import { Kind, Page, Pages, type SavedPage } from './pages'

/** The room before each object, by which an address leads to it. */
const HEADER = 4
const HEAP_ALIGN = 16

/** Memory at one moment, as what has to be undone to get back there from the next snapshot. */
export interface MemorySnapshot {
  heapEnd: number
  top: Allocation
  serial: number
  pages: Map<number, SavedPage>
  lives: Map<Allocation, [Life, Invariants]>
}

export interface Watchpoint {
  /** Of the object. */
  serial: number
  address: number
  size: number
}

export const pointerTo = (object: Allocation): Pointer => new Pointer(BigInt(object.start), object)
export const NULL = new Pointer(0n, NOWHERE)

/**
 * One address space: globals and the heap grow up from the second page, and the stack down from the end. The lists of
 * free blocks start in the first page and run through the blocks, so that saving pages saves the allocator too.
 */
export class Memory {
  readonly pages: Pages
  /** The newest stack slot. */
  top: Allocation
  /** That of the next object. */
  serial = 0
  /** The watch that the last instruction wrote to. */
  triggered: Watchpoint | null = null
  private watches: readonly Watchpoint[] = []
  private heapEnd: number = Page.Size
  private newest: MemorySnapshot | null = null
  private period = 0

  constructor(readonly limit: number) {
    const size = alignTo(Math.max(limit, 2 * Page.Size), Page.Size)
    this.pages = new Pages(size)
    this.top = new Allocation(-1, 'stack', size, 0, 'the base of the stack')
    this.pages.beforeWrite = (page) => {
      const { newest } = this
      if (newest && !newest.pages.has(page) && isInUse(newest, page)) newest.pages.set(page, this.pages.save(page))
      return !this.watches.some((watch) => overlaps(watch, page * Page.Size, Page.Size))
    }
  }

  hasRoom(size: number, align: number): boolean {
    return this.heapEnd + size + Math.max(align, HEADER) + 2 * HEADER <= this.top.start
  }

  push(size: number, align: number, origin: Site | string): Allocation {
    this.requireRoom(size, align)
    const end = this.top.start - HEADER
    const start = (end - size) & -Math.max(align, HEADER)
    const slot = this.place('stack', start, size, end, origin)
    slot.below = this.top
    return (this.top = slot)
  }

  /** Releases the stack slots made after `mark`. */
  popTo(mark: Allocation): void {
    for (; this.top !== mark && this.top.below; this.top = this.top.below) this.setLife(this.top, Life.Released)
  }

  /** A global, or a block of the heap. */
  allocate(region: Region, size: number, align: number, origin: Site | string): Allocation {
    const isFreeable = isHeap(region)
    const { list, room } = isFreeable ? sizeClass(size) : { list: 0, room: size }
    const { byteView } = this.pages
    let start = isFreeable && size < this.limit ? byteView.getInt32(list) : 0
    if (start !== 0 && start % align === 0) this.link(list, byteView.getInt32(start))
    else {
      const alignment = Math.max(align, isFreeable ? HEAP_ALIGN : HEADER)
      this.requireRoom(room, alignment)
      start = alignTo(this.heapEnd + HEADER, alignment)
      this.pages.mark(this.heapEnd, start - this.heapEnd, Kind.Fresh)
      this.heapEnd = start + room
    }
    return this.place(region, start, size, start + room, origin)
  }

  free(block: Allocation, moment: Trail): void {
    block.freed = moment
    const { list } = sizeClass(block.size)
    this.setLife(block, Life.Released)
    this.link(block.start, this.pages.byteView.getInt32(list))
    this.link(list, block.start)
  }

  setLife(object: Allocation, life: Life, invariants: Invariants = null): void {
    if (object.period !== this.period) {
      this.newest?.lives.set(object, [object.life, object.invariants])
      object.period = this.period
    }
    object.setLife(life, invariants)
  }

  /** Makes a stack slot live, and its content undefined. */
  revive(slot: Allocation): void {
    this.setLife(slot, Life.Live)
    this.pages.mark(slot.start, slot.size, Kind.Fresh)
  }

  /** The object that a pointer may reach: its provenance, or else whichever is at its address. */
  objectOf({ address, owner }: Pointer): Allocation {
    if (owner !== NOWHERE) return owner
    const at = Number(address)
    const isInHeap = at >= Page.Size && at <= this.heapEnd
    if (!isInHeap && (at < this.top.start || at >= this.pages.kinds.length)) return NOWHERE
    const header = this.pages.kinds.lastIndexOf(Kind.Header, at - 1)
    const object = header < 0 ? NOWHERE : this.pages.owner(header).object
    return at >= object.start && at <= object.end ? object : NOWHERE
  }

  /** Stops the run unless the access is allowed. A stack slot that is not live may be read, which gives poison. */
  check(pointer: Pointer, size: number, align: number, verb: 'reads' | 'writes'): Allocation {
    const object = this.objectOf(pointer)
    const address = Number(pointer.address)
    const end = verb === 'reads' ? object.readEnd : object.writeEnd
    if (address < object.start || address + size > end) this.refuse(pointer, object, size, verb)
    if (address % align !== 0) {
      const place = `offset ${address - object.start} of ${object.name}`
      undefinedBehaviour(`it ${verb} with align ${align} at ${place}, which is aligned to ${address & -address} only`)
    }
    if (verb === 'writes' && this.watches.length > 0) {
      const isHit = (watch: Watchpoint): boolean => watch.serial === object.serial && overlaps(watch, address, size)
      this.triggered ??= this.watches.find(isHit) ?? null
    }
    return object
  }

  watch(watches: readonly Watchpoint[]): void {
    this.watches = watches
    this.pages.ready.fill(0)
  }

  /** From now on, what changes is noted in the snapshot. */
  snapshot(): MemorySnapshot {
    const { heapEnd, top, serial } = this
    return this.beginPeriod({ heapEnd, top, serial, pages: new Map(), lives: new Map() })
  }

  /** Goes back to a snapshot. Those after it must have been restored first, from the newest. */
  restore(snapshot: MemorySnapshot): void {
    for (const [page, saved] of snapshot.pages) this.pages.restore(page, saved)
    for (const [object, life] of snapshot.lives) object.setLife(...life)
    snapshot.pages.clear()
    snapshot.lives.clear()
    this.heapEnd = snapshot.heapEnd
    this.top = snapshot.top
    this.serial = snapshot.serial
    this.triggered = null
    this.beginPeriod(snapshot)
  }

  private beginPeriod(snapshot: MemorySnapshot): MemorySnapshot {
    this.period++
    this.pages.ready.fill(0)
    return (this.newest = snapshot)
  }

  private refuse(pointer: Pointer, object: Allocation, size: number, verb: 'reads' | 'writes'): void {
    const access = `it ${verb} ${counted(size, 'byte')}`
    if (object === NOWHERE) {
      if (pointer.address === 0n) undefinedBehaviour(`${access} through a null pointer`)
      undefinedBehaviour(`${access} at address 0x${pointer.address.toString(16)}, where there is no object`)
    }
    if (object.region === 'external') unsupported(`the content of ${object.name}, which the module only declares`)
    if (object.region === 'function') unsupported(`access to the code of ${object.name}`)
    const offset = BigInt.asIntN(64, pointer.address - BigInt(object.start))
    if (offset < 0n || Number(offset) + size > object.size) {
      const bounds = `${object.name}, which has ${counted(object.size, 'byte')}`
      undefinedBehaviour(`${access} at offset ${offset} of ${bounds}: that is out of bounds`)
    }
    if (object.region === 'constant') undefinedBehaviour(`${access} of ${object.name}, which is constant`)
    if (object.region !== 'stack' || verb === 'writes')
      undefinedBehaviour(`${access} of ${whyDead(object)}`, null, object.freed)
  }

  private requireRoom(size: number, align: number): void {
    if (this.hasRoom(size, align)) return
    limitReached(`${grouped(size)} more bytes do not fit in the memory limit of ${this.limit / 2 ** 20} MiB`)
  }

  private place(region: Region, start: number, size: number, end: number, origin: Site | string): Allocation {
    const object = new Allocation(this.serial++, region, start, size, origin)
    object.period = this.period
    this.pages.mark(start - HEADER, end - start + HEADER, Kind.Fresh)
    this.pages.kinds[start - 1] = Kind.Header
    this.pages.setOwner(start - 1, object)
    return object
  }

  private link(address: number, next: number): void {
    this.pages.prepare(address, 4)
    this.pages.byteView.setInt32(address, next)
  }
}

/** Lets `earlier` stand for both, so that the snapshot right after it can be dropped. */
export function absorb(earlier: MemorySnapshot, later: MemorySnapshot): void {
  for (const [page, saved] of later.pages) {
    if (!earlier.pages.has(page) && isInUse(earlier, page)) earlier.pages.set(page, saved)
  }
  for (const [object, life] of later.lives) {
    if (!earlier.lives.has(object) && object.serial < earlier.serial) earlier.lives.set(object, life)
  }
}

export function whyDead({ name, region, life, freed }: Allocation): string {
  if (region !== 'stack') return `${name} after it was freed${freed?.site ? ` in ${freed.site.routine.name}` : ''}`
  return life === Life.Dormant ? `${name} outside its lifetime` : `${name} after it left the stack`
}

function isInUse({ heapEnd, top }: MemorySnapshot, page: number): boolean {
  return page * Page.Size < heapEnd || (page + 1) * Page.Size > top.start - HEADER
}

function overlaps(watch: Watchpoint, address: number, size: number): boolean {
  return address < watch.address + watch.size && watch.address < address + size
}

/** Eight classes to each power of two. `list` is the address of the head of the class's free list. */
function sizeClass(size: number): { list: number; room: number } {
  const power = Math.max(Math.floor(Math.log2(size || 1)) - 3, 4)
  const units = Math.max(Math.ceil(size / 2 ** power), 1)
  return { list: 4 * (power * 17 + units), room: units * 2 ** power }
}
