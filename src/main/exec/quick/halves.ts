/** The quick loop's second try, for an `i64` that no double holds: it works on the two 32-bit halves. */
import { Flag, Op } from '../../ir/opcodes'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import { HALVED, locate, type Registers } from '../registers'
import type { Site } from '../site'
import { Form, Kinds, mayRead, mayWrite, Order } from './form'

const WORD = 2 ** 32

/** The low and the high half of each of two operands. A product is taken through the other view, which wraps. */
const operands = new Int32Array(4)
const wholes = new BigInt64Array(operands.buffer)

/** Gives whether it ran the instruction. */
export function runOnHalves(m: Machine, frame: Frame, site: Site): boolean {
  const { registers } = m
  const { numbers, owners } = registers
  const { pages } = m.memory
  const a = locate(site.a, frame.base)
  const b = locate(site.b, frame.base)
  const result = frame.base + site.result
  const at = numbers[a] | 0
  switch (site.form) {
    case Form.AddWide:
    case Form.Wide:
      return fetch(registers, a, 0) && fetch(registers, b, 2) && calculate(registers, result, site)
    case Form.Compare:
    case Form.CompareUnsigned: {
      if (site.flags || !fetch(registers, a, 0) || !fetch(registers, b, 2)) return false
      const flip = site.form === Form.Compare ? 0 : 1 << 31
      const order = (operands[1] ^ flip) - (operands[3] ^ flip) || (operands[0] >>> 0) - (operands[2] >>> 0)
      numbers[result] = site.c & (order < 0 ? Order.Less : order > 0 ? Order.Greater : Order.Equal) ? -1 : 0
      return true
    }
    case Form.Select:
      if (numbers[a] !== numbers[a] || !fetch(registers, at === 0 ? locate(site.c, frame.base) : b, 0)) return false
      return put(registers, result, operands[0], operands[1])
    case Form.Convert:
      if (site.opcode !== Op.Trunc || site.flags || site.type.bits > 32 || !fetch(registers, a, 0)) return false
      numbers[result] = (operands[0] << (32 - site.type.bits)) >> (32 - site.type.bits)
      return true
    case Form.LoadInteger:
      if (!mayRead(frame, site, numbers[a], owners[a]) || site.contract?.isLax === false) return false
      if ((pages.kindView.getInt32(at) | pages.kindView.getInt32(at + 4)) & Kinds.Undefined) return false
      return put(registers, result, pages.byteView.getInt32(at, true), pages.byteView.getInt32(at + 4, true))
    case Form.StoreInteger:
      if (!mayWrite(frame, site, numbers[a], owners[a], pages.ready) || !fetch(registers, b, 0)) return false
      pages.byteView.setInt32(at, operands[0], true)
      pages.byteView.setInt32(at + 4, operands[1], true)
      pages.kindView.setFloat64(at, 0)
      return true
    default:
      return false
  }
}

function fetch({ numbers, boxes, halves }: Registers, index: number, to: number): boolean {
  const number = numbers[index]
  const isNumber = number === number
  operands[to] = isNumber ? number : halves[2 * index]
  operands[to + 1] = isNumber ? Math.floor(number / WORD) : halves[2 * index + 1]
  return isNumber || boxes[index] === HALVED
}

function put({ numbers, boxes, halves }: Registers, index: number, low: number, high: number): true {
  const isSmall = high >> 20 === high >> 31
  numbers[index] = isSmall ? high * WORD + (low >>> 0) : NaN
  if (!isSmall) {
    boxes[index] = HALVED
    halves[2 * index] = low
    halves[2 * index + 1] = high
  }
  return true
}

function calculate(registers: Registers, result: number, { opcode, flags }: Site): boolean {
  const low = operands[0]
  const high = operands[1]
  const otherLow = operands[2]
  const otherHigh = operands[3]
  if (flags && (flags !== Flag.Disjoint || (low & otherLow) | (high & otherHigh))) return false
  switch (opcode) {
    case Op.And:
      return put(registers, result, low & otherLow, high & otherHigh)
    case Op.Or:
      return put(registers, result, low | otherLow, high | otherHigh)
    case Op.Xor:
      return put(registers, result, low ^ otherLow, high ^ otherHigh)
    case Op.Add:
      wholes[0] = BigInt.asIntN(64, wholes[0] + wholes[1])
      return put(registers, result, operands[0], operands[1])
    case Op.Sub:
      wholes[0] = BigInt.asIntN(64, wholes[0] - wholes[1])
      return put(registers, result, operands[0], operands[1])
    case Op.Mul:
      wholes[0] = BigInt.asIntN(64, wholes[0] * wholes[1])
      return put(registers, result, operands[0], operands[1])
  }
  const by = otherLow
  if (opcode < Op.Shl || otherHigh !== 0 || by < 1 || by > 63) return false
  // JavaScript takes the amount of a shift modulo 32.
  if (opcode === Op.Shl) {
    return by < 32
      ? put(registers, result, low << by, (high << by) | (low >>> -by))
      : put(registers, result, 0, low << by)
  }
  const shifted = opcode === Op.AShr ? high >> by : (high >>> by) | 0
  if (by < 32) return put(registers, result, (low >>> by) | (high << -by), shifted)
  return put(registers, result, shifted, opcode === Op.AShr ? high >> 31 : 0)
}
