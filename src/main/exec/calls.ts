/** Calls and returns. */
import { grouped } from '../../shared/display/format'
import { plainSignature } from '../ir/intrinsics'
import { Op } from '../ir/opcodes'
import { take } from './branch'
import type { Datum, Pointer } from './datum'
import { applyFastMath } from './floats'
import { Frame } from './frame'
import { Callback, JUMPED, toDatum, type Reply } from './library/call'
import { Link } from './link'
import type { Machine } from './machine'
import { copy } from './memory/access'
import type { Allocation } from './memory/allocation'
import { pointerTo } from './memory/memory'
import { limitReached, undefinedBehaviour, unsupported, wellDefined } from './outcome'
import { barByTail, checkResult, endLoans, repeatedBy } from './promises/calls'
import { lendLanes } from './promises/loan'
import { localSlot } from './registers'
import type { Site } from './site'
import { packVarargs } from './varargs'

/** What one register costs in all, against the memory limit. */
const REGISTER_BYTES = 24

/** `operands` ends with the callee. */
export function call(m: Machine, site: Site, operands: readonly Datum[]): void {
  const target = functionAt(m, operands[operands.length - 1])
  if (site.link?.target !== target) {
    const { body } = site.routine
    const signature = body.signature(site.inst)
    const types = site.types.slice(0, signature.paramAttributes.length)
    site.link = m.linkOf(site, target, () => new Link(m, target, signature, types, body.attachments(site.inst)))
  }
  const { link } = site
  const args = checkArguments(m, link, operands)
  if (link.routine) enter(m, link, args)
  else settle(m, callBuiltin(m, link, args))
}

export function leave(m: Machine, value: Datum | null): void {
  const frame = m.frame as Frame
  const { link, routine } = frame
  if (link.neverReturns) undefinedBehaviour(`${routine.name} returns, which noreturn rules out`)
  let result = link.returnType.kind === 'void' ? null : value
  if (result !== null) {
    result = link.result.enforce(m, m.pass(result, 'returned'), `the result of ${routine.name}`)
    result = checkResult(m, frame, result)
  }
  endLoans(m, frame, 'return')
  m.memory.popTo(frame.mark)
  m.frame = frame.caller
  m.site = frame.call
  if (frame.then) settle(m, frame.then(result))
  else complete(m, link, result)
}

/** Acts on what the library answered to the current call. */
export function settle(m: Machine, first: Reply): void {
  let reply = first
  while (reply instanceof Callback) {
    const { type, then } = reply
    const target = functionAt(m, reply.callee)
    const signature = { ...plainSignature(m.module, type), convention: target.global?.signature?.convention ?? '' }
    const link = m.linkOf(type, target, () => new Link(m, target, signature, type.params))
    const args = checkArguments(m, link, reply.args)
    if (link.routine) return void (enter(m, link, args).then = then)
    const inner = callBuiltin(m, link, args)
    if (inner instanceof Callback || inner === JUMPED) unsupported(`@${link.name} as a callback`)
    reply = then(toDatum(m, link, inner))
  }
  if (reply === JUMPED) return
  const link = m.site?.link as Link
  const result = toDatum(m, link, reply)
  complete(m, link, result === null ? null : link.result.enforce(m, result, `the result of @${link.name}`))
}

function functionAt(m: Machine, callee: Datum): Allocation {
  const pointer = wellDefined(callee, 'the callee') as Pointer
  const object = m.memory.objectOf(pointer)
  if (object.region === 'function' && Number(pointer.address) === object.start) return object
  return undefinedBehaviour(
    `it calls ${pointer.address === 0n ? 'a null pointer' : 'a pointer that is not a function'}`,
  )
}

function checkArguments(m: Machine, { parameters, name, routine }: Link, operands: readonly Datum[]): Datum[] {
  return parameters.map(({ contract }, at) => {
    const datum = routine ? m.pass(operands[at], `passed as argument ${at + 1}`) : operands[at]
    return contract.enforce(m, datum, `argument ${at + 1} of @${name}`)
  })
}

function callBuiltin(m: Machine, link: Link, args: readonly Datum[]): Reply {
  return link.builtin ? m.callLibrary(link, link.builtin, args) : m.callUnknown(link, args)
}

function enter(m: Machine, link: Link, args: readonly Datum[]): Frame {
  const { memory, registers, options } = m
  const frame = new Frame(m.frame, m.site, link, memory, m.frame ? m.steps + 1 : m.steps)
  const { routine } = frame
  if (frame.depth > options.depth) limitReached(`calls nest deeper than the limit of ${grouped(options.depth)}`)
  if (frame.end * REGISTER_BYTES > options.memory)
    limitReached('the values of the calls in progress exceed the memory limit')
  const repeated = repeatedBy(frame)
  if (repeated)
    undefinedBehaviour(
      `it calls ${routine.name} inside a call of it, which norecurse rules out`,
      null,
      repeated.tenure.beginning,
    )
  registers.reserve(frame.end)
  const lent = link.parameters.map(({ terms, byValue }, at) => {
    const datum = byValue ? args[at] : barByTail(frame, at, args[at])
    return terms ? lendLanes(datum, terms, frame.tenure) : datum
  })
  const { argumentCount } = routine.body
  link.parameters.slice(0, argumentCount).forEach(({ type, byValue }, at) => {
    let datum = lent[at]
    if (byValue) {
      const { size } = m.layoutOf(byValue.type)
      const source = wellDefined(datum, 'a byval argument') as Pointer
      const slot = memory.push(size, byValue.align, `${routine.speller.value(at + 1)} in ${routine.name}`)
      slot.type = byValue.type
      copy(m, (datum = pointerTo(slot)), source, size)
    }
    registers.write(frame.base + localSlot(at + 1), type, datum)
  })
  if (routine.global.valueType.varArg)
    frame.varargs = packVarargs(m, link.parameters.slice(argumentCount), lent.slice(argumentCount))
  m.frame = frame
  take(m, routine.entry)
  return frame
}

function complete(m: Machine, link: Link, result: Datum | null): void {
  const site = m.site as Site
  if (result !== null) {
    const flagged = applyFastMath(m, site.flags, site.type, result)
    // The poison that a flag makes can break `noundef` too.
    m.setResult(site, flagged === result ? result : link.result.enforce(m, flagged, `the result of @${link.name}`))
  }
  if (site.opcode === Op.Invoke) take(m, site.edges[0])
  else m.site = site.next
}
