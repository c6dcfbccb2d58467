import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { doubleBits, narrowFromDouble } from '../float'
import { Op } from '../opcodes'
import { Types } from '../types'
import { floatBinary } from './float'
import { decodeReal, encodeReal, realBinary } from './soft-float'

test.each(['float', 'double'] as const)('exact arithmetic, rounded once, is the processor’s on %s', async (kind) => {
  const type = new Types().keyword(kind)!
  const number = fc
    .oneof(fc[kind](), fc.integer({ min: -9, max: 9 }))
    .map((x) => narrowFromDouble(type, doubleBits(x))!)
  const opcode = fc.constantFrom(Op.FAdd, Op.FSub, Op.FMul, Op.FDiv, Op.FRem)
  const agrees = fc.property(opcode, number, number, (opcode, a, b) => {
    const exact = realBinary(opcode, decodeReal(type, a), decodeReal(type, b))
    expect(encodeReal(type, exact)).toBe(floatBinary(opcode, 0, type, a, b))
  })
  await fc.assert(agrees, { seed: 1, numRuns: 4000 })
})
