import type { Global } from '../../ir/global'
import type { Type } from '../../ir/types'
import type { Trail } from '../datum'
import type { Invariant } from '../promises/invariants'
import type { Site } from '../site'

/** `external` is a variable that the module only declares. A heap block is named for the function that frees it. */
export type Region = 'stack' | 'global' | 'constant' | 'function' | 'external' | 'free' | 'delete' | 'delete[]'

export const isHeap = (region: Region): boolean => region === 'free' || region.startsWith('delete')

export const enum Life {
  Live,
  /** A stack slot outside its lifetime markers. */
  Dormant,
  Released,
}

export type Invariants = readonly Invariant[] | null

/** An allocated object. Pointers keep it after its release, so that a later use can be explained. */
export class Allocation {
  /** As provenance, it reaches itself, and ends a chain of loans. */
  readonly object: Allocation = this
  readonly parent = null
  life = Life.Live
  invariants: Invariants = null
  readonly end: number
  /** `end` while a plain load or store may touch it, and else −1. */
  readEnd = -1
  writeEnd = -1
  /** The period between checkpoints in which its life was last noted. */
  period = 0
  /** The stack slot made before it. */
  below: Allocation | null = null
  /** Of a heap block, while it is released. */
  freed: Trail | null = null
  global: Global | null = null
  /** What it was made to hold, where that is known. */
  type: Type | null = null

  constructor(
    /** Counts allocations, and is the same in a replay. */
    readonly serial: number,
    readonly region: Region,
    readonly start: number,
    size: number,
    /** The instruction that made it, or its name. */
    private readonly origin: Site | string,
  ) {
    this.end = start + size
    this.setLife(Life.Live)
  }

  get size(): number {
    return this.end - this.start
  }

  /** Whether the module does not say what it holds, or how large it is. */
  get isOpaque(): boolean {
    return this.region === 'function' || this.region === 'external'
  }

  get name(): string {
    if (typeof this.origin === 'string') return this.origin
    return this.region === 'stack' ? this.origin.name : `the heap block from ${this.origin.name}`
  }

  /** Short, to stand in a pointer's value. */
  get label(): string {
    if (typeof this.origin === 'string') return this.origin
    return this.region === 'stack' ? this.origin.routine.speller.value(this.origin.inst) : `heap#${this.serial}`
  }

  /** Only `Memory` calls this, since it keeps the old state for a step back. */
  setLife(life: Life, invariants: Invariants = null): void {
    this.invariants = invariants
    this.life = life
    this.readEnd = life === Life.Live && !this.isOpaque ? this.end : -1
    this.writeEnd = this.region === 'constant' ? -1 : this.readEnd
  }
}

/** The provenance of null, and of a pointer made from an integer: that may reach whichever object is at its address. */
export const NOWHERE = new Allocation(-1, 'external', 0, 0, 'no object')
