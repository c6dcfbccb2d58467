import type { Atom, Name } from './atoms'
import type { Global } from './global'
import { Op, type Flags, type Predicate } from './opcodes'
import type { Type } from './types'
import { indexOf, isConstant, Tag, tagged, type Value } from './value'

export type ConstantKind =
  | 'integer'
  | 'float'
  | 'null'
  | 'none'
  | 'undef'
  | 'poison'
  /** Only for aggregates, vectors and target types; a scalar's zero is an `integer`, a `float` or `null`. */
  | 'zeroinitializer'
  /** An array, struct or vector, with an operand for each element. */
  | 'aggregate'
  /** `c"…"` */
  | 'string'
  | 'splat'
  | 'expression'
  /** Its operand is the function, and `label` names the block. */
  | 'blockaddress'
  | 'dso_local_equivalent'
  | 'no_cfi'
  | 'ptrauth'
  | 'asm'

export interface InlineAssembly {
  code: Atom
  constraints: Atom
  /** Of `sideeffect`, `alignstack`, `inteldialect` and `unwind`, those that it has. */
  options: readonly string[]
}

const NONE: readonly never[] = []

/** Interned: constants that are spelled alike are one value. A vector can be spelled in several ways: see `splatOf`. */
export class Constant {
  /** An integer, sign-extended from its width (so `i1 true` is −1); or the bits of a float. */
  integer = 0n
  /** The printer keeps a number's text here. */
  spelling = ''
  operands: readonly Value[] = NONE
  /** The bytes of a string. */
  bytes: Atom = 0
  /** As written in the input; `Body.findLocal` gives the block. */
  label: Name = 0
  assembly: InlineAssembly | null = null

  opcode: Op = Op.None
  flags: Flags = 0
  predicate: Predicate = ''
  /** The source type of a GEP, or the function type of inline assembly. */
  elementType: Type | null = null
  /** Of `extractvalue` and `insertvalue`. */
  indices: readonly number[] = NONE
  /** A GEP's `inrange(start, end)`; or, as up to LLVM 18, the position of the one operand that is marked `inrange`. */
  inRange: readonly bigint[] = NONE

  constructor(
    readonly value: Value,
    readonly kind: ConstantKind,
    readonly type: Type,
  ) {}
}

export type ConstantParts = Partial<Omit<Constant, 'value' | 'kind' | 'type'>>

/** The module's constants and globals, which share the values of `Tag.Constant`. */
export class Constants {
  readonly all: (Constant | Global)[] = []
  /** Whether the module writes `splat (…)`, which LLVM reads from version 18. */
  writesSplats = false
  private readonly byKey = new Map<string, Value>()
  /** By type id. A key is a number wherever one can hold it. */
  private readonly scalars: (Map<number | bigint, Value> | undefined)[] = []

  get(value: Value): Constant | Global {
    return this.all[indexOf(value)]
  }

  /** The constant, if the value is one and is not a global. */
  constant(value: Value): Constant | null {
    const entry = isConstant(value) ? this.get(value) : null
    return entry instanceof Constant ? entry : null
  }

  /** The kind of any value; null if it is no constant or global. */
  kind(value: Value): (Constant | Global)['kind'] | null {
    return isConstant(value) ? this.get(value).kind : null
  }

  /** Adds an entry that is not interned. */
  add<Entry extends Constant | Global>(make: (value: Value) => Entry): Entry {
    const entry = make(tagged(Tag.Constant, this.all.length))
    this.all.push(entry)
    return entry
  }

  /** Wraps to the type's width. For a vector type, gives the splat. */
  integer(type: Type, integer: number | bigint): Value {
    if (type.kind === 'vector') return this.splat(type, this.integer(type.element, integer))
    // Spares the common case its big integers.
    const spare = Math.max(32 - type.bits, 0)
    const fits = typeof integer === 'number' && integer === (integer << spare) >> spare
    return this.scalar('integer', type, fits ? integer : BigInt.asIntN(type.bits, BigInt(integer)))
  }

  float(type: Type, bits: bigint): Value {
    return this.scalar('float', type, bits)
  }

  undef(type: Type): Value {
    return this.make('undef', type)
  }

  poison(type: Type): Value {
    return this.make('poison', type)
  }

  /** The all-zero value of any type. */
  zero(type: Type): Value {
    if (type.kind === 'integer') return this.integer(type, 0)
    if (type.isFloat) return this.float(type, 0n)
    if (type.kind === 'token') return this.make('none', type)
    return this.make(type.kind === 'pointer' ? 'null' : 'zeroinitializer', type)
  }

  /** A vector of one element repeated, spelled as the module's LLVM would. */
  splat(type: Type, element: Value): Value {
    if (element === this.zero(type.element)) return this.zero(type)
    if (this.writesSplats || type.scalable) return this.make('splat', type, { operands: [element] })
    return this.make('aggregate', type, { operands: new Array<Value>(type.count).fill(element) })
  }

  /** The element that fills a vector constant, however that is spelled; 0 if there is no such element. */
  splatOf(value: Value): Value {
    const vector = this.constant(value)
    if (vector?.type.kind !== 'vector') return 0
    if (vector.kind === 'zeroinitializer') return this.zero(vector.type.element)
    if (vector.kind !== 'splat' && vector.kind !== 'aggregate') return 0
    return vector.operands.every((element) => element === vector.operands[0]) ? vector.operands[0] : 0
  }

  /** The signed value of an integer constant or of a splat of one; null for any other value. */
  integerOf(value: Value): bigint | null {
    const constant = this.constant(value)
    if (constant?.kind === 'integer') return constant.integer
    return constant?.type.kind === 'vector' ? this.integerOf(this.splatOf(value)) : null
  }

  /** Interns any constant but an integer or a float. To rebuild one, pass it as `parts` with the new operands. */
  make(kind: ConstantKind, type: Type, parts?: ConstantParts): Value {
    const hasParts = parts && (parts.operands?.length || parts.bytes || parts.assembly)
    const key = hasParts ? `${kind} ${type.id} ${keyOf(parts)}` : `${kind} ${type.id}`
    let value = this.byKey.get(key)
    if (value === undefined) {
      value = this.add((id) => Object.assign(new Constant(id, kind, type), parts, { value: id, kind, type })).value
      this.byKey.set(key, value)
    }
    return value
  }

  private scalar(kind: 'integer' | 'float', type: Type, integer: number | bigint): Value {
    const known = (this.scalars[type.id] ??= new Map<number | bigint, Value>())
    const key = typeof integer === 'number' || Number.isSafeInteger(Number(integer)) ? Number(integer) : integer
    let value = known.get(key)
    if (value === undefined) {
      const constant = this.add((id) => new Constant(id, kind, type))
      constant.integer = BigInt(integer)
      known.set(key, (value = constant.value))
    }
    return value
  }
}

function keyOf(parts: ConstantParts): string {
  const { operands = NONE, bytes = 0, label = 0, assembly, opcode = Op.None, elementType } = parts
  const common = `${operands.join()} ${bytes} ${label} ${elementType?.id}`
  if (assembly) return `${common} ${assembly.code} ${assembly.constraints} ${assembly.options.join()}`
  if (opcode === Op.None) return common
  const { flags = 0, predicate = '', indices = NONE, inRange = NONE } = parts
  return `${common} ${opcode} ${flags} ${predicate} ${indices.join()} ${inRange.join()}`
}
