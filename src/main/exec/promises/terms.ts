/** What attributes promise about memory, read into plain data. */
import type { Attribute } from '../../ir/attributes'

/** What may be done to memory. They combine as bits. */
export const enum Right {
  None,
  Read,
  Write,
  Both,
}

/** From the first number up to the second, which is left out. */
export type Extent = readonly [number, number]

/** What holds for every pointer that is based on an argument. A word is the attribute as IR spells it, or empty. */
export interface LoanTerms {
  /** Such as "argument 1 of @f". */
  subject: string
  /** What it allows during the call, and the word that says so. */
  during: Right
  duringWord: string
  /** The same after the call, for a copy that was kept. */
  after: Right
  afterWord: string
  /** Whether the call may give it back as its result, though it keeps no other copy. */
  isReturnable: boolean
  /** Whether the call promises to learn nothing of its address. */
  hidesAddress: boolean
  isNoAlias: boolean
  isWriteOnly: boolean
  isNoFree: boolean
  deadWord: '' | 'dead_on_return' | 'dead_on_unwind'
  /** Offsets from the argument. */
  initializes: readonly Extent[]
  /** The offsets to which `inrange` confines it. */
  range: Extent | null
}

/** What `memory(…)` allows through the arguments, and in any other way. */
export interface MemoryLimit {
  argument: Right
  other: Right
}

export const NO_TERMS: LoanTerms = {
  subject: '',
  during: Right.Both,
  duringWord: '',
  after: Right.Both,
  afterWord: '',
  isReturnable: false,
  hidesAddress: false,
  isNoAlias: false,
  isWriteOnly: false,
  isNoFree: false,
  deadWord: '',
  initializes: [],
  range: null,
}

const RULING = /^(noalias|nocapture|captures|read(none|only)|writeonly|nofree|dead_on_\w+|initializes)$/

/** Takes the attributes of the call and of the callee together. Null if they promise nothing. */
export function parameterTerms(attributes: readonly Attribute[], subject: string): LoanTerms | null {
  const ruling = attributes.filter(({ name }) => RULING.test(name))
  if (ruling.length === 0) return null
  const has = (wanted: string): boolean => ruling.some(({ name }) => name === wanted)
  const terms = { ...NO_TERMS, subject, isNoAlias: has('noalias'), isWriteOnly: has('writeonly') }
  terms.isNoFree = has('nofree')
  terms.deadWord = (['dead_on_return', 'dead_on_unwind'] as const).find(has) ?? ''
  terms.duringWord = ['readnone', 'readonly'].find(has) ?? ''
  terms.during = has('readnone') ? Right.None : has('readonly') ? Right.Read : Right.Both
  let returned = Right.Both
  for (const { name, args } of ruling) {
    if (name === 'initializes')
      terms.initializes = args.map((arg) => arg.slice(1, -1).split(', ').map(Number) as [number, number])
    if (name !== 'captures' && name !== 'nocapture') continue
    const result = args.findIndex((arg) => arg.startsWith('ret:'))
    const kept = result < 0 ? args : args.slice(0, result)
    const after = capturedRights(kept)
    terms.hidesAddress ||= !kept.includes('address')
    if (terms.after & ~after) terms.afterWord = name === 'captures' ? `captures(${args.join(', ')})` : name
    terms.after &= after
    returned &= capturedRights(args)
  }
  terms.isReturnable = returned !== terms.after
  return terms
}

/** Of `!captures` on a store. */
export function storedTerms(components: readonly string[]): LoanTerms {
  return { ...NO_TERMS, subject: 'a pointer', after: capturedRights(components), afterWord: '!captures' }
}

function capturedRights(components: readonly string[]): Right {
  if (components.some((each) => /\bprovenance/.test(each))) return Right.Both
  return components.some((each) => each.endsWith('read_provenance')) ? Right.Read : Right.None
}

/** Null if the function attributes allow everything. */
export function memoryLimit(attributes: readonly Attribute[]): MemoryLimit | null {
  const [argument, other] = [rightsTo('argmem', attributes), rightsTo('other', attributes)]
  return argument === Right.Both && other === Right.Both ? null : { argument, other }
}

export type MemoryLocation = 'argmem' | 'inaccessiblemem' | 'other'

/** What the attributes of a function, or of a pointer parameter, allow together. */
export function rightsTo(location: MemoryLocation, attributes: readonly Attribute[]): Right {
  return attributes.reduce((rights, attribute) => rights & allowedBy(attribute, location), Right.Both)
}

function allowedBy({ name, args }: Attribute, location: MemoryLocation): Right {
  if (name === 'readnone') return Right.None
  if (name === 'readonly' || name === 'writeonly') return rightsIn(name)
  if (name.endsWith('memonly')) return name.includes(location) ? Right.Both : Right.None
  if (name !== 'memory') return Right.Both
  return rightsIn(args.find((arg) => arg.startsWith(`${location}:`)) ?? args.find((arg) => !arg.includes(':')) ?? '')
}

const rightsIn = (word: string): Right =>
  (word.includes('read') ? Right.Read : Right.None) | (word.includes('write') ? Right.Write : Right.None)
