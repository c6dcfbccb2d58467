/** Memory that must not change: `llvm.invariant.start`, `!invariant.load` and `!invariant.group`. */
import { loops } from '../../analysis/loops'
import { Op } from '../../ir/opcodes'
import { isLocal, type Value } from '../../ir/value'
import { integerOf, isFlawed, isList, type Datum, type Pointer, type Trail } from '../datum'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import type { Allocation } from '../memory/allocation'
import { Kind } from '../memory/pages'
import { undefinedBehaviour } from '../outcome'
import type { Site } from '../site'
import { moment } from './loan'

export interface Invariant {
  start: number
  end: number
  /** What promised it, as IR spells it. */
  word: string
  made: Trail
}

/** Of one object. */
const MOST_INVARIANTS = 16
const STARTED = 'llvm.invariant.start'

/** It holds until the object's life ends. */
export function addInvariant(m: Machine, pointer: Pointer, size: number, word = STARTED): void {
  const object = m.memory.objectOf(pointer)
  const start = Number(pointer.address)
  const end = Math.min(start + size, object.end)
  const old = object.invariants ?? []
  const isKnown = old.some((each) => each.start === start && each.end === end && each.word === word)
  if (object.writeEnd < 0 || isKnown || old.length >= MOST_INVARIANTS) return
  m.memory.setLife(object, object.life, [...old, { start, end, word, made: m.origin('promised here') }])
}

export function endInvariant(m: Machine, pointer: Pointer): void {
  const object = m.memory.objectOf(pointer)
  const rest = object.invariants?.filter(({ start, word }) => word !== STARTED || start !== Number(pointer.address))
  if (rest) m.memory.setLife(object, object.life, rest.length > 0 ? rest : null)
}

/** Makes a write, which may put back what an invariant's bytes hold, and nothing else. */
export function keepInvariants(m: Machine, object: Allocation, start: number, end: number, write: () => void): void {
  const { bytes, kinds } = m.memory.pages
  const kept = (object.invariants ?? []).map((invariant) => {
    const from = Math.max(start, invariant.start)
    const old = Buffer.from(bytes.subarray(from, Math.max(from, Math.min(end, invariant.end))))
    return { ...invariant, from, old: kinds[from] < Kind.Fresh ? old : old.subarray(0, 0) }
  })
  write()
  for (const { from, old, word, made } of kept) {
    if (!old.equals(bytes.subarray(from, from + old.length)))
      undefinedBehaviour(`it changes ${object.name}, which ${word} rules out`, null, made)
  }
}

/** All accesses of a call through one pointer operand must agree. One that a loop defines anew is left alone. */
export function checkGroup(m: Machine, site: Site, datum: Datum): void {
  const { body, analyses, global } = site.routine
  const isZero = (index: Value): boolean => body.module.constants.integerOf(index) === 0n
  let root = body.operand(site.inst, site.opcode === Op.Store ? 1 : 0)
  while (
    body.opcode(root) === Op.BitCast ||
    (body.opcode(root) === Op.GetElementPtr && body.operands(root).slice(1).every(isZero))
  )
    root = body.operand(root, 0)
  if (isList(datum) || isFlawed(datum)) return
  if (isLocal(root) && analyses.get(loops, body).innermost.has(body.block(root))) return
  const key = `${global.value} ${root} ${(site.opcode === Op.Store ? site.types[0] : site.type).id}`
  const first = m.log.groups.get(key)
  const { since } = (m.frame as Frame).tenure
  if (first?.since !== since) m.log.groups.set(key, { since, held: integerOf(datum), site, step: m.steps })
  else if (first.held !== integerOf(datum)) {
    const message = 'the value differs from an earlier one through the same pointer, which !invariant.group rules out'
    undefinedBehaviour(message, null, moment(first.site, first.step, 'the earlier value'))
  }
}
