import { layoutOf } from '../../ir/data-layout'
import { Op, OPCODES } from '../../ir/opcodes'
import type { Type } from '../../ir/types'
import type { Checker } from './checker'
import { holdsPointers, isUnknown, sameShape } from './types'

type Scalar = 'integer' | 'floating-point' | 'pointer'

/** From what, to what, and how the width must change. */
const CASTS: Partial<Record<Op, [Scalar, Scalar, ('narrower' | 'wider')?]>> = {
  [Op.Trunc]: ['integer', 'integer', 'narrower'],
  [Op.ZExt]: ['integer', 'integer', 'wider'],
  [Op.SExt]: ['integer', 'integer', 'wider'],
  [Op.FPTrunc]: ['floating-point', 'floating-point', 'narrower'],
  [Op.FPExt]: ['floating-point', 'floating-point', 'wider'],
  [Op.FPToUI]: ['floating-point', 'integer'],
  [Op.FPToSI]: ['floating-point', 'integer'],
  [Op.UIToFP]: ['integer', 'floating-point'],
  [Op.SIToFP]: ['integer', 'floating-point'],
  [Op.PtrToInt]: ['pointer', 'integer'],
  [Op.PtrToAddr]: ['pointer', 'integer'],
  [Op.IntToPtr]: ['integer', 'pointer'],
  [Op.AddrSpaceCast]: ['pointer', 'pointer'],
}

const holds = ({ scalar }: Type, kind: Scalar): boolean =>
  kind === 'floating-point' ? scalar.isFloat : scalar.kind === kind

export function checkCast(check: Checker, opcode: Op, from: Type, to: Type): void {
  if (isUnknown(to)) return
  const need = opcode === Op.BitCast ? bitCastNeed(from, to) : conversionNeed(check, opcode, from, to)
  if (need) check.error`cannot ${OPCODES[opcode].name} ${from} to ${to}: it needs ${need}`
}

function conversionNeed(check: Checker, opcode: Op, from: Type, to: Type): string | null {
  const rule = CASTS[opcode]
  if (!rule) return null
  if (!holds(from, rule[0])) return `a source of ${rule[0]} type`
  if (!holds(to, rule[1])) return `a result of ${rule[1]} type`
  if (!sameShape(from, to)) return 'two scalars, or two vectors of one length'
  const growth = to.scalar.bits - from.scalar.bits
  if (rule[2] && (rule[2] === 'wider' ? growth <= 0 : growth >= 0)) return `a ${rule[2]} result`
  const { addressSpace } = from.scalar
  if (opcode === Op.AddrSpaceCast && addressSpace === to.scalar.addressSpace) return 'different address spaces'
  if (opcode !== Op.PtrToAddr) return null
  const bits = layoutOf(check.module).pointer(addressSpace).indexBits
  return to.scalar.bits === bits ? null : `a result as wide as an address, i${bits}`
}

function bitCastNeed(from: Type, to: Type): string | null {
  if (holdsPointers(from) !== holdsPointers(to)) return 'pointers on both sides or on neither'
  if (holdsPointers(from)) {
    if (from.scalar.addressSpace !== to.scalar.addressSpace) return 'one address space; use addrspacecast'
    return (from.count || 1) === (to.count || 1) && from.scalable === to.scalable
      ? null
      : 'as many pointers on each side'
  }
  if (from.isAggregate || to.isAggregate) return 'types that are not structs or arrays'
  return widthOf(from) === widthOf(to) && from.scalable === to.scalable ? null : 'types of one size'
}

function widthOf(type: Type): number {
  if (type.kind === 'x86_mmx') return 64
  if (type.kind === 'x86_amx') return 8192
  return type.kind === 'vector' ? type.count * type.element.bits : type.bits
}
