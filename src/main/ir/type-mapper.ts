import type { AttributeSet, Signature } from './attributes'
import type { Module } from './module'
import type { Type } from './types'

/** Maps named structs through a table, and with them every type, attribute and signature that is built from them. */
export class TypeMapper {
  /** By type id. */
  private readonly types: (Type | undefined)[]
  private readonly signatures = new Map<Signature, Signature>()

  constructor(
    private readonly module: Module,
    table: ReadonlyMap<Type, Type>,
  ) {
    this.types = module.types.all.map((type) => table.get(type))
  }

  /** It recurses as deep as the type is written, which the parser limits. */
  type(type: Type): Type {
    if (type.subtypes.length === 0 || (type.kind === 'struct' && type.name !== 0)) return this.types[type.id] ?? type
    return (this.types[type.id] ??= this.module.types.withSubtypes(
      type,
      type.subtypes.map((subtype) => this.type(subtype)),
    ))
  }

  attributes(set: AttributeSet): AttributeSet {
    if (!set.list.some(({ type }) => type && this.type(type) !== type)) return set
    const { attributes } = this.module
    return attributes.setOf(
      set.list.map(({ name, args, type, strings }) =>
        attributes.attribute(name, args, type && this.type(type), strings),
      ),
    )
  }

  /** The same object where nothing in it changes. */
  signature(signature: Signature): Signature {
    let mapped = this.signatures.get(signature)
    if (mapped) return mapped
    const type = this.type(signature.type)
    const functionAttributes = this.attributes(signature.functionAttributes)
    const paramAttributes = signature.paramAttributes.map((set) => this.attributes(set))
    const isSame =
      type === signature.type &&
      functionAttributes === signature.functionAttributes &&
      paramAttributes.every((set, index) => set === signature.paramAttributes[index])
    mapped = isSame ? signature : { ...signature, type, functionAttributes, paramAttributes }
    this.signatures.set(signature, mapped)
    return mapped
  }
}
