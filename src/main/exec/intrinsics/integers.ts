import { signed, signedMinimum, unsigned } from '../../ir/semantics/integer'
import { truth } from '../../ir/semantics/scalar'
import { bitLength } from '../../ir/semantics/soft-float'
import type { Type } from '../../ir/types'
import type { Builtin, Builtins } from '../library/call'
import { applyToLanes, eachLane, type LaneFunction } from './lanes'

type Reading = (bits: number, integer: bigint) => bigint
type Exact = (a: bigint, b: bigint) => bigint

const EXACT: Record<string, Exact> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  max: (a, b) => (a > b ? a : b),
  min: (a, b) => (a < b ? a : b),
  cmp: (a, b) => (a < b ? -1n : a > b ? 1n : 0n),
}

/** The nearest integer of that width, under that reading. */
export function saturate(bits: number, read: Reading, integer: bigint): bigint {
  const lowest = read === signed ? signedMinimum(bits) : 0n
  const highest = lowest + (1n << BigInt(bits)) - 1n
  return signed(bits, integer < lowest ? lowest : integer > highest ? highest : integer)
}

/** Such as `smax` or `uadd`, wrapped to the width. */
export function wrapping(name: string, { bits }: Type, a: bigint, b: bigint): bigint {
  const read = name[0] === 's' ? signed : unsigned
  return signed(bits, EXACT[name.slice(1)](read(bits, a), read(bits, b)))
}

function family(sign: 's' | 'u', read: Reading): Builtins {
  const exact = (name: string, { bits }: Type, [a, b]: bigint[]): bigint => EXACT[name](read(bits, a), read(bits, b))
  const wrapped =
    (name: string): LaneFunction =>
    (type, [a, b]) =>
      wrapping(sign + name, type, a, b)
  const saturating = (name: string): Builtin =>
    eachLane((type, pair) => saturate(type.bits, read, exact(name, type, pair)))
  const withOverflow =
    (name: string): Builtin =>
    (call) => [
      applyToLanes(call, wrapped(name)),
      applyToLanes(call, (type, pair) => truth(read(type.bits, exact(name, type, pair)) !== exact(name, type, pair))),
    ]
  return {
    [`${sign}max`]: eachLane(wrapped('max')),
    [`${sign}min`]: eachLane(wrapped('min')),
    [`${sign}cmp`]: eachLane((type, pair) => exact('cmp', type, pair)),
    [`${sign}add.sat`]: saturating('add'),
    [`${sign}sub.sat`]: saturating('sub'),
    [`${sign}shl.sat`]: eachLane(({ bits }, [a, b], { m }) => {
      const amount = unsigned(bits, b)
      return amount < bits
        ? saturate(bits, read, read(bits, a) << amount)
        : m.poison(`it shifts an i${bits} by ${amount}`)
    }),
    [`${sign}add.with.overflow`]: withOverflow('add'),
    [`${sign}sub.with.overflow`]: withOverflow('sub'),
    [`${sign}mul.with.overflow`]: withOverflow('mul'),
  }
}

const digits = (bits: number, integer: bigint): string => unsigned(bits, integer).toString(2).padStart(bits, '0')

/** Reverses the order of the groups of `size` bits. */
const reverse = (size: number): Builtin =>
  eachLane(({ bits }, [a]) =>
    signed(
      bits,
      BigInt(
        `0b${digits(bits, a)
          .match(new RegExp(`.{${size}}`, 'g'))
          ?.reverse()
          .join('')}`,
      ),
    ),
  )

const countZeros = (count: (bits: number, integer: bigint) => number): Builtin =>
  eachLane(({ bits }, [a, isZeroPoison], { m }) => {
    if (a === 0n && isZeroPoison)
      return m.poison('it counts the zeros of 0, which its second argument rules out', 'i1 true')
    return signed(bits, BigInt(a === 0n ? bits : count(bits, unsigned(bits, a))))
  })

const funnel = (isLeft: boolean): Builtin =>
  eachLane(({ bits }, [high, low, by]) => {
    const width = BigInt(bits)
    const amount = unsigned(bits, by) % width
    return signed(bits, ((high << width) | unsigned(bits, low)) >> (isLeft ? width - amount : amount))
  })

export const INTEGER_INTRINSICS: Builtins = {
  ...family('s', signed),
  ...family('u', unsigned),
  abs: eachLane(({ bits }, [a, isMinimumPoison], { m }) => {
    if (a !== signedMinimum(bits) || !isMinimumPoison) return signed(bits, a < 0n ? -a : a)
    return m.poison(`${a} has no absolute value in i${bits}, which its second argument rules out`, 'i1 true')
  }),
  ctpop: eachLane(({ bits }, [a]) => signed(bits, BigInt(digits(bits, a).replaceAll('0', '').length))),
  ctlz: countZeros((bits, a) => bits - bitLength(a)),
  cttz: countZeros((_, a) => bitLength(a & -a) - 1),
  bswap: reverse(8),
  bitreverse: reverse(1),
  fshl: funnel(true),
  fshr: funnel(false),
}
