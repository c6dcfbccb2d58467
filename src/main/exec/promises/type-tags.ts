/** `!tbaa`. A store may change the type of memory, as in C, so only a load of what a store left can break it. */
import type { Module } from '../../ir/module'
import { isNode, type Value } from '../../ir/value'
import type { Allocation } from '../memory/allocation'
import { cellOf, type AccessLog, type LoggedAccess } from './log'

/** No real type nests deeper, and a cycle ends here. */
const DEEPEST_TYPE = 64

export class TypeTag {
  /** Such as `int`, or `int at offset 4 of Pair`. */
  readonly name: string
  /** Whether it says that the memory never changes. */
  readonly isConstant: boolean
  /** Whether it names a member of a struct. */
  readonly isField: boolean
  /** The type of the access, and each that lies above it, up to the root. Empty if the base type does not lead there. */
  readonly lineage: Value[] = []
  /** The types and offsets from the base type to the root. Types go by name, which can only merge them. */
  private readonly path: string[] = []
  private readonly verdicts = new Map<TypeTag, boolean>()

  private constructor({ metadata, constants }: Module, node: Value) {
    const [base, access, place, constant] = metadata.operands(node)
    const numberOf = (operand: Value | undefined): number => Number((operand && constants.integerOf(operand)) ?? 0)
    const nameOf = (type: Value): string =>
      (metadata.operandCount(type) && metadata.text(metadata.operand(type, 0))) || ''
    let offset = numberOf(place)
    this.isField = base !== access
    this.name = nameOf(access) + (this.isField ? ` at offset ${offset} of ${nameOf(base) || 'a struct'}` : '')
    this.isConstant = numberOf(constant) === 1
    for (let type = base; isNode(type) && this.path.length < DEEPEST_TYPE;) {
      this.path.push(`${nameOf(type)} ${offset}`)
      if (type === access || this.lineage.length > 0) this.lineage.push(type)
      const operands = metadata.operands(type)
      let field = 1
      while (field + 2 < operands.length && numberOf(operands[field + 3]) <= offset) field += 2
      offset -= numberOf(operands[field + 1])
      type = operands[field] ?? 0
    }
  }

  /** Null unless it has the form that the LangRef describes. */
  static of(module: Module, node: Value): TypeTag | null {
    const { metadata } = module
    const [base = 0, access = 0] = metadata.operands(node)
    const isType = (type: Value): boolean =>
      isNode(type) && metadata.operandCount(type) > 1 && !isNode(metadata.operand(type, 0))
    return isType(base) && isType(access) ? new TypeTag(module, node) : null
  }

  mayAlias(other: TypeTag): boolean {
    let verdict = this.verdicts.get(other)
    if (verdict === undefined) {
      const [mine, theirs] = [this.path, other.path]
      verdict = mine.at(-1) !== theirs.at(-1) || mine.includes(theirs[0]) || theirs.includes(mine[0])
      this.verdicts.set(other, verdict)
    }
    return verdict
  }
}

/** A store to these bytes whose type rules out a load with this tag. */
export function mistypedStore(
  { entries }: AccessLog,
  tag: TypeTag,
  object: Allocation,
  start: number,
  end: number,
): LoggedAccess | null {
  for (let at = start & ~3; at < end; at += 4) {
    const entry = entries[cellOf(at)]
    const stored = entry.tag
    if (stored === tag || stored === null || entry.provenance.object !== object) continue
    if (entry.overlaps(Math.max(at, start), Math.min(at + 4, end)) && !tag.mayAlias(stored)) return entry
  }
  return null
}
