/** Conversions between floating-point formats on their bits, which keep every NaN as it is. */
import type { Type } from './types'

const FRACTION_BITS: Partial<Record<Type['kind'], number>> = { half: 10, bfloat: 7, float: 23, double: 52 }

const scratch = new DataView(new ArrayBuffer(8))
const mask = (bits: number): bigint => (1n << BigInt(bits)) - 1n

export function doubleBits(number: number): bigint {
  scratch.setFloat64(0, number)
  return scratch.getBigUint64(0)
}

export function doubleFromBits(bits: bigint): number {
  scratch.setBigUint64(0, bits)
  return scratch.getFloat64(0)
}

function formatOf(type: Type): { fractionBits: number; topExponent: number; bias: number } | null {
  const fractionBits = FRACTION_BITS[type.kind]
  if (fractionBits === undefined) return null
  const topExponent = 2 ** (type.bits - 1 - fractionBits) - 1
  return { fractionBits, topExponent, bias: topExponent >> 1 }
}

/** The bits of the double that equals a half, bfloat, float or double; null for a wider type. */
export function widenToDouble(type: Type, bits: bigint): bigint | null {
  const format = formatOf(type)
  if (!format) return null
  const { fractionBits, topExponent, bias } = format
  const sign = (bits >> BigInt(type.bits - 1)) << 63n
  const exponent = Number((bits >> BigInt(fractionBits)) & BigInt(topExponent))
  const fraction = bits & mask(fractionBits)
  if (exponent === 0) return sign | doubleBits(Number(fraction) * 2 ** (1 - bias - fractionBits))
  const wideExponent = exponent === topExponent ? 0x7ff : exponent - bias + 1023
  return sign | (BigInt(wideExponent) << 52n) | (fraction << BigInt(52 - fractionBits))
}

/** The bits in `type` of a double; null unless it holds that double exactly. */
export function narrowFromDouble(type: Type, bits: bigint): bigint | null {
  if (type.kind === 'double') return bits
  const format = formatOf(type)
  if (!format) return null
  const { fractionBits, topExponent, bias } = format
  const wideExponent = Number((bits >> 52n) & 0x7ffn)
  const exponent = wideExponent === 0x7ff ? topExponent : Math.min(wideExponent - 1023 + bias, topExponent)
  const magnitude =
    exponent > 0
      ? (BigInt(exponent) << BigInt(fractionBits)) | ((bits & mask(52)) >> BigInt(52 - fractionBits))
      : ((bits & mask(52)) | (1n << 52n)) >> BigInt(53 - fractionBits - exponent)
  const narrow = ((bits >> 63n) << BigInt(type.bits - 1)) | magnitude
  return widenToDouble(type, narrow) === bits ? narrow : null
}
