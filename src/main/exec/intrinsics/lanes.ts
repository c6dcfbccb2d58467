import type { Type } from '../../ir/types'
import { laneWise } from '../context'
import type { Datum, Lane } from '../datum'
import type { Builtin, Call } from '../library/call'

/** Takes the scalar type of the first argument, and one lane of each argument. */
export type LaneFunction = (type: Type, operands: bigint[], call: Call) => Lane

/** Applies it to each lane, with poison for any poison operand. */
export function applyToLanes(call: Call, apply: LaneFunction, args = call.args): Datum {
  const { scalar } = call.type(0)
  return laneWise(args, (lanes) => call.m.strictly(lanes, (...operands) => apply(scalar, operands, call)))
}

export const eachLane =
  (apply: LaneFunction): Builtin =>
  (call) =>
    applyToLanes(call, apply)
