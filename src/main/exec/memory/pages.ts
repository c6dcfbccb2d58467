import type { Trail } from '../datum'
import type { Provenance } from '../promises/loan'
import { NOWHERE } from './allocation'

export const enum Page {
  Bits = 12,
  Size = 1 << Bits,
}

/** What a byte is. Those from `Fresh` up are not well defined. */
export const enum Kind {
  Plain = 0,
  PointerStart = 1,
  PointerRest = 2,
  /** Never written. */
  Fresh = 4,
  /** It has a `Flaw`. */
  Flawed = 8,
  /** It stands before an object, and has that object as its owner. */
  Header = 16,
}

/** The bits of a byte that are poison, and those that are undef. */
export interface Flaw {
  poison: number
  undef: number
  trail: Trail
}

export interface SavedPage {
  bytes: Uint8Array
  kinds: Uint8Array
  owners: Provenance[] | null
  flaws: Map<number, Flaw> | null
}

/** Up to this many bytes, a loop is quicker than a call into the runtime. */
const SHORT = 48

/** The bytes of the address space, and what is known of each. A page is copied before its first write in a period. */
export class Pages {
  readonly bytes: Buffer
  readonly kinds: Buffer
  readonly byteView: DataView
  readonly kindView: DataView
  /** For each page, whether it can be written without `prepare`. */
  readonly ready: Uint8Array
  /** Asked to keep a page as it is now; gives whether later writes may go unannounced. */
  beforeWrite: (page: number) => boolean = () => true
  /** Counts the bytes of bulk operations, so that a run can pause by effort. */
  effort = 0
  /** For each page, the provenance of the pointer that starts in each four bytes. */
  private readonly owners: (Provenance[] | null)[]
  private readonly flaws = new Map<number, Map<number, Flaw>>()

  /** The system provides the memory as it is touched. */
  constructor(size: number) {
    this.bytes = Buffer.from(new ArrayBuffer(size))
    this.kinds = Buffer.from(new ArrayBuffer(size))
    this.byteView = new DataView(this.bytes.buffer)
    this.kindView = new DataView(this.kinds.buffer)
    this.ready = new Uint8Array(size / Page.Size)
    this.owners = new Array<Provenance[] | null>(this.ready.length).fill(null)
  }

  /** Comes before every write. */
  prepare(address: number, size: number): void {
    for (let page = address >> Page.Bits; page <= (address + size - 1) >> Page.Bits; page++) {
      if (!this.ready[page] && this.beforeWrite(page)) this.ready[page] = 1
    }
  }

  owner(address: number): Provenance {
    return this.owners[address >> Page.Bits]?.[(address % Page.Size) >> 2] ?? NOWHERE
  }

  setOwner(address: number, owner: Provenance): void {
    const owners = (this.owners[address >> Page.Bits] ??= new Array<Provenance>(Page.Size >> 2).fill(NOWHERE))
    owners[(address % Page.Size) >> 2] = owner
  }

  /** Of a byte that is `Kind.Flawed`. */
  flaw(address: number): Flaw {
    return this.flaws.get(address >> Page.Bits)?.get(address) as Flaw
  }

  setFlaw(address: number, flaw: Flaw): void {
    const page = address >> Page.Bits
    this.flaws.set(page, (this.flaws.get(page) ?? new Map<number, Flaw>()).set(address, flaw))
    this.kinds[address] = Kind.Flawed
  }

  mark(address: number, size: number, kind: Kind): void {
    const { kinds } = this
    this.prepare(address, size)
    if (size <= SHORT) for (let at = address; at < address + size; at++) kinds[at] = kind
    else {
      kinds.fill(kind, address, address + size)
      this.effort += size
    }
  }

  /** The ranges may overlap. `follow` continues the trail of each flawed byte. */
  copy(to: number, from: number, size: number, follow: (trail: Trail) => Trail): void {
    const { kinds } = this
    const owners: [number, Provenance][] = []
    const flaws: [number, Flaw][] = []
    for (let at = 0; at < size; at++) {
      if (kinds[from + at] === Kind.PointerStart) owners.push([to + at, this.owner(from + at)])
      else if (kinds[from + at] === Kind.Flawed) flaws.push([to + at, this.flaw(from + at)])
    }
    this.prepare(to, size)
    this.bytes.copyWithin(to, from, from + size)
    kinds.copyWithin(to, from, from + size)
    for (const [address, owner] of owners) this.setOwner(address, owner)
    for (const [address, flaw] of flaws) this.setFlaw(address, { ...flaw, trail: follow(flaw.trail) })
    this.effort += size
  }

  save(page: number): SavedPage {
    const part = (plane: Buffer): Uint8Array => new Uint8Array(plane.buffer, page * Page.Size, Page.Size).slice()
    const flaws = this.flaws.get(page)
    const owners = this.owners[page]?.slice() ?? null
    return { bytes: part(this.bytes), kinds: part(this.kinds), owners, flaws: flaws ? new Map(flaws) : null }
  }

  /** Takes over what was saved. */
  restore(page: number, { bytes, kinds, owners, flaws }: SavedPage): void {
    this.bytes.set(bytes, page * Page.Size)
    this.kinds.set(kinds, page * Page.Size)
    this.owners[page] = owners
    if (flaws) this.flaws.set(page, flaws)
    else this.flaws.delete(page)
  }
}
