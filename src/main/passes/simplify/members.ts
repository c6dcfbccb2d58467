/** Reads of fields and elements whose value is known. */
import type { Body } from '../../ir/body'
import { Op } from '../../ir/opcodes'
import { unsigned } from '../../ir/semantics/integer'
import type { Value } from '../../ir/value'
import type { Simplification } from './expression'
import { memberOf } from './fold'

/** The most inserts to look back through, so that a long run of them is not walked once for each read. */
const INSERT_LIMIT = 64

const member = (value: Value): Simplification | null =>
  value ? { value, rule: 'member', reason: 'it reads back a value that was put there' } : null

export function simplifyExtractValue(body: Body, inst: Value): Simplification | null {
  const path = body.indices(inst)
  let aggregate = body.operand(inst, 0)
  for (let step = 0; step < INSERT_LIMIT && body.opcode(aggregate) === Op.InsertValue; step++) {
    const written = body.indices(aggregate)
    const overlaps = written.every((index, depth) => depth >= path.length || index === path[depth])
    if (overlaps) return written.length === path.length ? member(body.operand(aggregate, 1)) : null
    aggregate = body.operand(aggregate, 0)
  }
  return member(path.reduce((value, index) => memberOf(body.module.constants, value, index), aggregate))
}

export function simplifyExtractElement(body: Body, inst: Value): Simplification | null {
  const { constants } = body.module
  const lane = laneOf(body, body.operand(inst, 1))
  let vector = body.operand(inst, 0)
  const { count, scalable } = body.type(vector)
  if (lane === null || (scalable && lane >= count)) return null
  if (lane >= count)
    return { value: constants.poison(body.type(inst)), rule: 'poison', reason: 'there is no such lane' }
  for (let step = 0; step < INSERT_LIMIT && body.opcode(vector) === Op.InsertElement; step++) {
    const written = laneOf(body, body.operand(vector, 2))
    if (written === null) return null
    if (written === lane) return member(body.operand(vector, 1))
    vector = body.operand(vector, 0)
  }
  return member(memberOf(constants, vector, lane))
}

function laneOf(body: Body, index: Value): number | null {
  const integer = body.module.constants.integerOf(index)
  return integer === null ? null : Number(unsigned(body.type(index).bits, integer))
}
