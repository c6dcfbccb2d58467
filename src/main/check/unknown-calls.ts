/** Stands in for a function that the module only declares, with one behaviour that its attributes allow. */
import { findFlaw, integerOf, Pointer, type Datum, type Lane } from '../exec/datum'
import type { Frame } from '../exec/frame'
import type { Link } from '../exec/link'
import { encode } from '../exec/memory/access'
import { NOWHERE } from '../exec/memory/allocation'
import { NULL, pointerTo } from '../exec/memory/memory'
import { limitReached, Stop, unsupported } from '../exec/outcome'
import { findLoan } from '../exec/promises/loan'
import { Right } from '../exec/promises/terms'
import { show } from '../exec/show'
import type { Site } from '../exec/site'
import type { Attribute, Signature } from '../ir/attributes'
import type { Global } from '../ir/global'
import type { Module } from '../ir/module'
import type { Type } from '../ir/types'
import { allAttributes, allows, limitsCapture, meaningful, MEMORY_ATTRIBUTES } from './attributes'
import { named, spelled, unknownAttribute, words } from './attributes'
import type { Sight } from './observation'
import { Random } from './random'
import type { Trial } from './trial'

/** A call that has an effect outside, which the target must make too. */
export interface CallEvent {
  name: string
  /** With the number of its arguments. */
  callee: string
  sights: Sight[]
  /** Whether the program may end in it, so that it counts even if undefined behaviour follows. */
  mayNotReturn: boolean
  /** What the stand-in did. It keeps to the attributes around it, which may be others on the other side. */
  conduct: string
}

const MOST_EVENTS = 500
const LARGEST_WATCHED = 4096
const OTHERS = words('noreturn returned nocapture captures noalias speculatable convergent noduplicate')

/** A compiler knows what the functions of the C and C++ libraries do, so nothing arbitrary may stand in for them. */
const LIBRARY = new RegExp(
  `^(llvm\\.|__|_Z[nd]|\\?\\?|(str|stp|wcs|wmem|mem)[a-z]+$|b(cmp|copy|zero)$|ato[filq]+$|is(ascii|digit)$|toascii$|(?!_[RZ])\\w*alloc\\w*$|` +
    `\\w*printf$|\\w*_unlocked$|f?(put[cs]|write)$|putchar$|(ff|fl)sl*$|l*abs$|vec_free$|(c?abs|a?(sin|cos|tan)h?|atan2|sincos|cbrt|` +
    `sqrt|exp(2|10|m1)?|i?log(2|10|1p|b)?|pow|erfc?|[lt]gamma|f(abs|dim|max|min|mod|ma)|f(max|min)imum_num|hypot|ldexp|frexp|` +
    `modf|nan|next(after|toward)|rem(ainder|quo)|scalbl?n|copysign|ceil|floor|trunc|l*(round|rint)|roundeven|nearbyint)[fl]?$)`,
)

export function callUnknown(m: Trial, link: Link, args: readonly Datum[]): Datum | undefined {
  const { module, events } = m
  const site = m.site as Site
  const signatures = [site.routine.body.signature(site.inst), (link.target.global as Global).signature as Signature]
  requireOpaque(m, link, signatures)
  const own = meaningful(module, ...signatures.map(({ functionAttributes }) => functionAttributes))
  const parameters = args.map((_, at) => meaningful(module, ...signatures.map((each) => each.paramAttributes[at])))
  const returns = meaningful(module, ...signatures.map(({ returnAttributes }) => returnAttributes))
  const around = promisesAround(module, m.frame)
  const all = [...own, ...around]
  const hasEffect = link.neverReturns || allows(all, 'write', 'other')
  // Two such calls may rightly become one.
  if (hasEffect && !link.neverReturns && !allows(own, 'read', 'other')) unsupported(`@${link.name}, which only writes`)
  const isFresh = named(returns, 'noalias') !== undefined
  if (!hasEffect) m.calledWithoutEffect.add(link.name)
  const key = hasEffect ? `${events.length}` : args.map((datum, at) => keyOf(m, link.parameters[at].type, datum)).join()
  const random = new Random(`${link.name} ${m.input.world} ${key}`)

  if (hasEffect) {
    if (events.length >= MOST_EVENTS) limitReached(`it calls unknown functions more than ${MOST_EVENTS} times`)
    const call = `call ${events.length + 1} (to @${link.name})`
    const isFree = !all.some(({ name }) => MEMORY_ATTRIBUTES.has(name) || name === 'noalias')
    const sights = args.flatMap((datum, at) => {
      const isRead = allows([...all, ...parameters[at]], 'read') && !isLentUnread(datum)
      const wasExposed = datum instanceof Pointer && m.observer.exposed.has(datum.owner)
      const seen = m.observer.value('call', `argument ${at + 1} of ${call}`, link.parameters[at].type, datum, isRead)
      if (datum instanceof Pointer && !wasExposed && limitsCapture(parameters[at]))
        m.observer.exposed.delete(datum.owner)
      return seen
    })
    let written = ''
    if (isFree) {
      sights.push(
        ...m.contents(` at ${call}`, ({ size, global }) => size <= LARGEST_WATCHED && !global?.hasLocalLinkage),
      )
      if (m.input.world % 4 >= 2) written = scribble(m, call, args, parameters, random)
    }
    const mayNotReturn = !named(all, 'willreturn')
    events.push({
      name: link.name,
      callee: `@${link.name} with ${args.length} arguments`,
      sights,
      mayNotReturn,
      conduct: `${written} ${isFresh}`,
    })
    if (link.neverReturns && !mayNotReturn) unsupported('a call that cannot return, and must')
    m.hasLeft = link.neverReturns
    if (link.neverReturns) throw new Stop({ kind: 'exited', status: 0, message: `@${link.name} does not return` })
  }
  if (link.returnType.kind === 'void') return undefined
  if (link.returned >= 0)
    return link.parameters[link.returned].type === link.returnType
      ? args[link.returned]
      : unsupported('an argument that is returned as another type')
  // Without an effect, equal arguments must give equal results, and better-defined arguments a better-defined result.
  if (
    !hasEffect &&
    args.some((datum) => findFlaw(datum) || (datum instanceof Pointer && datum.owner.region === 'stack'))
  )
    return m.side.isSource
      ? m.build(link.returnType, () => m.poison('it is unknown'))
      : unsupported(`@${link.name} of an unknown value`)
  if (isFresh && !hasEffect) unsupported(`the allocator @${link.name}`)
  const result = m.build(link.returnType, (type) => resultOf(m, type, random, isFresh))
  if (m.setting.size < 8) m.setting.add(`@${link.name} returns ${show(link.returnType, result)}`)
  return result
}

function requireOpaque({ module, side }: Trial, link: Link, signatures: readonly Signature[]): void {
  const { name } = link
  const twin = side.other.findGlobal(name)
  const text = (owner: Module, signature: Signature): string => allAttributes(owner, signature).map(spelled).join()
  if (LIBRARY.test(name)) unsupported(`the function @${name}`)
  if (
    twin
      ? !twin.signature || twin.hasBody || text(side.other, twin.signature) !== text(module, signatures[1])
      : !side.isSource
  )
    unsupported(`@${name}, which the two modules do not declare alike`)
  const [call, own] = signatures
  if (call.type !== own.type || call.convention !== own.convention || call.bundles.length > 0)
    unsupported(`a call to @${name} with operand bundles or another type`)
  const odd = unknownAttribute(link, OTHERS)
  if (odd) unsupported(`${odd.name} on a call to the unknown function @${name}`)
}

/** Whether a call in progress has promised not to read what its caller left there. */
const isLentUnread = (datum: Datum): boolean =>
  datum instanceof Pointer &&
  findLoan(
    datum.provenance,
    ({ terms, tenure }) =>
      !tenure.isOver && (terms.isWriteOnly || terms.initializes.length > 0 || !(terms.during & Right.Read)),
  ) !== null

/** What the calls in progress promise holds for their callees too. */
function promisesAround(module: Module, innermost: Frame | null): Attribute[] {
  const promises: Attribute[] = []
  for (let frame = innermost; frame; frame = frame.caller) {
    const { routine, call } = frame
    const signatures = [
      routine.global.signature as Signature,
      ...(call ? [call.routine.body.signature(call.inst)] : []),
    ]
    promises.push(...meaningful(module, ...signatures.map(({ functionAttributes }) => functionAttributes)))
    const limits = meaningful(module, ...signatures.flatMap(({ paramAttributes }) => paramAttributes)).some(
      ({ name }) => name === 'noalias' || name === 'initializes' || MEMORY_ATTRIBUTES.has(name),
    )
    if (limits) promises.push(module.attributes.attribute('noalias'))
  }
  return promises
}

/** Writes the first byte of the buffers that it is given, and of the variables that it can name. Gives which. */
function scribble(m: Trial, call: string, args: readonly Datum[], parameters: Attribute[][], random: Random): string {
  if (parameters.some((list) => !allows(list, 'write') || named(list, 'noalias'))) return ''
  const byte = BigInt(random.below(100) + 1)
  const variables = [...m.names.keys()].filter(({ global }) => global && !global.hasLocalLinkage)
  const places = [...args, ...variables.map(pointerTo)]
  const written: string[] = []
  for (const [at, place] of places.entries()) {
    if (!(place instanceof Pointer)) continue
    const { address, owner } = place
    if (owner.region === 'stack' || address < owner.start || address >= owner.writeEnd) continue
    encode(m, m.module.types.i8, Number(address), byte)
    written.push(at < args.length ? `${at}` : owner.name)
    if (m.setting.size < 8) m.setting.add(`${call} writes ${byte} to ${show(m.module.types.ptr, place)}`)
  }
  return `[${written.sort().join()}]`
}

/** Whether the unknown functions did the same for both runs, without which a difference shows nothing. */
export function metAlike(source: Trial, target: Trial): boolean {
  return target.events.every(({ name, conduct }, at) => {
    const twin = source.events.at(at)
    return twin?.name === name ? twin.conduct === conduct : !source.calledWithoutEffect.has(name)
  })
}

/** Of an argument, alike on both sides. */
function keyOf(m: Trial, type: Type, datum: Datum): string {
  if (!(datum instanceof Pointer)) return type.isFloat || typeof datum !== 'bigint' ? '' : `${datum}`
  const object = m.memory.objectOf(datum)
  if (object === NOWHERE || object.region !== 'constant') return ''
  return `${m.memory.pages.bytes[Number(integerOf(datum))]}`
}

function resultOf(m: Trial, type: Type, random: Random, isFresh: boolean): Lane {
  const way = m.input.world === 0 ? 0 : random.below(4)
  if (type.kind === 'pointer') {
    if (way === 1) return NULL
    const pointer = m.buffer(isFresh ? `the buffer from call ${m.events.length}` : 'a buffer outside')
    if (isFresh) m.fresh.add(pointer.owner)
    return pointer
  }
  return m.fromBits(type, way < 2 ? BigInt(way) : way === 2 ? BigInt(random.below(16) - 4) : random.bits(m.width(type)))
}
