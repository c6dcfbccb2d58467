/** Arithmetic on numbers, for the quick loop. NaN means that the general way must decide. */
import { Flag, Op } from '../../ir/opcodes'
import type { Site } from '../site'
import { Form, Order } from './form'

const EXACT = 2 ** 53
const WORD = 2 ** 32
const POWERS = Float64Array.from({ length: 53 }, (_, exponent) => 2 ** exponent)

export function calculate(site: Site, x: number, y: number): number {
  if (x !== x || y !== y) return NaN
  switch (site.form) {
    case Form.Narrow:
      return narrow(site, x | 0, y | 0)
    case Form.Wide:
      return exact(wide(site, x, y))
    case Form.Float:
      return float(site, x, y)
    case Form.Convert:
      return convert(site, x)
    default:
      return site.compute?.(x, y) ?? NaN
  }
}

/** Adding zero turns −0 into 0. */
const exact = (number: number): number => (number > -EXACT && number < EXACT ? number + 0 : NaN)

function narrow({ opcode, flags, c: spare }: Site, x: number, y: number): number {
  const ux = (x << spare) >>> spare
  const uy = (y << spare) >>> spare
  switch (opcode) {
    case Op.And:
      return x & y
    case Op.Or:
      return flags && (x & y) !== 0 ? NaN : x | y
    case Op.Xor:
      return x ^ y
    case Op.Sub:
      return wrapped(flags, spare, x - y, x - y, ux - uy)
    case Op.Mul:
      return wrapped(flags, spare, Math.imul(x, y), x * y, ux * uy)
    case Op.Shl:
      return uy >= 32 - spare ? NaN : wrapped(flags, spare, x << uy, x * POWERS[uy], ux * POWERS[uy])
    case Op.LShr:
    case Op.AShr:
      if (uy >= 32 - spare || (flags && (x >> uy) << uy !== x)) return NaN
      return opcode === Op.AShr ? x >> uy : ((ux >>> uy) << spare) >> spare
    case Op.UDiv:
      return y === 0 || (flags && ux % uy !== 0) ? NaN : ((ux / uy) << spare) >> spare
    case Op.URem:
      return y === 0 ? NaN : ((ux % uy) << spare) >> spare
    case Op.SDiv:
      return y === 0 || y === -1 || (flags && x % y !== 0) ? NaN : (x / y) | 0
    default:
      return y === 0 || y === -1 ? NaN : (x % y) | 0
  }
}

/** Takes the low bits of the result, and the result under each reading of the operands. */
function wrapped(flags: number, spare: number, low: number, asSigned: number, asUnsigned: number): number {
  const result = (low << spare) >> spare
  if (flags & Flag.Nsw && result !== asSigned) return NaN
  return flags & Flag.Nuw && (low << spare) >>> spare !== asUnsigned ? NaN : result
}

function wide({ opcode, flags }: Site, x: number, y: number): number {
  const isUnsigned = x >= 0 && y >= 0
  switch (opcode) {
    case Op.And:
      return (high(x) & high(y)) * WORD + ((x & y) >>> 0)
    case Op.Or:
      return flags && (x & y) | (high(x) & high(y)) ? NaN : (high(x) | high(y)) * WORD + ((x | y) >>> 0)
    case Op.Xor:
      return (high(x) ^ high(y)) * WORD + ((x ^ y) >>> 0)
    case Op.Sub:
      return flags & Flag.Nuw && !(isUnsigned && x >= y) ? NaN : x - y
    case Op.Mul:
      return flags & Flag.Nuw && !isUnsigned ? NaN : x * y
    case Op.Shl:
      return y < 0 || y > 52 || (flags & Flag.Nuw && x < 0) ? NaN : x * POWERS[y]
    case Op.LShr:
    case Op.AShr: {
      if (y < 0 || y > 52 || (opcode === Op.LShr && x < 0)) return NaN
      const shifted = Math.floor(x / POWERS[y])
      return flags && shifted * POWERS[y] !== x ? NaN : shifted
    }
    case Op.UDiv:
    case Op.SDiv:
      return (opcode === Op.UDiv && !isUnsigned) || (flags && x % y !== 0) ? NaN : (x - (x % y)) / y
    default:
      return opcode === Op.URem && !isUnsigned ? NaN : x % y
  }
}

const high = (number: number): number => Math.floor(number / WORD)

function float({ opcode, flags, type, c }: Site, x: number, y: number): number {
  if (flags & Flag.NoInfs && !(Number.isFinite(x) && Number.isFinite(y))) return NaN
  if (opcode === Op.FCmp) return c & (x < y ? Order.Less : x > y ? Order.Greater : Order.Equal) ? -1 : 0
  if (opcode === Op.FNeg) return -x
  if (opcode === Op.FAdd || opcode === Op.FSub) return rounded(flags, type.bits, opcode === Op.FAdd ? x + y : x - y)
  return rounded(flags, type.bits, opcode === Op.FMul ? x * y : opcode === Op.FDiv ? x / y : x % y)
}

function rounded(flags: number, bits: number, number: number): number {
  const result = bits === 32 ? Math.fround(number) : number
  return flags & Flag.NoInfs && !Number.isFinite(result) ? NaN : result
}

function convert({ opcode, flags, type: { bits }, types }: Site, x: number): number {
  switch (opcode) {
    case Op.Trunc:
      if (flags & Flag.Nuw && x < 0) return NaN
      return bits > 32 ? x : wrapped(flags, 32 - bits, x, x, x)
    case Op.ZExt:
    case Op.UIToFP: {
      const from = types[0].bits
      const value = x >= 0 ? x : flags & Flag.NonNegative || from > 32 ? NaN : x + POWERS[from]
      return opcode === Op.ZExt ? value : rounded(0, bits, value)
    }
    case Op.FPToSI:
    case Op.FPToUI: {
      const whole = exact(Math.trunc(x))
      if (opcode === Op.FPToUI && whole < 0) return NaN
      return bits > 32 || (whole << (32 - bits)) >> (32 - bits) === whole ? whole : NaN
    }
    default:
      return rounded(flags, bits, x)
  }
}
