/** The GEP iterator: what each index of a `getelementptr` steps through, and what it adds to the address. */
import type { Body } from './body'
import type { Constant } from './constants'
import { layoutOf } from './data-layout'
import type { Module } from './module'
import type { Type } from './types'
import type { Value } from './value'

/** What an instruction and a constant expression have in common. */
export interface Gep {
  source: Type
  base: Value
  /** That of the base pointer. */
  addressSpace: number
  indices: readonly Value[]
}

export interface GepStep {
  operand: Value
  /** The first index steps over whole source elements, as if the pointer were an array of them. */
  container: 'pointer' | 'struct' | 'array' | 'vector'
  /** The struct, array or vector that is indexed; null for the first index. */
  containerType: Type | null
  /** The type that the index selects. */
  type: Type
  /** A constant or splat index, sign-extended or cut to the index width; in a struct, the field. Else null. */
  index: bigint | null
  /** The bytes from one element to the next. Null in a struct, for an element of unknown size or not of whole bytes. */
  stride: number | null
  /** The bytes that the step adds, where they are known. */
  offset: bigint | null
  /** Whether `stride` and `offset` are to be multiplied by `vscale`. */
  scalable: boolean
}

export function gepOfInstruction(body: Body, inst: Value): Gep {
  const [base, ...indices] = body.operands(inst)
  return { source: body.elementType(inst), base, addressSpace: body.type(base).scalar.addressSpace, indices }
}

export function gepOfConstant(module: Module, constant: Constant): Gep {
  const [base, ...indices] = constant.operands
  const source = constant.elementType ?? module.types.unknown
  return { source, base, addressSpace: module.typeOf(base).scalar.addressSpace, indices }
}

/** A step for each index. It stops short at an index that selects nothing, as only an invalid GEP has. */
export function gepSteps(module: Module, gep: Gep): GepStep[] {
  const layout = layoutOf(module)
  const { indexBits } = layout.pointer(gep.addressSpace)
  const steps: GepStep[] = []
  for (const operand of gep.indices) {
    const containerType = steps.at(-1)?.type ?? null
    const written = module.constants.integerOf(operand)
    const type = containerType ? containerType.member(Number(written ?? -1)) : gep.source
    if (!type) break
    const container = (containerType?.kind ?? 'pointer') as GepStep['container']
    const step = { operand, container, containerType, type }
    if (containerType?.kind === 'struct') {
      const struct = layout.of(containerType)
      const offset = struct && BigInt(struct.offsets[Number(written)])
      steps.push({ ...step, index: written, stride: null, offset, scalable: struct?.scalable ?? false })
      continue
    }
    const element = layout.of(type)
    const isPacked = container === 'vector'
    const stride = !element || (isPacked && element.bits % 8 !== 0) ? null : isPacked ? element.storeSize : element.size
    const index = written === null ? null : BigInt.asIntN(indexBits, written)
    const offset = index === 0n ? 0n : index === null || stride === null ? null : index * BigInt(stride)
    steps.push({ ...step, index, stride, offset, scalable: element?.scalable ?? false })
  }
  return steps
}

/** The bytes that a GEP adds to its base, wrapped to the index width. Null unless that is one known number. */
export function constantOffset(module: Module, gep: Gep): bigint | null {
  const steps = gepSteps(module, gep)
  let sum = 0n
  for (const { offset, scalable } of steps) {
    if (offset === null || (scalable && offset !== 0n)) return null
    sum += offset
  }
  if (steps.length < gep.indices.length) return null
  return BigInt.asIntN(layoutOf(module).pointer(gep.addressSpace).indexBits, sum)
}
