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
import type { Routine } from './routine'

export interface Parameter {
  type: Type
  contract: Contract
  /** The type of which the callee gets its own copy, and the alignment of that. */
  byValue: { type: Type; align: number } | null
}

/** A call and one callee of it, with what the attributes of both promise. */
export class Link {
  /** Without its `@`. */
  readonly name: string
  readonly routine: Routine | null
  readonly builtin: Builtin | null
  /** One for each argument. */
  readonly parameters: readonly Parameter[]
  readonly returnType: Type
  readonly result: Contract
  /** The position of the argument that is marked `returned`, or −1. */
  readonly returned: number
  readonly neverReturns: boolean
  readonly neverUnwinds: boolean
  /** Whether the callee may read, write and free memory that was there before the call. */
  readonly mayRead: boolean
  readonly mayWrite: boolean
  readonly mayFree: boolean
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
    const global = target.global as Global
    const own = global.signature as Signature
    const both = (...sets: (AttributeSet | undefined)[]): Attribute[] =>
      sets.flatMap((set) => (set ? module.attributes.expand(set) : []))
    this.name = module.nameOf(global)
    this.routine = global.hasBody ? m.routineOf(global) : null
    this.builtin = global.hasBody ? null : findBuiltin(this.name)
    this.returnType = call.type.returnType
    if (this.routine) checkAgreement(m, this.routine.name, call, own, types)

    const attributes = types.map((_, at) => both(call.paramAttributes[at], own.paramAttributes[at]))
    this.parameters = types.map((type, at) => {
      const copied = attributes[at].find(({ name }) => name === 'byval')?.type
      const align = Number(attributes[at].find(({ name }) => name === 'align')?.args[0] ?? 0)
      // Beside `byval`, `align` is that of the copy.
      const promises = attributes[at].filter(({ name }) => !copied || name !== 'align')
      const byValue = copied ? { type: copied, align: align || m.layoutOf(copied).align } : null
      return { type, contract: new Contract(module, type, promises), byValue }
    })
    this.result = new Contract(module, this.returnType, both(call.returnAttributes, own.returnAttributes), attachments)
    this.returned = attributes.findIndex((list) => list.some(({ name }) => name === 'returned'))

    const promises = both(call.functionAttributes, own.functionAttributes)
    const has = (wanted: string): boolean => promises.some(({ name }) => name === wanted)
    const rulesOut = (effect: string): boolean =>
      promises.some(({ name, args }) => name === 'memory' && !args.some((arg) => arg.includes(effect)))
    this.neverReturns = has('noreturn')
    this.neverUnwinds = has('nounwind')
    this.mayRead = !has('readnone') && !(rulesOut('read') && rulesOut('write'))
    this.mayWrite = !has('readnone') && !has('readonly') && !rulesOut('write')
    this.mayFree = !has('nofree')
    const isPlain = !own.type.varArg && !this.neverReturns && this.parameters.every(({ byValue }) => !byValue)
    this.isQuick = this.routine !== null && isPlain && sameIgnoringPointees(call.type, own.type)
  }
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
