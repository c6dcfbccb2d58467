import { INLINE } from '../ir/metadata'
import type { Module } from '../ir/module'
import { Flag, Op, OPCODES } from '../ir/opcodes'
import { Tag, tagged } from '../ir/value'

export interface Stats {
  /** Definitions. */
  functions: number
  declarations: number
  globals: number
  blocks: number
  instructions: number
  debugRecords: number
  /** Operands of instructions. */
  uses: number
  /** Those that have a number. */
  metadataNodes: number
  /** The most frequent first. */
  opcodes: Record<string, number>
}

export function statsOf(module: Module): Stats {
  const definitions = module.definitions()
  const counts = new Int32Array(256)
  let uses = 0
  for (const { body } of definitions) {
    for (let local = 1, limit = body.idLimit; local < limit; local++) {
      const own = body.opcode(local)
      const opcode = own >= Op.DbgValue && own < Op.Ret && body.has(local, Flag.Intrinsic) ? Op.Call : own
      counts[opcode]++
      if (opcode >= Op.Ret) uses += body.operandCount(local)
    }
  }
  const opcodes = [...counts.entries()]
    .filter(([opcode, count]) => opcode >= Op.Ret && count > 0)
    .sort((a, b) => b[1] - a[1])
  const { metadata } = module
  let metadataNodes = 0
  for (let index = 0; index < metadata.size; index++)
    if (metadata.number(tagged(Tag.Node, index)) !== INLINE) metadataNodes++
  const functions = module.globals.filter((global) => global.kind === 'function').length
  return {
    functions: definitions.length,
    declarations: functions - definitions.length,
    globals: module.globals.length - functions,
    blocks: counts[Op.Block],
    instructions: opcodes.reduce((sum, [, count]) => sum + count, 0),
    debugRecords: counts.subarray(Op.DbgValue, Op.Ret).reduce((sum, count) => sum + count),
    uses,
    metadataNodes,
    opcodes: Object.fromEntries(opcodes.map(([opcode, count]) => [OPCODES[opcode].name, count])),
  }
}
