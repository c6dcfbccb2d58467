/** C++ exceptions, by the Itanium ABI. An exception is known by the address of the object thrown. */
import { Flag, Op } from '../../ir/opcodes'
import { take } from '../branch'
import { isList, type Datum, type Pointer } from '../datum'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import { abort, undefinedBehaviour, unsupported, wellDefined } from '../outcome'
import { endLoans } from '../promises/calls'
import type { Site } from '../site'
import { JUMPED, type Builtins, type Call, type Reply } from './call'
import { allocate, release } from './heap'
import { callVoid } from './process'
import { adjustToCatch, dynamicCast, typeName } from './type-info'

export interface Thrown {
  object: Pointer
  type: Pointer
  destructor: Pointer
  /** What the handler gets: the base class that it names, or the pointer that was thrown. */
  adjusted: Pointer
  isInFlight: boolean
}

/** The selector for a type is its address; null, which catches all, takes 1. */
export const selectorOf = (type: Pointer): bigint => type.address || 1n

export function resume(m: Machine, value: Datum): void {
  const object = isList(value) ? value[0] : unsupported('resume with a value that is not a C++ exception')
  unwind(m, thrownAt(m, wellDefined(object, 'the exception') as Pointer))
}

function thrownAt(m: Machine, { address }: Pointer): Thrown {
  return (
    m.library.thrown.find(({ object }) => object.address === address) ??
    unsupported('an exception that C++ did not throw')
  )
}

function note(m: Machine, object: Pointer, thrown: Thrown | null): void {
  const others = m.library.thrown.filter((each) => each.object.address !== object.address)
  m.library = { ...m.library, thrown: thrown ? [...others, thrown] : others }
}

/** How a landing pad takes an exception; null if it lets it pass, or `site` is no `invoke`. A cleanup has selector 0. */
function landing(
  m: Machine,
  frame: Frame,
  site: Site,
  thrown: Thrown,
): { pad: Site; selector: bigint; adjusted: Pointer } | null {
  if (site.opcode !== Op.Invoke) return null
  const pad = frame.routine.siteAt(site.edges[1].to)
  if (pad.opcode !== Op.LandingPad) unsupported('funclet exception handling')
  if (pad.failure) throw pad.failure
  const adjust = (type: Datum): Pointer | null => adjustToCatch(m, thrown.object, thrown.type, type as Pointer)
  for (const [at, slot] of pad.slots.entries()) {
    const clause = m.read(frame, slot, pad.types[at])
    const adjusted = isList(clause) ? (clause.some(adjust) ? null : thrown.object) : adjust(clause)
    if (adjusted) return { pad, selector: isList(clause) ? -1n : selectorOf(clause as Pointer), adjusted }
  }
  return pad.flags & Flag.Cleanup ? { pad, selector: 0n, adjusted: thrown.object } : null
}

/** Each frame with the instruction at which it stands, from the innermost. */
function* stack(m: Machine): Generator<[Frame, Site]> {
  for (let { frame, site } = m; frame && site; site = frame.call, frame = frame.caller) yield [frame, site]
}

/** Goes to the nearest landing pad that takes the exception. As in a real process, none runs unless one catches it. */
export function raise(m: Machine, thrown: Thrown): typeof JUMPED {
  for (const [frame, site] of stack(m)) if (landing(m, frame, site, thrown)?.selector) return unwind(m, thrown)
  return abort(`nothing catches an exception of type ${typeName(m, thrown.type)}`)
}

function unwind(m: Machine, thrown: Thrown): typeof JUMPED {
  let { top: mark } = m.memory
  for (const [frame, site] of stack(m)) {
    const found = landing(m, frame, site, thrown)
    if (found) {
      note(m, thrown.object, { ...thrown, adjusted: found.adjusted, isInFlight: true })
      m.memory.popTo(mark)
      m.frame = frame
      take(m, site.edges[1])
      if (found.pad.type.subtypes.length !== 2) unsupported('a landing pad whose value is not a pointer and a selector')
      m.setResult(found.pad, [thrown.object, found.selector])
      return JUMPED
    }
    if (frame.link.neverUnwinds)
      undefinedBehaviour(`an exception leaves ${frame.routine.name}, which nounwind rules out`)
    endLoans(m, frame, 'unwind')
    mark = frame.mark
  }
  return abort(`nothing catches an exception of type ${typeName(m, thrown.type)}`)
}

function newestCaught(m: Machine): Thrown {
  return thrownAt(m, m.library.caught.at(-1) ?? abort('no exception is being handled'))
}

function endCatch({ m }: Call): Reply {
  const { object, destructor, isInFlight } = newestCaught(m)
  m.library = { ...m.library, caught: m.library.caught.slice(0, -1) }
  if (isInFlight || m.library.caught.includes(object)) return
  note(m, object, null)
  return destructor.address === 0n ? release(m, object) : callVoid(m, destructor, [object], () => release(m, object))
}

export const EXCEPTIONS: Builtins = {
  __cxa_allocate_exception: (call) => allocate(call.m, call.size(0)),
  __cxa_free_exception: (call) => release(call.m, call.pointer(0)),
  __cxa_throw: (call) => {
    const [object, type, destructor] = [0, 1, 2].map((position) => call.pointer(position))
    return raise(call.m, { object, type, destructor, adjusted: object, isInFlight: true })
  },
  __cxa_rethrow: ({ m }) => raise(m, newestCaught(m)),
  _Unwind_Resume: (call) => unwind(call.m, thrownAt(call.m, call.pointer(0))),
  __cxa_get_exception_ptr: (call) => thrownAt(call.m, call.pointer(0)).adjusted,
  __cxa_begin_catch: (call) => {
    const { m } = call
    const thrown = thrownAt(m, call.pointer(0))
    note(m, thrown.object, { ...thrown, isInFlight: false })
    m.library = { ...m.library, caught: [...m.library.caught, thrown.object] }
    return thrown.adjusted
  },
  __cxa_end_catch: endCatch,
  __dynamic_cast: (call) => dynamicCast(call.m, call.pointer(0), call.pointer(2)),
  _ZSt9terminatev: () => abort('the program called std::terminate'),
  _ZNSt9exceptionD2Ev: () => {},
}
