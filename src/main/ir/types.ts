import { NameMap, type Name } from './atoms'

/** Bit widths of the floating-point types. */
export const FLOAT_WIDTHS = { half: 16, bfloat: 16, float: 32, double: 64, x86_fp80: 80, fp128: 128, ppc_fp128: 128 }
export type FloatKind = keyof typeof FLOAT_WIDTHS

const KEYWORD_KINDS = ['void', 'label', 'metadata', 'token', 'x86_mmx', 'x86_amx'] as const

export type TypeKind =
  | FloatKind
  | (typeof KEYWORD_KINDS)[number]
  | 'integer'
  | 'pointer'
  | 'array'
  | 'vector'
  | 'struct'
  | 'function'
  | 'target'
  /** The type of a value whose definition could not be read. */
  | 'unknown'

const NONE: readonly never[] = []

/** Interned: equal types are the same object. One class for all kinds keeps property access monomorphic. */
export class Type {
  /** The width of an integer or floating-point type, else 0. */
  bits = 0
  /** The length of an array or vector. Beyond 2⁵³ it is rounded, and `integers` holds it exactly. */
  count = 0
  addressSpace = 0
  scalable = false
  packed = false
  varArg = false
  /** A named struct without fields: declared `opaque`, or never defined. */
  opaque = false
  /** A named struct that the text uses and does not define. */
  missing = false
  /** A missing struct whose definition is there, and could not be read. */
  unreadable = false
  /** Of a named struct or a target type. */
  name: Name = 0
  /** The element, the fields, a typed pointer's pointee, or the return type and then the parameters. */
  subtypes: readonly Type[] = NONE
  /** The integer parameters of a target type. */
  integers: readonly bigint[] = NONE
  /** How deep it nests as written; a named struct counts as a leaf. */
  depth = 0
  /** Where a named struct is defined or, while it is missing, first used. */
  offset = 0
  /** Its typed pointer in address space 0, once made. */
  pointer: Type | null = null

  constructor(
    readonly id: number,
    readonly kind: TypeKind,
  ) {}

  /** Of an array, a vector or a typed pointer. */
  get element(): Type {
    return this.subtypes[0]
  }

  /** A vector's element, or the type itself. */
  get scalar(): Type {
    return this.kind === 'vector' ? this.subtypes[0] : this
  }

  get returnType(): Type {
    return this.subtypes[0]
  }

  get params(): readonly Type[] {
    return this.subtypes.slice(1)
  }

  get isFloat(): boolean {
    return this.bits > 0 && this.kind !== 'integer'
  }

  get isAggregate(): boolean {
    return this.kind === 'struct' || this.kind === 'array'
  }

  /** The type of a struct's field, or of an array's or vector's element. Undefined if there is none. */
  member(index: number): Type | undefined {
    if (this.kind === 'struct') return this.subtypes[index]
    return this.kind === 'array' || this.kind === 'vector' ? this.subtypes[0] : undefined
  }
}

/** Whether two types are one to LLVM 15 and later, which read `i8*` and `i32*` both as `ptr`. */
export function sameIgnoringPointees(a: Type, b: Type): boolean {
  if (a === b) return true
  if (a.kind !== b.kind || a.name !== 0 || b.name !== 0) return false
  if (a.kind === 'pointer') return a.addressSpace === b.addressSpace
  return (
    a.subtypes.length > 0 &&
    a.subtypes.length === b.subtypes.length &&
    a.count === b.count &&
    a.scalable === b.scalable &&
    a.packed === b.packed &&
    a.varArg === b.varArg &&
    a.subtypes.every((subtype, index) => sameIgnoringPointees(subtype, b.subtypes[index]))
  )
}

type Shape = Partial<Omit<Type, 'id' | 'kind'>>

export class Types {
  /** Indexed by id. */
  readonly all: Type[] = []
  /** The named structs that the module defines, in order. */
  definitions: Type[] = []
  /** Whether pointers are written with their pointee, as up to LLVM 14. */
  typedPointers = false
  private readonly byKey = new Map<string | number, Type>()
  private readonly byName = new NameMap()

  readonly unknown = this.intern('unknown', 'unknown', {})
  readonly void = this.intern('void', 'void', {})
  readonly label = this.intern('label', 'label', {})
  readonly metadata = this.intern('metadata', 'metadata', {})
  readonly token = this.intern('token', 'token', {})
  readonly i1 = this.integer(1)
  readonly i8 = this.integer(8)
  readonly i32 = this.integer(32)
  readonly i64 = this.integer(64)
  readonly ptr = this.intern('p0', 'pointer', {})

  /** The type that a keyword such as `double` names, or null. */
  keyword(word: string): Type | null {
    if (Object.hasOwn(FLOAT_WIDTHS, word)) {
      return this.intern(word, word as FloatKind, { bits: FLOAT_WIDTHS[word as FloatKind] })
    }
    const kind = KEYWORD_KINDS.find((candidate) => candidate === word)
    return kind ? this.intern(word, kind, {}) : null
  }

  integer(bits: number): Type {
    return this.byKey.get(bits) ?? this.intern(bits, 'integer', { bits })
  }

  opaquePointer(addressSpace: number): Type {
    return addressSpace === 0 ? this.ptr : this.intern(`p${addressSpace}`, 'pointer', { addressSpace })
  }

  /** A pointer in the module's dialect: `T*` or `ptr`. */
  pointerTo(pointee: Type, addressSpace = 0): Type {
    if (!this.typedPointers) return this.opaquePointer(addressSpace)
    if (addressSpace === 0 && pointee.pointer) return pointee.pointer
    const pointer = this.intern(`p${addressSpace} ${pointee.id}`, 'pointer', { addressSpace, subtypes: [pointee] })
    if (addressSpace === 0) pointee.pointer = pointer
    return pointer
  }

  array(element: Type, count: number | bigint): Type {
    const integers = Number.isSafeInteger(Number(count)) ? NONE : [BigInt(count)]
    return this.intern(`a${count} ${element.id}`, 'array', { count: Number(count), integers, subtypes: [element] })
  }

  vector(element: Type, count: number, scalable = false): Type {
    return this.intern(`${scalable ? 'V' : 'v'}${count} ${element.id}`, 'vector', {
      count,
      scalable,
      subtypes: [element],
    })
  }

  /** `scalar`, or a vector of it where `shape` is a vector. */
  shapedLike(shape: Type, scalar: Type): Type {
    return shape.kind === 'vector' ? this.vector(scalar, shape.count, shape.scalable) : scalar
  }

  struct(fields: readonly Type[], packed = false): Type {
    return this.intern(keyOf(packed ? 'S' : 's', fields), 'struct', { packed, subtypes: fields })
  }

  function(returnType: Type, params: readonly Type[], varArg = false): Type {
    const subtypes = [returnType, ...params]
    return this.intern(keyOf(varArg ? 'F' : 'f', subtypes), 'function', { varArg, subtypes })
  }

  target(name: Name, subtypes: readonly Type[], integers: readonly bigint[]): Type {
    return this.intern(keyOf(`t${name}:${integers.join()}:`, subtypes), 'target', { name, subtypes, integers })
  }

  /** A type of the same shape over other subtypes. A named struct has no such twin, and comes back as it is. */
  withSubtypes(type: Type, subtypes: readonly Type[]): Type {
    if (type.kind === 'target') return this.target(type.name, subtypes, type.integers)
    if (subtypes.length === 0 || type.name !== 0) return type
    if (type.kind === 'pointer') return this.pointerTo(subtypes[0], type.addressSpace)
    if (type.kind === 'array') return this.array(subtypes[0], type.integers[0] ?? type.count)
    if (type.kind === 'vector') return this.vector(subtypes[0], type.count, type.scalable)
    if (type.kind === 'struct') return this.struct(subtypes, type.packed)
    return this.function(subtypes[0], subtypes.slice(1), type.varArg)
  }

  isName(name: Name): boolean {
    return this.byName.get(name) !== 0
  }

  find(name: Name): Type | undefined {
    return this.isName(name) ? this.all[this.byName.get(name)] : undefined
  }

  /** What `%name` stands for. A name not seen before makes a struct that is `missing` until it is defined. */
  named(name: Name, offset: number): Type {
    if (!this.isName(name)) this.alias(name, this.create('struct', { name, offset, opaque: true, missing: true }))
    return this.all[this.byName.get(name)]
  }

  /** `%name = type i32` only gives another name to a type. */
  alias(name: Name, type: Type): void {
    this.byName.set(name, type.id)
  }

  private intern(key: string | number, kind: TypeKind, shape: Shape): Type {
    let type = this.byKey.get(key)
    if (!type) this.byKey.set(key, (type = this.create(kind, shape)))
    return type
  }

  private create(kind: TypeKind, shape: Shape): Type {
    const type = Object.assign(new Type(this.all.length, kind), shape)
    for (const subtype of type.subtypes) type.depth = Math.max(type.depth, subtype.depth + 1)
    this.all.push(type)
    return type
  }
}

function keyOf(prefix: string, types: readonly Type[]): string {
  let key = prefix
  for (const type of types) key += ` ${type.id}`
  return key
}
