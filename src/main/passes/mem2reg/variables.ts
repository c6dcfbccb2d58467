import type { Body } from '../../ir/body'
import {
  demoteAssignment,
  insertValueRecord,
  readExpression,
  RecordOperand,
  recordPosition,
} from '../../ir/debug-records'
import type { Editor } from '../../ir/editor'
import { Op } from '../../ir/opcodes'
import type { Value } from '../../ir/value'

/**
 * Replaces the records that place a source variable in a slot with records of its value at each store and phi. A record
 * that cannot be restated stays, and says "unknown" once the slot is gone.
 */
export function describeVariables(
  edit: Editor,
  slot: Value,
  accesses: readonly Value[],
  phis: readonly Value[],
  placeAfterPhis: (block: Value) => Value,
): void {
  const { body } = edit
  const variables: Value[] = []
  for (const use of body.debugUses(slot)) {
    const record = body.holder(body.user(use))
    const position: RecordOperand = recordPosition(body, use)
    if (body.opcode(record) === Op.DbgDeclare) {
      if (position === RecordOperand.Value && fitsValue(body, record)) variables.push(record)
    } else if (position === RecordOperand.Address) {
      if (body.operand(record, RecordOperand.AssignId) !== assignId(body, slot)) demoteAssignment(edit, record)
      else if (fitsValue(body, record)) variables.push(record)
    }
  }
  for (const variable of variables.reverse()) {
    const isTracked = body.opcode(variable) === Op.DbgAssign
    for (const access of accesses) {
      // A tracked store has a record of its own.
      if (body.opcode(access) !== Op.Store || (isTracked && assignId(body, access))) continue
      insertValueRecord(edit, access, variable, body.operand(access, 0))
    }
    for (const phi of phis) {
      const place = placeAfterPhis(body.block(phi))
      if (place) insertValueRecord(edit, place, variable, phi)
    }
    edit.erase(variable)
  }
}

/** Whether a record's expression means the same of the slot's contents: they are the variable, or they point at it. */
function fitsValue(body: Body, record: Value): boolean {
  const { operations } = readExpression(body.module, body.operand(record, RecordOperand.Expression))
  return operations.length === 0 || (operations.length === 1 && operations[0] === 'DW_OP_deref')
}

function assignId(body: Body, inst: Value): Value {
  const { atoms, metadata } = body.module
  return metadata.attachment(body.attachments(inst), atoms.intern('DIAssignID'))
}
