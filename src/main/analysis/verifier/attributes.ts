/** The attributes of parameters and results, and how they combine in a signature. */
import { ATTRIBUTES, Place, type Attribute, type AttributeSet, type Signature } from '../../ir/attributes'

import type { Type } from '../../ir/types'
import { byWord, words, type Checker, type Report } from './checker'
import { checkSized, hasFact, holdsIntegers, holdsPointers, isFloatLike, isUnknown } from './types'
import { same, TypeFact } from './types'

const VALUE_TYPES = byWord<[string, (type: Type) => boolean]>({
  'signext zeroext allocalign': ['an integer', (type) => type.kind === 'integer'],
  range: ['an integer or a vector of integers', holdsIntegers],
  align: ['a pointer or a vector of pointers', holdsPointers],
  nofpclass: ['a floating-point value', isFloatLike],
  noundef: ['a value', (type) => type.kind !== 'void'],
  [`nest noalias nocapture captures nonnull readnone readonly dereferenceable dereferenceable_or_null swifterror writable
    dead_on_unwind dead_on_return initializes preallocated inalloca byval sret byref elementtype allocptr`]: [
    'a pointer',
    (type) => type.kind === 'pointer',
  ],
})

/** At most one of each list can be on a value. */
const EXCLUSIVE = [
  'byval inalloca preallocated sret nest byref',
  'byval inalloca preallocated inreg nest byref',
  'inalloca readonly',
  'sret returned',
  'zeroext signext noext',
  'readnone readonly writeonly',
  'writable readnone',
  'writable readonly',
].map(words)

const ON_ONE_PARAMETER = words('nest returned sret swiftself swiftasync swifterror')

const PLACE_NAMES: Partial<Record<Place, string>> = {
  [Place.Function]: 'a function',
  [Place.Parameter]: 'a parameter',
  [Place.Return]: 'a result',
}

/** `types` are those of the parameters or, for a call, of the arguments. */
export function checkValueAttributes(check: Checker, signature: Signature, types: readonly Type[]): void {
  const { returnType } = signature.type
  checkSet(check, signature.returnAttributes, Place.Return, returnType)
  const seen = new Set<string>()
  signature.paramAttributes.forEach((set, index) => {
    const type = types.at(index)
    if (set.list.length === 0 || !type) return
    checkSet(check, set, Place.Parameter, type)
    const attributes = check.attributes(set)
    for (const name of ON_ONE_PARAMETER) {
      if (!attributes.has(name)) continue
      if (seen.has(name)) check.error`only one parameter can be ${name}`
      seen.add(name)
    }
    if (attributes.has('returned') && !isReturnable(type, returnType)) {
      check.error`a returned parameter must have the result's type ${returnType}, not ${type}`
    }
    if (attributes.has('sret') && (index > 1 || index >= signature.type.subtypes.length - 1)) {
      check.error`sret must be on the first or second declared parameter, not on parameter ${index + 1}`
    }
    if (attributes.has('inalloca') && index !== signature.paramAttributes.length - 1) {
      check.error`inalloca must be on the last parameter, not on parameter ${index + 1}`
    }
  })
}

const isReturnable = (type: Type, result: Type): boolean =>
  same(type, result) ||
  (type.kind === 'vector' &&
    result.kind === 'vector' &&
    type.count * type.element.bits === result.count * result.element.bits)

export function checkPlace(check: Checker, { name }: Attribute, place: Place): void {
  const places = ATTRIBUTES.get(name)?.places ?? Place.Any
  if ((places & place) === 0) check.error`${name} cannot be on ${PLACE_NAMES[place] ?? ''}`
}

export function checkExclusive(report: Report, attributes: ReadonlyMap<string, Attribute>, lists: string[][]): void {
  if (attributes.size < 2) return
  for (const list of lists) {
    const present = list.filter((name) => attributes.has(name))
    if (present.length > 1) report`${present[0]} and ${present[1]} cannot be combined`
  }
}

const validUses = (): Set<number> => new Set()

function checkSet(check: Checker, set: AttributeSet, place: Place, type: Type): void {
  if (set.list.length === 0) return
  const valid = check.fact(validUses, set)
  const key = type.id * 8 + place
  if (valid.has(key)) return
  const before = check.count
  const attributes = check.attributes(set)
  for (const attribute of attributes.values()) {
    checkPlace(check, attribute, place)
    const need = VALUE_TYPES.get(attribute.name)
    if (need && !isUnknown(type) && !need[1](type)) check.error`${attribute.name} needs ${need[0]}, not ${type}`
    else checkArguments(check, attribute, type)
  }
  checkExclusive(check.error, attributes, EXCLUSIVE)
  const other = attributes.has('immarg') && [...attributes.keys()].find((name) => name !== 'immarg' && name !== 'range')
  if (other) check.error`immarg and ${other} cannot be combined`
  if (check.count === before) valid.add(key)
}

function checkArguments(check: Checker, { name, args, type: inner }: Attribute, type: Type): void {
  if (name === 'range' && inner) {
    if (inner !== type.scalar && !isUnknown(type)) check.error`a range of ${inner} cannot describe ${type}`
  } else if (inner && name !== 'elementtype') {
    checkSized(check, inner, `the type of ${name}`)
    if (name === 'byval' && hasFact(check, inner, TypeFact.NotLocal)) {
      check.since(20)`the target type in ${inner} cannot be passed byval`
    }
  }
}
