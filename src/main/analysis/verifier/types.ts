import { layoutOf } from '../../ir/data-layout'
import { sameIgnoringPointees, type Type, type TypeKind } from '../../ir/types'
import type { Checker } from './checker'

export const enum TypeFact {
  Entered = 1 << 0,
  Done = 1 << 1,
  Unsized = 1 << 2,
  /** It is, or holds, a scalable vector. */
  Scalable = 1 << 3,
  /** It is, or holds, a target type that cannot be in a global; or on the stack. */
  NotGlobal = 1 << 4,
  NotLocal = 1 << 5,
  Recursive = 1 << 6,

  Inherited = Unsized | Scalable | NotGlobal | NotLocal,
}

/** What the target types that LLVM knows cannot do. Any other has no size, and is neither global nor local. */
const TARGET_TYPES: [RegExp, number][] = [
  [/^spirv\.(IntegralConstant|Literal)$/, TypeFact.Unsized | TypeFact.NotGlobal | TypeFact.NotLocal],
  [/^(spirv|dx)\./, 0],
  [/^(aarch64\.svcount|riscv\.vector\.tuple)$/, TypeFact.Scalable | TypeFact.NotGlobal],
  [/^amdgcn\.named\.barrier$/, TypeFact.NotLocal],
  [/^llvm\.test\.vectorelement$/, TypeFact.NotGlobal],
  [/^/, TypeFact.Unsized | TypeFact.NotGlobal | TypeFact.NotLocal],
]

const UNSIZED: readonly TypeKind[] = ['void', 'label', 'metadata', 'token', 'function']

/** Whether the types agree, or the parser has already complained of one of them. */
export const same = (a: Type, b: Type): boolean => a === b || sameIgnoringPointees(a, b) || isUnknown(a) || isUnknown(b)
export const isUnknown = (type: Type): boolean => type.missing || type.kind === 'unknown'
export const isInteger = (type: Type, bits: number): boolean => type.kind === 'integer' && type.bits === bits
export const holdsIntegers = (type: Type): boolean => type.scalar.kind === 'integer'
export const holdsPointers = (type: Type): boolean => type.scalar.kind === 'pointer'
export const holdsFloats = (type: Type): boolean => type.scalar.isFloat

/** Whether both are scalars, or vectors of one length. */
export function sameShape(a: Type, b: Type): boolean {
  if (a.kind !== 'vector' || b.kind !== 'vector') return a.kind !== 'vector' && b.kind !== 'vector'
  return a.count === b.count && a.scalable === b.scalable
}

/** Whether fast-math flags and `nofpclass` apply to it. */
export function isFloatLike(type: Type): boolean {
  if (type.kind === 'struct' && type.name === 0 && type.subtypes.length > 0) {
    return type.subtypes.every((field) => field === type.subtypes[0] && holdsFloats(field))
  }
  return type.kind === 'array' ? isFloatLike(type.element) : holdsFloats(type)
}

export function hasFact(check: Checker, type: Type, fact: TypeFact): boolean {
  return ((check.typeFacts.get(type.id) || findFacts(check, type)) & fact) !== 0
}

/** Reports a type that has no size. `role` says what it is used as. */
export function checkSized(check: Checker, type: Type, role: string): void {
  if (hasFact(check, type, TypeFact.Unsized)) check.error`${role} must have a size, and ${type} has none`
}

/** Depth first with a stack of its own, since named structs nest without limit. */
function findFacts(check: Checker, root: Type): number {
  const { typeFacts } = check
  const pending = [root]
  for (let type; (type = pending.at(-1));) {
    const members = type.isAggregate || type.kind === 'vector' ? type.subtypes : []
    let facts = typeFacts.get(type.id)
    if (facts === 0) {
      typeFacts.set(type.id, TypeFact.Entered)
      for (const member of members) if (typeFacts.get(member.id) === 0) pending.push(member)
      continue
    }
    pending.pop()
    if (facts & TypeFact.Done) continue
    facts = TypeFact.Done | ownFacts(check, type)
    for (const member of members) {
      const found = typeFacts.get(member.id)
      if (found & TypeFact.Done) facts |= found & (TypeFact.Inherited | (member.name ? 0 : TypeFact.Recursive))
      else facts |= TypeFact.Unsized | TypeFact.Recursive
    }
    // A struct can hold scalable vectors only if they are all that it holds, and all of one type.
    const isMixed = type.kind === 'struct' && members.some((member) => !member.scalable || member !== members[0])
    typeFacts.set(type.id, facts & TypeFact.Scalable && isMixed ? facts | TypeFact.Unsized : facts)
  }
  return typeFacts.get(root.id)
}

function ownFacts(check: Checker, type: Type): number {
  if (type.kind === 'target') {
    const name = check.module.atoms.nameText(type.name)
    return TARGET_TYPES.find(([pattern]) => pattern.test(name))?.[1] ?? 0
  }
  if (UNSIZED.includes(type.kind) || (type.opaque && !type.missing)) return TypeFact.Unsized
  return type.scalable ? TypeFact.Scalable : 0
}

export function checkStructDefinitions(check: Checker): void {
  for (const struct of check.module.types.definitions) {
    check.offset = struct.offset
    if (hasFact(check, struct, TypeFact.Recursive)) check.since(20)`${struct} cannot contain itself`
  }
}

export function checkDataLayout(check: Checker): void {
  check.offset = check.module.dataLayoutOffset
  const { error } = layoutOf(check.module)
  if (error) check.error`${error}`
}
