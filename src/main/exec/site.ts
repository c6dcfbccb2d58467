import { Flag, type Flags, Op, type Predicate } from '../ir/opcodes'
import type { Type } from '../ir/types'
import type { Value } from '../ir/value'
import type { GepTerm } from './address'
import type { Contract } from './contract'
import type { Link } from './link'
import type { PureOperation } from './operations'
import type { Stop } from './outcome'
import type { Scopes } from './promises/scopes'
import type { LoanTerms } from './promises/terms'
import type { TypeTag } from './promises/type-tags'
import { Form } from './quick/form'
import { localSlot, type Slot } from './registers'
import type { Routine } from './routine'

const NONE: readonly never[] = []

/** An instruction, made ready to run. One class for all keeps the quick loop monomorphic. */
export class Site implements PureOperation {
  /** What the quick loop does here, and its operands: see `Form`. */
  form = Form.Slow
  a: Slot = 0
  b: Slot = 0
  c = 0
  readonly result: Slot
  /** Itself, at the end of a block. */
  next: Site = this
  readonly flags: Flags
  /** Whether it works on an `i64`. */
  hasHalves = false
  /** Of `Form.Intrinsic`. */
  compute: ((x: number, y: number) => number) | null = null
  /** In the order of the operands. */
  edges: readonly Edge[] = NONE
  /** Of a load. */
  contract: Contract | null = null
  /** Its `!tbaa`, and its `!alias.scope` and `!noalias`. */
  tag: TypeTag | null = null
  scopes: Scopes | null = null
  /** Of a load: the metadata that says that the memory never changes, or nothing. */
  invariance = ''
  /** Whether it has `!invariant.group`. */
  isInGroup = false
  /** Of a store: what its `!captures` leaves to the pointer that is stored. */
  kept: LoanTerms | null = null
  /** Of a call: that to the callee that it last had. */
  link: Link | null = null
  /** Of a `switch`: the edge for each value that is a number. */
  cases: Map<number, Edge> | null = null
  /** Of a `getelementptr` in the quick loop: a slot and a stride for each index that is not zero. */
  strides: readonly number[] = NONE

  readonly opcode: Op
  readonly predicate: Predicate
  /** Whether it is a volatile or atomic access. */
  readonly isOrdered: boolean
  readonly type: Type
  /** Of the operands, but for blocks. */
  slots: readonly Slot[] = NONE
  types: readonly Type[] = NONE
  gepTerms: readonly GepTerm[] = NONE
  indices: readonly number[] = NONE
  /** Why it cannot run, which matters only if it is reached. */
  failure: Stop | null = null
  /** While a run is to pause before it: its own form. */
  heldForm: Form | null = null

  constructor(
    readonly routine: Routine,
    readonly inst: Value,
  ) {
    const { body } = routine
    this.result = localSlot(inst)
    this.flags = body.flags(inst)
    this.opcode = body.opcode(inst)
    this.predicate = body.predicate(inst)
    this.type = body.type(inst)
    const isAccess = this.opcode === Op.Load || this.opcode === Op.Store
    this.isOrdered = isAccess
      ? (this.flags & (Flag.Volatile | Flag.Atomic)) !== 0
      : this.opcode === Op.CmpXchg || this.opcode === Op.AtomicRMW
  }

  /** Such as "%p in @main". */
  get name(): string {
    const { speller, name } = this.routine
    return this.type.kind === 'void' ? name : `${speller.value(this.inst)} in ${name}`
  }

  /** Its metadata of that kind, or 0. */
  attachment(kind: string): Value {
    const { body } = this.routine
    const list = body.attachments(this.inst)
    return list && body.module.metadata.attachment(list, body.module.atoms.intern(kind))
  }

  get isPause(): boolean {
    return this.heldForm !== null
  }

  setPause(isPause: boolean): void {
    const form = this.heldForm ?? this.form
    this.heldForm = isPause ? form : null
    this.form = isPause ? Form.Slow : form
  }
}

/** What a phi takes along an edge. */
export interface PhiMove {
  phi: Site
  from: Slot
  isPointer: boolean
}

/** A way from one block to another or, `from` 0, into a function. It is filled in when it is first taken. */
export class Edge {
  target: Site | null = null
  moves: readonly PhiMove[] = NONE
  /** Whether its moves can be made one after another, with nothing to check. */
  isQuick = false
  count = 0

  constructor(
    readonly routine: Routine,
    readonly from: Value,
    readonly to: Value,
  ) {}
}
