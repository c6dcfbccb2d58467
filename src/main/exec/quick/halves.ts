/** The quick loop's second try, for an `i64` that no double holds: it works on the two 32-bit halves. */
import { Flag, Op } from '../../ir/opcodes'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import { HALVED, locate, type Registers } from '../registers'
import type { Site } from '../site'
import { mayRead, mayWrite } from './access'
import { Form, Kinds, Order } from './form'

const WORD = 2 ** 32

/** Two operands, for a division. */
const pair = new Int32Array(4)
const wholes = new BigUint64Array(pair.buffer)

/** For all but arithmetic. Gives whether it ran the instruction. */
export function runOnHalves(m: Machine, frame: Frame, site: Site, step: number): boolean {
  const { registers, log } = m
  const { numbers, owners, halves } = registers
  const { pages } = m.memory
  const a = locate(site.a, frame.base)
  const b = locate(site.b, frame.base)
  const result = frame.base + site.result
  const at = numbers[a] | 0
  const isWhole = at === numbers[a]
  switch (site.form) {
    case Form.Compare:
    case Form.CompareUnsigned: {
      if (site.flags || !halve(registers, a) || !halve(registers, b)) return false
      const flip = site.form === Form.Compare ? 0 : 1 << 31
      const order =
        (halves[2 * a + 1] ^ flip) - (halves[2 * b + 1] ^ flip) || (halves[2 * a] >>> 0) - (halves[2 * b] >>> 0)
      numbers[result] = site.c & (order < 0 ? Order.Less : order > 0 ? Order.Greater : Order.Equal) ? -1 : 0
      return true
    }
    case Form.Select: {
      const chosen = at === 0 ? locate(site.c, frame.base) : b
      if (!isWhole || !halve(registers, chosen)) return false
      return put(registers, result, halves[2 * chosen], halves[2 * chosen + 1])
    }
    case Form.Convert:
      if (site.opcode !== Op.Trunc || site.flags || site.type.bits > 32 || !halve(registers, a)) return false
      numbers[result] = (halves[2 * a] << (32 - site.type.bits)) >> (32 - site.type.bits)
      return true
    case Form.LoadInteger:
      if (!isWhole || !mayRead(log, frame, site, step, at, owners[a]) || site.contract?.isLax === false) return false
      if ((pages.kindView.getInt32(at) | pages.kindView.getInt32(at + 4)) & Kinds.Undefined) return false
      return put(registers, result, pages.byteView.getInt32(at, true), pages.byteView.getInt32(at + 4, true))
    case Form.StoreInteger:
      if (!isWhole || !halve(registers, b) || !mayWrite(log, frame, site, step, at, owners[a], pages.ready))
        return false
      pages.byteView.setInt32(at, halves[2 * b], true)
      pages.byteView.setInt32(at + 4, halves[2 * b + 1], true)
      pages.kindView.setFloat64(at, 0)
      return true
    default:
      return false
  }
}

/**
 * Runs the arithmetic on `i64` from `first` on, for as long as it lasts, as in a hash function. Gives how many
 * instructions that were, at most `fuel`.
 */
export function calculateOnHalves(registers: Registers, base: number, first: Site, fuel: number): number {
  const { halves } = registers
  let done = 0
  // The last result, which is most often the next first operand.
  let held = -1
  let low = 0
  let high = 0
  for (let site = first; done < fuel && site.hasHalves && isWideForm(site.form); site = site.next, done++) {
    const a = locate(site.a, base)
    const b = locate(site.b, base)
    if (a !== held) {
      if (!halve(registers, a)) break
      low = halves[2 * a]
      high = halves[2 * a + 1]
    }
    if (!halve(registers, b)) break
    const by = halves[2 * b]
    const byHigh = halves[2 * b + 1]
    const { opcode, flags } = site
    if (flags && opcode !== Op.Call && (flags !== Flag.Disjoint || (low & by) | (high & byHigh))) break
    // JavaScript takes the amount of a shift modulo 32.
    switch (opcode) {
      case Op.And:
        low &= by
        high &= byHigh
        break
      case Op.Or:
        low |= by
        high |= byHigh
        break
      case Op.Xor:
        low ^= by
        high ^= byHigh
        break
      case Op.Add:
        low = (low + by) | 0
        high = (high + byHigh + (low >>> 0 < by >>> 0 ? 1 : 0)) | 0
        break
      case Op.Sub:
        high = (high - byHigh - (low >>> 0 < by >>> 0 ? 1 : 0)) | 0
        low = (low - by) | 0
        break
      case Op.Mul: {
        const product = Math.imul(low, by)
        // The double is off by 2¹¹ at most, and the exact difference is a multiple of 2³².
        const carry = ((low >>> 0) * (by >>> 0) - (product >>> 0)) / WORD + 0.5
        high = (Math.imul(low, byHigh) + Math.imul(high, by) + (carry | 0)) | 0
        low = product
        break
      }
      case Op.UDiv:
      case Op.URem:
        if ((by | byHigh) === 0) return done
        divide(opcode, low, high, by, byHigh)
        low = pair[0]
        high = pair[1]
        break
      case Op.Shl:
        if (byHigh !== 0 || by < 1 || by > 63) return done
        high = by < 32 ? (high << by) | (low >>> -by) : low << by
        low = by < 32 ? low << by : 0
        break
      case Op.LShr:
      case Op.AShr: {
        if (byHigh !== 0 || by < 1 || by > 63) return done
        const shifted = opcode === Op.AShr ? high >> by : (high >>> by) | 0
        low = by < 32 ? (low >>> by) | (high << -by) : shifted
        high = by < 32 ? shifted : opcode === Op.AShr ? high >> 31 : 0
        break
      }
      case Op.Call: {
        const upper = by & 32 ? low : high
        const lower = by & 32 ? high : low
        low = by & 31 ? (lower << by) | (upper >>> -by) : lower
        high = by & 31 ? (upper << by) | (lower >>> -by) : upper
        break
      }
      default:
        return done
    }
    put(registers, (held = base + site.result), low, high)
  }
  return done
}

const isWideForm = (form: Form): boolean => form === Form.Wide || form === Form.AddWide || form === Form.Rotate

function divide(opcode: Op, low: number, high: number, by: number, byHigh: number): void {
  pair[0] = low
  pair[1] = high
  pair[2] = by
  pair[3] = byHigh
  wholes[0] = opcode === Op.UDiv ? wholes[0] / wholes[1] : wholes[0] % wholes[1]
}

/** Makes the halves of a register hold its value, if it is well defined. */
function halve({ numbers, boxes, halves }: Registers, index: number): boolean {
  const number = numbers[index]
  if (number !== number) return boxes[index] === HALVED
  // A constant has them already.
  if (index & 1) {
    halves[2 * index] = number
    halves[2 * index + 1] = Math.floor(number / WORD)
  }
  return true
}

function put({ numbers, boxes, halves }: Registers, index: number, low: number, high: number): true {
  const isSmall = high >> 20 === high >> 31
  numbers[index] = isSmall ? high * WORD + (low >>> 0) : NaN
  halves[2 * index] = low
  halves[2 * index + 1] = high
  if (boxes[index] !== HALVED) boxes[index] = HALVED
  return true
}
