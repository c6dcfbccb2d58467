/** The attributes of parameters and results, and how they combine in a signature. */
import { ATTRIBUTES, AttributePlace, type Attribute, type AttributeSet, type Signature } from '../../ir/attributes'

import { layoutOf } from '../../ir/data-layout'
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

const ON_ONE_PARAMETER = words('nest returned sret swiftself swiftasync swifterror inalloca')

const isPositional = (check: Checker, set: AttributeSet): boolean =>
  ON_ONE_PARAMETER.some((name) => check.attributes(set).has(name))

const PLACE_NAMES: Partial<Record<AttributePlace, string>> = {
  [AttributePlace.Function]: 'a function',
  [AttributePlace.Parameter]: 'a parameter',
  [AttributePlace.Return]: 'a result',
}

/** `types` are those of the parameters or, for a call, of the arguments. */
export function checkValueAttributes(check: Checker, signature: Signature, types: readonly Type[]): void {
  const { returnType } = signature.type
  checkSet(check, signature.returnAttributes, AttributePlace.Return, returnType)
  const seen: string[] = []
  signature.paramAttributes.forEach((set, index) => {
    const type = types.at(index)
    if (set.list.length === 0 || !type) return
    checkSet(check, set, AttributePlace.Parameter, type)
    if (!check.fact(isPositional, set)) return
    const attributes = check.attributes(set)
    for (const name of ON_ONE_PARAMETER) {
      if (!attributes.has(name)) continue
      if (seen.includes(name)) check.error`only one parameter can be ${name}`
      else seen.push(name)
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

export function checkPlace(check: Checker, { name }: Attribute, place: AttributePlace): void {
  const places = ATTRIBUTES.get(name)?.places ?? AttributePlace.Any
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

function checkSet(check: Checker, set: AttributeSet, place: AttributePlace, type: Type): void {
  if (set.list.length === 0) return
  const valid = check.fact(validUses, set)
  const key = type.id * 8 + place
  if (valid.has(key)) return
  const before = check.count
  const attributes = check.attributes(set)
  if (set.list.some(({ name }) => name === '#')) check.error`an attribute group can only be on a function or a call`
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
  if (name === 'range' && inner) checkRange(check, inner, args, type)
  else if (name === 'initializes') checkInitializes(check, args)
  else if (name === 'captures') checkCaptures(check, args)
  else if (name.startsWith('dereferenceable') && (args.length > 1 || args[0] === '0')) {
    check.error`${name} needs one size above 0`
  } else if (name === 'nofpclass' && (args.length > 1 || args[0] === '0')) {
    check.error`nofpclass needs classes with spaces between them, or a mask above 0`
  } else if (inner && name !== 'elementtype') {
    checkSized(check, inner, `the type of ${name}`)
    if (name === 'byval' && hasFact(check, inner, TypeFact.NotLocal)) {
      check.error`the target type in ${inner} cannot be passed byval`
    }
    if (name !== 'sret' && (layoutOf(check.module).of(inner)?.size ?? 0) >= 2 ** 32) {
      check.since(20)`the type of ${name} must be smaller than 4 GiB, unlike ${inner}`
    }
  }
}

function checkRange(check: Checker, boundType: Type, bounds: readonly string[], type: Type): void {
  if (boundType !== type.scalar && !isUnknown(type)) return check.error`a range of ${boundType} cannot describe ${type}`
  const { bits } = boundType
  const [low, high] = bounds.map(BigInt)
  const tooWide = [low, high].find(
    (bound) => bound !== BigInt.asIntN(bits, bound) && bound !== BigInt.asUintN(bits, bound),
  )
  if (tooWide !== undefined) check.error`the bound ${tooWide} does not fit in ${boundType}`
  else if (low !== 0n && BigInt.asUintN(bits, high - low) === 0n) {
    check.error`an empty range must be written from 0 to 0`
  }
}

function checkInitializes(check: Checker, ranges: readonly string[]): void {
  const bounds = ranges.flatMap((range) => range.slice(1, -1).split(',').map(BigInt))
  if (bounds.some((bound, index) => index > 0 && bound <= bounds[index - 1])) {
    check.error`the ranges of initializes must rise, and be neither empty nor touching`
  }
}

function checkCaptures(check: Checker, items: readonly string[]): void {
  const parts = items.join(',').split('ret:')
  if (parts.length > 2) check.error`captures can have only one ret:`
  const components = parts.map((part) => words(part.replaceAll(',', ' ')))
  if (components.some((list) => list.length > 1 && list.includes('none'))) {
    check.error`captures cannot combine none with more`
  }
}
