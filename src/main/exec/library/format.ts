/** The conversions of `printf`, as glibc spells them. */
import { signed, unsigned } from '../../ir/semantics/integer'
import { bitLength, divideToEven, type Real } from '../../ir/semantics/soft-float'
import type { Type } from '../../ir/types'
import { integerOf, Pointer, type Known } from '../datum'
import { realOf } from '../floats'
import type { Machine } from '../machine'
import { NOWHERE } from '../memory/allocation'
import { undefinedBehaviour, unsupported } from '../outcome'
import { Output } from '../output'
import { readText } from './call'

/** Gives the next argument, and its type. `expected` is the type that the format implies. */
export type Arguments = (expected: Type) => { value: Known; type: Type }

const CONVERSION = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?(hh|ll|[hlLqjzt]?)([^]?)/g
const BASES: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 }

/** `prefix` comes before any zeros that pad it. */
interface Field {
  prefix: string
  body: string
  mayPadZeros: boolean
}

function numberOf(m: Machine, value: Known): bigint {
  if (value instanceof Pointer && value.owner !== NOWHERE) m.revealAddress()
  return integerOf(value)
}

export function format(m: Machine, template: string, next: Arguments): string {
  const star = (text: string): number => Number(text === '*' ? numberOf(m, next(m.module.types.i32).value) : text)
  return template.replace(
    CONVERSION,
    (_, flags: string, least: string, digits: string | undefined, size: string, letter: string) => {
      if (letter === '%') return '%'
      const width = star(least)
      const precision = digits === undefined ? -1 : star(digits)
      Output.requireRoom(Math.max(Math.abs(width), letter === 's' ? 0 : precision * 1000))
      const { prefix, body, mayPadZeros } = convert(m, flags, precision, size, letter, next)
      if (flags.includes('-') || width < 0) return (prefix + body).padEnd(Math.abs(width))
      if (flags.includes('0') && mayPadZeros) return prefix + body.padStart(width - prefix.length, '0')
      return (prefix + body).padStart(width)
    },
  )
}

function convert(m: Machine, flags: string, precision: number, size: string, letter: string, next: Arguments): Field {
  const { types } = m.module
  const text = (body: string): Field => ({ prefix: '', body, mayPadZeros: false })
  const sign = (isNegative: boolean): string =>
    isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : ''
  if (letter === 'c' && !size) return text(String.fromCharCode(Number(numberOf(m, next(types.i32).value) & 0xffn)))
  if (letter === 'p') {
    const address = numberOf(m, next(types.ptr).value)
    return text(address === 0n ? '(nil)' : `0x${address.toString(16)}`)
  }
  if (letter === 's' && !size) {
    const { value } = next(types.ptr)
    if (!(value instanceof Pointer)) undefinedBehaviour('the argument for %s is not a pointer')
    return text(readText(m, value, precision < 0 ? Infinity : precision))
  }
  if (Object.hasOwn(BASES, letter)) {
    const bits = { '': 32, hh: 8, h: 16, ll: 64, q: 64, j: 64, L: 64 }[size] ?? m.width(types.ptr)
    const { value, type } = next(types.integer(Math.max(bits, 32)))
    if (type.isFloat) undefinedBehaviour(`the argument for %${letter} is not an integer`)
    const isSigned = letter === 'd' || letter === 'i'
    const integer = (isSigned ? signed : unsigned)(bits, numberOf(m, value))
    const digits = integer === 0n && precision === 0 ? '' : (integer < 0n ? -integer : integer).toString(BASES[letter])
    let body = digits.padStart(precision, '0')
    if (flags.includes('#') && letter === 'o' && body[0] !== '0') body = `0${body}`
    const base = flags.includes('#') && BASES[letter] === 16 && integer !== 0n ? `0${letter}` : ''
    return {
      prefix: isSigned ? sign(integer < 0n) : base,
      body: letter === 'X' ? body.toUpperCase() : body,
      mayPadZeros: precision < 0,
    }
  }
  if (!/^[efg]$/i.test(letter)) unsupported(`the printf conversion %${size}${letter}`)
  const isX86 = !m.module.triple || /^(x86_64|i.86)/.test(m.module.atoms.text(m.module.triple))
  const { value, type } = next(types.keyword(size !== 'L' ? 'double' : isX86 ? 'x86_fp80' : 'fp128') as Type)
  if (!type.isFloat) undefinedBehaviour(`the argument for %${letter} is not a floating-point number`)
  const real = realOf(type, value as bigint)
  const isFinite = real.kind === 'finite'
  const body = isFinite
    ? decimal(real, letter.toLowerCase(), precision < 0 ? 6 : precision, flags.includes('#'))
    : real.kind.slice(0, 3)
  return { prefix: sign(real.negative), body: letter < 'a' ? body.toUpperCase() : body, mayPadZeros: isFinite }
}

/** The magnitude of a finite number, as `%e`, `%f` or `%g`. */
export function decimal(real: Real, letter: string, precision: number, keepsPoint = false): string {
  const point = (digits: string, fraction: number): string => {
    const padded = digits.padStart(fraction + 1, '0')
    const split = padded.length - fraction
    const number = `${padded.slice(0, split)}.${padded.slice(split)}`
    return keepsPoint ? number : number.replace(letter === 'g' ? /\.?0*$/ : /\.$/, '')
  }
  if (letter === 'f') return point(scaled(real, precision), precision)
  const count = letter === 'e' ? precision + 1 : Math.max(precision, 1)
  let exponent =
    real.significand === 0n ? 0 : Math.floor((bitLength(real.significand) + real.exponent - 1) * Math.log10(2))
  while (scaled(real, count - 1 - exponent).length > count) exponent++
  const digits = scaled(real, count - 1 - exponent)
  if (letter === 'g' && exponent >= -4 && exponent < count) return point(digits, count - 1 - exponent)
  return `${point(digits, count - 1)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`
}

/** The digits of the number times 10^`power`, rounded to an integer. */
function scaled({ significand, exponent }: Real, power: number): string {
  const factor = (twos: number, tens: number): bigint => (10n ** BigInt(Math.max(tens, 0))) << BigInt(Math.max(twos, 0))
  return divideToEven(significand * factor(exponent, power), factor(-exponent, -power)).toString()
}
