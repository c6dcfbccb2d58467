import { unsigned } from '../../ir/semantics/integer'
import type { Type } from '../../ir/types'
import { integerOf, isList, Pointer, Poison, type Datum, type Known } from '../datum'
import { fromNumber, toNumber } from '../floats'
import type { Link } from '../link'
import type { Machine } from '../machine'
import { readByte } from '../memory/access'
import { undefinedBehaviour, unsupported, wellDefined } from '../outcome'
import { isCleared } from '../promises/breach'
import { mayConflict } from '../promises/conflicts'
import { reading } from '../promises/guard'
import { Right } from '../promises/terms'

/** Asks for a call into the program. A checkpoint shares `then`, so it must hold no state that changes. */
export class Callback {
  constructor(
    readonly callee: Datum,
    readonly type: Type,
    readonly args: readonly Datum[],
    readonly then: (result: Datum | null) => Reply,
  ) {}
}

/** The function has moved the machine itself, as a throw does. */
export const JUMPED = Symbol('jumped')

/** A number or a truth takes the type that the call expects. */
export type Result = Datum | number | boolean | void
export type Reply = Result | Callback | typeof JUMPED

/** A function of the C library, or an intrinsic. */
export type Builtin = (call: Call) => Reply
export type Builtins = Record<string, Builtin>

/** The arguments of a builtin. Those read by a method must be well defined. */
export class Call {
  constructor(
    readonly m: Machine,
    readonly link: Link,
    readonly args: readonly Datum[],
  ) {}

  type(position: number): Type {
    return this.link.parameters[position].type
  }

  known(position: number): Known {
    const datum = this.args.at(position)
    if (datum === undefined || isList(datum)) return this.mismatch()
    return wellDefined(datum, `argument ${position + 1} of @${this.link.name}`)
  }

  integer(position: number): bigint {
    return integerOf(this.known(position))
  }

  /** Unsigned. */
  size(position: number): number {
    const integer = this.integer(position)
    return Number(unsigned(this.m.width(this.type(position)), integer))
  }

  number(position: number): number {
    const value = this.integer(position)
    return this.type(position).isFloat ? toNumber(this.type(position), value) : Number(value)
  }

  pointer(position: number): Pointer {
    const known = this.known(position)
    return known instanceof Pointer ? known : this.mismatch()
  }

  /** A C string, a character for each byte. */
  text(position: number, longest = Infinity): string {
    return readText(this.m, this.pointer(position), longest)
  }

  private mismatch(): never {
    return unsupported(`@${this.link.name} with other arguments than the C library's`)
  }
}

export function toDatum(m: Machine, { returnType: type, name }: Link, result: Result): Datum | null {
  if (type.kind === 'void') return null
  if (result === undefined) return unsupported(`@${name} with a result, which it does not have`)
  const isScalar = type.bits > 0 || type.kind === 'pointer'
  if (typeof result === 'object' && !(result instanceof Pointer)) return result
  if (!isScalar) return unsupported(`@${name} with another result than the C library's`)
  if (type.isFloat && typeof result === 'number') return fromNumber(type, result)
  if (result instanceof Pointer) return type.kind === 'pointer' ? result : m.fromBits(type, result.address)
  return m.fromBits(type, BigInt(result))
}

/** Reads the bytes from a pointer on, each checked when it is asked for. */
export function bytesAt(m: Machine, pointer: Pointer): (index: number) => number {
  const address = Number(pointer.address)
  const object = m.memory.objectOf(pointer)
  const { frame, site } = m
  const isUnchecked = (): boolean =>
    !frame ||
    !site ||
    (!m.onAccess && isCleared(frame, site, pointer.provenance, object, Right.Read) && !mayConflict(frame, site, object))
  return (index) => {
    m.memory.pages.effort += 4
    const isPlain = address >= object.start && address + index < object.readEnd && isUnchecked()
    const poison = isPlain ? null : reading(m, pointer.plus(index), 1)
    const byte = poison ?? readByte(m, address + index)
    return byte instanceof Poison ? undefinedBehaviour('the C library reads poison', byte) : byte
  }
}

export function readText(m: Machine, pointer: Pointer, longest = Infinity, end = 0): string {
  const byte = bytesAt(m, pointer)
  const bytes: number[] = []
  for (let next; bytes.length < longest && (next = byte(bytes.length)) !== end;) bytes.push(next)
  return Buffer.from(bytes).toString('latin1')
}
