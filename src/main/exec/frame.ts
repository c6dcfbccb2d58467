import type { Datum, Pointer } from './datum'
import type { Reply } from './library/call'
import type { Link } from './link'
import type { Allocation } from './memory/allocation'
import type { Memory } from './memory/memory'
import { Tenure } from './promises/loan'
import { Right } from './promises/terms'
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
  /** That of the first object made in the call. */
  readonly serial: number
  readonly tenure: Tenure
  /** What the calls in progress promise concerns only objects with a lower serial, but for the terms of a loan. */
  readonly readFloor: number
  readonly writeFloor: number
  readonly noAliasFloor: number
  readonly freeFloor: number
  /** The innermost call, from this one outwards, with `memory(…)`; and with `norecurse`. */
  readonly limited: Frame | null
  readonly unrepeatable: Frame | null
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
    /** The step of its first instruction. */
    since: number,
  ) {
    this.routine = link.routine as Routine
    this.depth = caller ? caller.depth + 1 : 1
    this.base = caller ? caller.end : 0
    this.mark = memory.top
    this.serial = memory.serial
    this.tenure = new Tenure(call, since)
    const allowed = link.limit ? link.limit.other : Right.Both
    this.readFloor = !(allowed & Right.Read) ? memory.serial : caller ? caller.readFloor : 0
    this.writeFloor = !(allowed & Right.Write) ? memory.serial : caller ? caller.writeFloor : 0
    this.noAliasFloor = link.hasNoAlias ? memory.serial : caller ? caller.noAliasFloor : 0
    this.freeFloor = !link.mayFree ? memory.serial : caller ? caller.freeFloor : 0
    this.limited = link.limit ? this : caller && caller.limited
    this.unrepeatable = this.routine.neverRecurses ? this : caller && caller.unrepeatable
  }

  get end(): number {
    return this.base + this.routine.size
  }
}
