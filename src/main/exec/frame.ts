import type { Datum, Pointer } from './datum'
import type { Reply } from './library/call'
import type { Link } from './link'
import type { Allocation } from './memory/allocation'
import type { Memory } from './memory/memory'
import type { Routine } from './routine'
import type { Site } from './site'

/** One call in progress. It does not change once the call has begun, so a checkpoint shares it. */
export class Frame {
  readonly routine: Routine
  /** 1 for the outermost. */
  readonly depth: number
  /** Where its registers start. */
  readonly base: number
  /** The newest stack slot before the call. */
  readonly mark: Allocation
  /** Objects with a lower serial must not be read, written or freed: a function on the stack has promised so. */
  readonly readFloor: number
  readonly writeFloor: number
  readonly freeFloor: number
  /** The arguments after the `...`. */
  varargs: Pointer | null = null
  /** Where the library made the call: what it does with the result. */
  then: ((result: Datum | null) => Reply) | null = null

  constructor(
    readonly caller: Frame | null,
    /** Where the caller stands. */
    readonly call: Site | null,
    readonly link: Link,
    memory: Memory,
  ) {
    this.routine = link.routine as Routine
    this.depth = caller ? caller.depth + 1 : 1
    this.base = caller ? caller.end : 0
    this.mark = memory.top
    this.readFloor = !link.mayRead ? memory.serial : caller ? caller.readFloor : 0
    this.writeFloor = !link.mayWrite ? memory.serial : caller ? caller.writeFloor : 0
    this.freeFloor = !link.mayFree ? memory.serial : caller ? caller.freeFloor : 0
  }

  get end(): number {
    return this.base + this.routine.size
  }
}
