/** Floating-point literals, read and written as LLVM does. */
import { doubleBits, doubleFromBits, narrowFromDouble, widenToDouble } from '../ir/float'
import type { Type } from '../ir/types'

/** The letter after `0x` for the types that are written in their own bits. */
const HEX_LETTERS: Partial<Record<Type['kind'], string>> = {
  half: 'H',
  bfloat: 'R',
  x86_fp80: 'K',
  fp128: 'L',
  ppc_fp128: 'M',
}

const hex = (digits: string): bigint => BigInt(`0x0${digits}`)
const swapHalves = (bits: bigint): bigint => (BigInt.asUintN(64, bits) << 64n) | (bits >> 64n)

/** The bits of a literal in a type; null if the type does not hold it exactly. */
export function readFloat(type: Type, literal: string): bigint | null {
  const [, letter, digits] = /^0x([KLMHR]?)(.*)/.exec(literal) ?? []
  if (digits === undefined) return narrowFromDouble(type, doubleBits(Number(literal)))
  if (letter === '') return hex(digits) >> 64n ? null : narrowFromDouble(type, hex(digits))
  if (letter !== HEX_LETTERS[type.kind] || (type.bits > 16 && digits.length > type.bits / 4)) return null
  if (type.bits === 16) return BigInt.asUintN(16, hex(digits))
  // The wide formats are read as two words, which matters when digits are left out.
  const split = type.bits === 80 ? 4 : digits.length < 16 ? 0 : 16
  const [first, second] = [hex(digits.slice(0, split)), hex(digits.slice(split))]
  return type.bits === 80 ? (first << 64n) | second : (second << 64n) | first
}

export function writeFloat(type: Type, bits: bigint): string {
  const letter = HEX_LETTERS[type.kind]
  if (letter) {
    const digits = (type.bits === 128 ? swapHalves(bits) : bits).toString(16).toUpperCase()
    return `0x${letter}${digits.padStart(type.bits / 4, '0')}`
  }
  const wide = widenToDouble(type, bits) ?? bits
  const number = doubleFromBits(wide)
  const decimal = Number.isFinite(number) ? sixDigits(wide) : null
  return decimal !== null && Number(decimal) === number ? decimal : `0x${wide.toString(16).toUpperCase()}`
}

/**
 * A finite double in six digits. LLVM cuts to about twenty bits before it rounds, so 0.3 comes out in decimal and 0.7
 * does not.
 */
function sixDigits(bits: bigint): string {
  const sign = bits >> 63n ? '-' : ''
  const biased = Number((bits >> 52n) & 0x7ffn)
  let significand = BigInt.asUintN(52, bits) | (biased > 0 ? 1n << 52n : 0n)
  if (significand === 0n) return `${sign}0.000000e+00`
  let twos = Math.max(biased, 1) - 1075
  for (; (significand & 1n) === 0n; twos++) significand >>= 1n
  significand = twos >= 0 ? significand << BigInt(twos) : significand * 5n ** BigInt(-twos)
  const cut = Math.max(0, Math.floor(((significand.toString(2).length - 20) * 59) / 196))
  const kept = String(significand / 10n ** BigInt(cut))
  const rounded = String(Number(kept.slice(0, 6).padEnd(6, '0')) + (kept.charAt(6) >= '5' ? 1 : 0))
  const exponent = Math.min(twos, 0) + cut + kept.length - 1 + (rounded.length - 6)
  const power = `${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`
  return `${sign}${rounded[0]}.${rounded.slice(1, 6)}0e${power}`
}
