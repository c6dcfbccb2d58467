/** What the check knows of attributes and metadata. Whatever is not listed here stands in the way of a verdict. */
import type { Link } from '../exec/link'
import { Right, rightsTo, type MemoryLocation } from '../exec/promises/terms'
import type { Attribute, AttributeSet, Signature } from '../ir/attributes'
import type { Body } from '../ir/body'
import type { Module } from '../ir/module'
import type { Value } from '../ir/value'

export const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/))

/** They steer the optimiser or the code generator, and leave the meaning alone. */
const HINTS = words(`
  alwaysinline builtin cold hot immarg inlinehint minsize nobuiltin nocf_check noimplicitfloat noinline nomerge
  nonlazybind noprofile noredzone optdebug optnone optsize ssp sspreq sspstrong uwtable "`)
const HINTING_METADATA = words('prof annotation unpredictable nontemporal srcloc nosanitize DIAssignID heapallocsite')

/** They make a value poison. */
export const RESTRICTIONS = words('nonnull align range nofpclass')
export const VALUE_ATTRIBUTES = words('nonnull align range noundef dereferenceable dereferenceable_or_null')
/** They say how a value is passed. */
export const PASSING = words('zeroext signext noext inreg')
export const MEMORY_ATTRIBUTES = words(
  'memory readnone readonly writeonly argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly',
)
/** A function that ends, and calls nothing, keeps them. */
export const CONDUCT = words('nounwind willreturn mustprogress nofree nosync norecurse nocallback')

/** The attributes of some sets, but for hints. */
export function meaningful({ attributes }: Module, ...sets: (AttributeSet | undefined)[]): Attribute[] {
  return sets.flatMap((set) => (set ? attributes.expand(set) : [])).filter(({ name }) => !HINTS.has(name))
}

export function allAttributes(module: Module, signature: Signature): Attribute[] {
  return meaningful(module, signature.functionAttributes, signature.returnAttributes, ...signature.paramAttributes)
}

/** Of a call or its callee: one that is in none of the sets above, nor among `others`. */
export function unknownAttribute(link: Link, others: ReadonlySet<string>): Attribute | undefined {
  const known = [HINTS, VALUE_ATTRIBUTES, PASSING, MEMORY_ATTRIBUTES, CONDUCT, others]
  const lists = [link.attributes, link.resultAttributes, ...link.parameters.map(({ attributes }) => attributes)]
  return lists.flat().find(({ name }) => !known.some((set) => set.has(name)))
}

/** An instruction's attachments, but for hints. */
export function metadataOf(body: Body, inst: Value): { name: string; node: Value }[] {
  const { metadata, atoms } = body.module
  const all = metadata.attachments(body.attachments(inst)).map(({ kind, node }) => ({ name: atoms.text(kind), node }))
  return all.filter(({ name }) => !HINTING_METADATA.has(name))
}

export const named = (list: readonly Attribute[], name: string): Attribute | undefined =>
  list.find((attribute) => attribute.name === name)

export const spelled = ({ name, args }: Attribute): string => (args.length > 0 ? `${name}(${args.join(', ')})` : name)

export type Access = 'read' | 'write'

/** Whether the attributes of a function, or of a pointer parameter, allow an access. */
export function allows(list: readonly Attribute[], access: Access, location: MemoryLocation = 'argmem'): boolean {
  return (rightsTo(location, list) & (access === 'read' ? Right.Read : Right.Write)) !== 0
}

export const limitsCapture = (list: readonly Attribute[]): boolean =>
  list.some(({ name }) => name === 'nocapture' || name === 'captures')
