/** Finds a loop that can never end: one lap of it changes no value, and writes and calls nothing. */
import { dominators } from '../../analysis/dominators'
import { Op, Trait } from '../../ir/opcodes'
import { isNode } from '../../ir/value'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import { undefinedBehaviour } from '../outcome'
import type { Site } from '../site'
import { checkWillReturn } from './calls'

/** A lap is watched from this step and from each double of it, so that a replay watches the same ones. */
const FIRST_LAP = 2 ** 12
const LONGEST_LAP = 200

/** A lap in progress. It is replaced and never changed, so that a checkpoint shares it. */
export interface Lap {
  start: Site
  /** The values of the frame at the start. */
  values: readonly unknown[]
  left: number
  /** Whether each back edge so far is that of a loop with `llvm.loop.mustprogress`. */
  mustEnd: boolean
}

/** The first step after `steps` at which a lap begins. */
export const nextLap = (steps: number): number => (steps < FIRST_LAP ? FIRST_LAP : 2 ** steps.toString(2).length)

export function beginLap(m: Machine): Lap {
  return { start: m.site as Site, values: valuesOf(m), left: LONGEST_LAP, mustEnd: true }
}

/** Follows the instruction that has just run. Null if the lap proves nothing. */
export function continueLap(m: Machine, lap: Lap, last: Site): Lap | null {
  if (lap.left === 0 || !isIdle(last)) return null
  const site = m.site as Site
  const mustEnd = lap.mustEnd && (!goesBack(last, site) || hasToProgress(last))
  if (site !== lap.start) return { ...lap, left: lap.left - 1, mustEnd }
  if (valuesOf(m).some((value, at) => !Object.is(value, lap.values[at]))) return null
  const endless = 'this loop repeats for ever without any effect'
  if ((m.frame as Frame).link.mustProgress) undefinedBehaviour(`${endless}, which mustprogress rules out`)
  if (mustEnd) undefinedBehaviour(`${endless}, which llvm.loop.mustprogress rules out`)
  checkWillReturn(m, endless)
  return null
}

function valuesOf({ registers: { numbers, halves, owners, boxes }, frame }: Machine): unknown[] {
  const values = []
  for (let at = (frame as Frame).base + 1; at < (frame as Frame).end; at += 2)
    values.push(numbers[at], halves[2 * at], halves[2 * at + 1], owners[at], boxes[at])
  return values
}

/** A `freeze` may choose anew each time. */
function isIdle({ opcode, isOrdered, routine, inst }: Site): boolean {
  if (opcode === Op.Br || opcode === Op.Switch || opcode === Op.Load) return !isOrdered
  return opcode !== Op.Freeze && routine.body.is(inst, Trait.Pure)
}

/** To the same block or an earlier one, in reverse postorder: every cycle has such an edge. */
function goesBack({ routine: { body, analyses }, inst }: Site, to: Site): boolean {
  const { order } = analyses.get(dominators, body)
  return body.is(inst, Trait.Terminator) && order.indexOf(body.block(to.inst)) <= order.indexOf(body.block(inst))
}

function hasToProgress(branch: Site): boolean {
  const { metadata } = branch.routine.body.module
  const loop = branch.attachment('llvm.loop')
  const names = (loop ? metadata.operands(loop) : []).filter(isNode).flatMap((property) => metadata.operands(property))
  return names.some((name) => metadata.text(name) === 'llvm.loop.mustprogress')
}
