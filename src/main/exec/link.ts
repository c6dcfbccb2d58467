import type { Attribute, AttributeSet, Signature } from '../ir/attributes'
import type { Global } from '../ir/global'
import type { AttachmentList } from '../ir/metadata'
import { sameIgnoringPointees, type Type } from '../ir/types'
import { typeText } from '../text/printer/type'
import { Contract } from './contract'
import { findBuiltin } from './library'
import type { Builtin } from './library/call'
import type { Machine } from './machine'
import type { Allocation } from './memory/allocation'
import { undefinedBehaviour, unsupported } from './outcome'
import { memoryLimit, NO_TERMS, parameterTerms, type MemoryLimit, type LoanTerms } from './promises/terms'
import type { Routine } from './routine'

export interface Parameter {
  type: Type
  attributes: readonly Attribute[]
  contract: Contract
  /** Those under which the callee borrows it. */
  terms: LoanTerms | null
  /** The type of which the callee gets its own copy, and the alignment of that. */
  byValue: { type: Type; align: number } | null
}

/** A call and one callee of it, with what the attributes of both promise. */
export class Link {
  /** Without its `@`. */
  readonly name: string
  readonly routine: Routine | null
  readonly builtin: Builtin | null
  /** Of the function, and of its result. */
  readonly attributes: readonly Attribute[]
  readonly resultAttributes: readonly Attribute[]
  /** One for each argument. */
  readonly parameters: readonly Parameter[]
  readonly returnType: Type
  readonly result: Contract
  /** The position of the argument that is marked `returned`, or −1. */
  readonly returned: number
  readonly neverReturns: boolean
  readonly neverUnwinds: boolean
  readonly willReturn: boolean
  readonly mustProgress: boolean
  readonly makesNoFlaw: boolean
  /** What the callee may do to memory that was there before the call. */
  readonly limit: MemoryLimit | null
  readonly mayFree: boolean
  readonly hasNoAlias: boolean
  /** Whether a return changes memory, for `initializes` or `dead_on_return`. */
  readonly settlesLoans: boolean
  /** Whether the quick loop can make the call and the return. */
  readonly isQuick: boolean

  constructor(
    m: Machine,
    readonly target: Allocation,
    call: Signature,
    types: readonly Type[],
    attachments: AttachmentList = 0,
  ) {
    const { module } = m
    // A function that only the library knows has no global.
    const { global } = target
    const own = global?.signature ?? call
    const both = (...sets: (AttributeSet | undefined)[]): Attribute[] =>
      sets.flatMap((set) => (set ? module.attributes.expand(set) : []))
    this.name = global ? module.nameOf(global) : target.name.slice(1)
    this.routine = global?.hasBody ? m.routineOf(global) : null
    this.builtin = global?.hasBody ? null : findBuiltin(this.name)
    this.returnType = call.type.returnType
    if (this.routine) checkAgreement(m, this.routine.name, call, own, types)
    if (global) checkCallees(m, global, attachments)

    const promised = (this.attributes = both(call.functionAttributes, own.functionAttributes))
    // An operand bundle may do what the callee does not.
    const limit = (this.limit = memoryLimit(call.bundles.length > 0 ? both(call.functionAttributes) : promised))
    const attributes = types.map((_, at) => both(call.paramAttributes[at], own.paramAttributes[at]))
    this.parameters = types.map((type, at) => {
      const copied = attributes[at].find(({ name }) => name === 'byval')?.type
      const align = Number(attributes[at].find(({ name }) => name === 'align')?.args[0] ?? 0)
      // Beside `byval`, `align` is that of the copy.
      const promises = attributes[at].filter(({ name }) => !copied || name !== 'align')
      const byValue = copied ? { type: copied, align: align || m.layoutOf(copied).align } : null
      const mayPoint = this.routine && !byValue && (type.scalar.kind === 'pointer' || type.isAggregate)
      // A loan without terms tells `argmem` from other memory.
      const bare = limit && limit.argument !== limit.other ? NO_TERMS : null
      const terms = mayPoint ? (parameterTerms(attributes[at], `argument ${at + 1} of @${this.name}`) ?? bare) : null
      return { type, attributes: attributes[at], contract: new Contract(module, type, promises), terms, byValue }
    })
    this.resultAttributes = both(call.returnAttributes, own.returnAttributes)
    this.result = new Contract(module, this.returnType, this.resultAttributes, attachments)
    this.returned = attributes.findIndex((list) => list.some(({ name }) => name === 'returned'))

    const has = (wanted: string): boolean => promised.some(({ name }) => name === wanted)
    this.neverReturns = has('noreturn')
    this.neverUnwinds = has('nounwind')
    this.willReturn = has('willreturn')
    this.mustProgress = has('mustprogress')
    this.makesNoFlaw = has('nocreateundeforpoison')
    const lent = this.parameters.flatMap(({ terms }) => terms ?? [])
    this.hasNoAlias = lent.some(({ isNoAlias }) => isNoAlias)
    this.settlesLoans = lent.some(
      ({ deadWord, initializes }) => deadWord === 'dead_on_return' || initializes.length > 0,
    )
    this.mayFree = !has('nofree')
    const isPlain = !own.type.varArg && !this.neverReturns && this.parameters.every(({ byValue }) => !byValue)
    this.isQuick = this.routine !== null && isPlain && sameIgnoringPointees(call.type, own.type)
  }
}

function checkCallees({ module }: Machine, callee: Global, attachments: AttachmentList): void {
  const listed = module.metadata.attachment(attachments, module.atoms.intern('callees'))
  if (
    !listed ||
    module.metadata.operands(listed).some((each) => module.global(each)?.kind !== 'function' || each === callee.value)
  )
    return
  undefinedBehaviour(`it calls @${module.nameOf(callee)}, which !callees rules out`)
}

/** What a mismatch of types does is up to the target, so only the harmless kinds are run. */
function checkAgreement(m: Machine, name: string, call: Signature, own: Signature, types: readonly Type[]): void {
  if (call.convention !== own.convention) {
    const [used, wanted] = [call, own].map(({ convention }) => convention || 'ccc')
    undefinedBehaviour(`it calls ${name} with the convention ${used}, and that function has ${wanted}`)
  }
  const { returnType } = call.type
  const agrees =
    own.type.params.every((type, at) => at < types.length && sameIgnoringPointees(type, types[at])) &&
    (returnType.kind === 'void' || sameIgnoringPointees(returnType, own.type.returnType))
  if (agrees) return
  unsupported(`a call to ${name} as ${typeText(m.module, call.type)}, when it is ${typeText(m.module, own.type)}`)
}
