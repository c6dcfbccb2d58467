/** What a phi takes from a block. */
import type { Body } from './body'
import type { Value } from './value'

/**
 * The position of the value that a phi takes from a block, or −1. Either the phi or the block's uses may be long, so it
 * searches both in step.
 */
export function incomingPosition(body: Body, phi: Value, block: Value): number {
  const count = body.operandCount(phi)
  for (let position = 0, use = body.firstUse(block); use && position < count; position += 2, use = body.nextUse(use)) {
    if (body.operand(phi, position + 1) === block) return position
    if (body.user(use) === phi) return body.position(use) - 1
  }
  return -1
}

/** The value that a phi takes from a block, or 0. */
export function incomingValue(body: Body, phi: Value, block: Value): Value {
  const position = incomingPosition(body, phi, block)
  return position < 0 ? 0 : body.operand(phi, position)
}
