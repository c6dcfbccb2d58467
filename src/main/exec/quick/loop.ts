import { Flag } from '../../ir/opcodes'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import { NOWHERE, type Allocation } from '../memory/allocation'
import type { Provenance } from '../promises/loan'
import { HALVED, locate, type Registers } from '../registers'
import type { Edge, PhiMove, Site } from '../site'
import { mayRead, mayWrite } from './access'
import { calculate } from './calculate'
import { Form, Kinds, Order } from './form'
import { calculateOnHalves, runOnHalves } from './halves'
import { changeStack, enter, leave } from './stack'

const EXACT = 2 ** 53
const WORD = 2 ** 32

/** Runs at most `fuel` instructions, and stops before the first that is out of the ordinary: see `Form`. */
export function runQuickly(m: Machine, fuel: number): void {
  const { registers, log } = m
  const last = m.steps + fuel
  const { numbers, owners } = registers
  const { pages } = m.memory
  const { byteView, kindView, ready } = pages
  let site = m.site as Site
  let frame = m.frame as Frame
  let base = frame.base | 0
  let left = fuel | 0
  for (; left > 0; left--) {
    ordinary: {
      const a = locate(site.a, base)
      const x = numbers[a]
      // It never takes what a call gives, so that it stays an unboxed double.
      let result: number
      switch (site.form) {
        case Form.Slow:
        case Form.Rotate:
          break ordinary
        case Form.CopyPointer:
          if (x !== x) break ordinary
          owners[base + site.result] = owners[a]
          result = x
          break
        case Form.Copy:
          if (x !== x) break ordinary
          result = x
          break
        case Form.Add: {
          const sum = x + numbers[locate(site.b, base)]
          result = (sum << site.c) >> site.c
          if (result !== sum && (sum !== sum || site.flags & Flag.Nsw)) break ordinary
          if (site.flags & Flag.Nuw && result >>> 0 < x >>> 0) break ordinary
          break
        }
        case Form.AddWide: {
          const y = numbers[locate(site.b, base)]
          result = x + y
          if (!(Math.abs(result) < EXACT) || (site.flags & Flag.Nuw && (x < 0 || y < 0))) break ordinary
          break
        }
        case Form.Compare:
        case Form.CompareUnsigned: {
          const y = numbers[locate(site.b, base)]
          let order = x < y ? Order.Less : x > y ? Order.Greater : x === y ? Order.Equal : 0
          if (order === 0) break ordinary
          if (site.form === Form.CompareUnsigned && x < 0 !== y < 0) {
            if (site.flags) break ordinary
            order ^= Order.Less | Order.Greater
          }
          result = site.c & order ? -1 : 0
          break
        }
        case Form.Select: {
          const chosen = locate(x === 0 ? site.c : site.b, base)
          result = numbers[chosen]
          if (x !== x || result !== result) break ordinary
          owners[base + site.result] = owners[chosen]
          break
        }
        case Form.MultiplyAdd: {
          const product = x * numbers[locate(site.b, base)]
          const addend = numbers[locate(site.c, base)]
          result = site.type.bits === 32 ? Math.fround(Math.fround(product) + addend) : product + addend
          if (!Number.isFinite(result)) break ordinary
          break
        }
        case Form.Offset: {
          const owner = owners[a]
          const index = numbers[locate(site.b, base)]
          result = x + index * site.c
          if (!mayOffset(site.flags, x, index, result, owner.object)) break ordinary
          owners[base + site.result] = owner
          break
        }
        case Form.Offsets:
          if (!addOffsets(numbers, base, site, owners[a].object)) break ordinary
          owners[base + site.result] = owners[a]
          site = site.next
          continue
        case Form.LoadInteger:
        case Form.LoadFloat:
        case Form.LoadPointer: {
          const at = x | 0
          if (at !== x || !mayRead(log, frame, site, last - left, at, owners[a])) break ordinary
          const size = site.c & 15
          // The stack ends four bytes before the memory does, so this is in range.
          const low = kindView.getInt32(at, true)
          let loadedOwner: Provenance = NOWHERE
          if (size < 8) {
            if ((low & Kinds.Undefined) << (32 - 8 * size) !== 0) break ordinary
            if (site.form === Form.LoadFloat) result = byteView.getFloat32(at, true)
            else result = (byteView.getInt32(at, true) << (32 - 8 * size)) >> (32 - 8 * size)
          } else {
            const high = kindView.getInt32(at + 4, true)
            if ((low | high) & Kinds.Undefined) break ordinary
            if (site.form === Form.LoadFloat) result = byteView.getFloat64(at, true)
            else {
              result = byteView.getInt32(at + 4, true) * WORD + byteView.getUint32(at, true)
              if (!(Math.abs(result) < EXACT)) break ordinary
            }
            if (site.form === Form.LoadPointer) {
              if (result < 0) break ordinary
              if (low === Kinds.PointerLow && high === Kinds.PointerHigh) loadedOwner = pages.owner(at)
              owners[base + site.result] = loadedOwner
            }
          }
          if (result !== result || (site.contract !== null && !site.contract.admits(result, loadedOwner)))
            break ordinary
          break
        }
        case Form.StoreInteger:
        case Form.StoreFloat:
        case Form.StorePointer: {
          const b = locate(site.b, base)
          const y = numbers[b]
          const at = x | 0
          if (y !== y || at !== x || !mayWrite(log, frame, site, last - left, at, owners[a], ready)) break ordinary
          const size = site.c & 15
          if (size === 4) {
            if (site.form === Form.StoreFloat) byteView.setFloat32(at, y, true)
            else byteView.setInt32(at, y, true)
            kindView.setInt32(at, 0, true)
          } else if (size === 8) {
            if (site.form === Form.StoreFloat) byteView.setFloat64(at, y, true)
            else {
              byteView.setInt32(at, y, true)
              byteView.setInt32(at + 4, Math.floor(y / WORD), true)
            }
            const hasOwner = site.form === Form.StorePointer && owners[b] !== NOWHERE
            kindView.setInt32(at, hasOwner ? Kinds.PointerLow : 0, true)
            kindView.setInt32(at + 4, hasOwner ? Kinds.PointerHigh : 0, true)
            if (hasOwner) pages.setOwner(at, owners[b])
          } else if (size === 1) {
            byteView.setInt8(at, y)
            kindView.setInt8(at, 0)
          } else {
            byteView.setInt16(at, y, true)
            kindView.setInt16(at, 0, true)
          }
          site = site.next
          continue
        }
        case Form.Jump:
        case Form.Branch:
        case Form.Switch: {
          if (x !== x) break ordinary
          const edge: Edge =
            site.form === Form.Switch ? caseOf(site, x) : site.edges[site.form === Form.Branch && x === 0 ? 1 : 0]
          if (!edge.isQuick || !move(registers, numbers, base, edge.moves)) break ordinary
          edge.count++
          site = edge.target as Site
          continue
        }
        case Form.Call: {
          const callee = enter(m, frame, site, last - left, x, owners[a])
          if (callee === null) break ordinary
          frame = callee
          base = frame.base | 0
          site = frame.routine.entry.target as Site
          continue
        }
        case Form.Return:
          if (!leave(m, frame, a)) break ordinary
          site = (frame.call as Site).next
          frame = frame.caller as Frame
          base = frame.base | 0
          continue
        case Form.Alloca:
        case Form.StartLifetime:
        case Form.EndLifetime:
          if (!changeStack(m, base, site, x, owners[a])) break ordinary
          site = site.next
          continue
        case Form.Assume:
          if (x !== -1) break ordinary
          site = site.next
          continue
        case Form.DeclareScope:
          log.scopes.set(site.c, last - left)
          site = site.next
          continue
        default: {
          if (x !== x) break ordinary
          const calculated = calculate(site, x, numbers[locate(site.b, base)])
          if (calculated !== calculated) break ordinary
          numbers[base + site.result] = calculated
          site = site.next
          continue
        }
      }
      numbers[base + site.result] = result
      site = site.next
      continue
    }
    if (!site.hasHalves) break
    let done = calculateOnHalves(registers, base, site, left)
    if (done === 0 && !runOnHalves(m, frame, site, last - left)) break
    for (site = site.next; done > 1; done--, left--) site = site.next
  }
  m.site = site
  m.frame = frame
  m.steps += fuel - left
}

const caseOf = (site: Site, value: number): Edge => site.cases?.get(value) ?? site.edges[0]

function move(registers: Registers, numbers: Float64Array, base: number, moves: readonly PhiMove[]): boolean {
  for (let at = 0; at < moves.length; at++) {
    const from = locate(moves[at].from, base)
    if (numbers[from] !== numbers[from] && registers.boxes[from] !== HALVED) return false
  }
  for (let at = 0; at < moves.length; at++) {
    const { from: slot, phi, isPointer } = moves[at]
    const from = locate(slot, base)
    const number = (numbers[base + phi.result] = numbers[from])
    if (isPointer) registers.owners[base + phi.result] = registers.owners[from]
    else if (number !== number) registers.copyHalves(base + phi.result, from)
  }
  return true
}

function mayOffset(flags: number, address: number, index: number, result: number, object: Allocation): boolean {
  if (flags & Flag.Nuw && index < 0) return false
  if (!(flags & Flag.InBounds)) return result >= 0 && result < EXACT
  return address >= object.start && address <= object.end && result >= object.start && result <= object.end
}

function addOffsets(numbers: Float64Array, base: number, site: Site, object: Allocation): boolean {
  const { flags, strides } = site
  let address = numbers[locate(site.a, base)]
  for (let at = 0; at < strides.length; at += 2) {
    const index = numbers[locate(strides[at], base)]
    const result = address + index * strides[at + 1]
    if (!mayOffset(flags, address, index, result, object)) return false
    address = result
  }
  numbers[base + site.result] = address
  return true
}
