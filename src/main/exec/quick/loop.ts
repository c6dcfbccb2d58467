import { Flag } from '../../ir/opcodes'
import { Frame } from '../frame'
import type { Machine } from '../machine'
import { Life, NOWHERE, type Allocation } from '../memory/allocation'
import { Page } from '../memory/pages'
import { localSlot, locate } from '../registers'
import type { Edge, Site } from '../site'
import { makeSlot } from '../step'
import { calculate } from './calculate'
import { Form, Order } from './form'

const EXACT = 2 ** 53
const WORD = 2 ** 32

/** The kinds of four bytes at once, in little-endian order. */
const enum Kinds {
  Undefined = ~0x03030303,
  PointerLow = 0x02020201,
  PointerHigh = 0x02020202,
}

/** Runs at most `fuel` instructions, and stops before the first that is out of the ordinary: see `Form`. */
export function runQuickly(m: Machine, fuel: number): void {
  const { numbers, owners } = m.registers
  const { pages } = m.memory
  const { byteView, kindView, ready } = pages
  let site = m.site as Site
  let frame = m.frame as Frame
  let { base } = frame
  let left = fuel | 0
  run: for (; left > 0; left--) {
    const a = locate(site.a, base)
    const x = numbers[a]
    let result: number
    switch (site.form) {
      case Form.Slow:
        break run
      case Form.CopyPointer:
        if (x !== x) break run
        owners[base + site.result] = owners[a]
        result = x
        break
      case Form.Copy:
        if (x !== x) break run
        result = x
        break
      case Form.Add: {
        const sum = x + numbers[locate(site.b, base)]
        result = (sum << site.c) >> site.c
        if (result !== sum && (sum !== sum || site.flags & Flag.Nsw)) break run
        if (site.flags & Flag.Nuw && result >>> 0 < x >>> 0) break run
        break
      }
      case Form.AddWide: {
        const y = numbers[locate(site.b, base)]
        result = x + y
        if (!(Math.abs(result) < EXACT) || (site.flags & Flag.Nuw && (x < 0 || y < 0))) break run
        break
      }
      case Form.Compare:
      case Form.CompareUnsigned: {
        const y = numbers[locate(site.b, base)]
        let order = x < y ? Order.Less : x > y ? Order.Greater : x === y ? Order.Equal : 0
        if (order === 0) break run
        if (site.form === Form.CompareUnsigned && x < 0 !== y < 0) {
          if (site.flags) break run
          order ^= Order.Less | Order.Greater
        }
        result = site.c & order ? -1 : 0
        break
      }
      case Form.Select: {
        const chosen = locate(x === 0 ? site.c : site.b, base)
        result = numbers[chosen]
        if (x !== x || result !== result) break run
        owners[base + site.result] = owners[chosen]
        break
      }
      case Form.Offset:
      case Form.Offsets: {
        const owner = owners[a]
        if (site.form === Form.Offsets) result = addOffsets(numbers, base, site, x, owner)
        else result = addOffset(site.flags, x, numbers[locate(site.b, base)], site.c, owner)
        if (result !== result) break run
        owners[base + site.result] = owner
        break
      }
      case Form.LoadInteger:
      case Form.LoadFloat:
      case Form.LoadPointer: {
        const owner = owners[a]
        const size = site.c & 15
        if (!(x >= owner.start && x + size <= owner.readEnd)) break run
        const at = x | 0
        if (at & (site.c >> 4) || (owner.serial < frame.readFloor && owner.region !== 'constant')) break run
        // The stack ends four bytes before the memory does, so this is in range.
        const low = kindView.getInt32(at, true)
        let loadedOwner = NOWHERE
        if (size < 8) {
          if ((low & Kinds.Undefined) << (32 - 8 * size) !== 0) break run
          if (site.form === Form.LoadFloat) result = byteView.getFloat32(at, true)
          else result = (byteView.getInt32(at, true) << (32 - 8 * size)) >> (32 - 8 * size)
        } else {
          const high = kindView.getInt32(at + 4, true)
          if ((low | high) & Kinds.Undefined) break run
          if (site.form === Form.LoadFloat) result = byteView.getFloat64(at, true)
          else {
            result = byteView.getInt32(at + 4, true) * WORD + byteView.getUint32(at, true)
            if (!(Math.abs(result) < EXACT)) break run
          }
          if (site.form === Form.LoadPointer) {
            if (result < 0) break run
            if (low === Kinds.PointerLow && high === Kinds.PointerHigh) loadedOwner = pages.owner(at)
            owners[base + site.result] = loadedOwner
          }
        }
        if (result !== result || (site.contract !== null && !site.contract.admits(result, loadedOwner))) break run
        break
      }
      case Form.StoreInteger:
      case Form.StoreFloat:
      case Form.StorePointer: {
        const owner = owners[a]
        const size = site.c & 15
        const b = locate(site.b, base)
        const y = numbers[b]
        if (!(x >= owner.start && x + size <= owner.writeEnd) || y !== y) break run
        const at = x | 0
        if (at & (site.c >> 4) || owner.serial < frame.writeFloor) break run
        if (!(ready[at >> Page.Bits] & ready[(at + size - 1) >> Page.Bits])) break run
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
        if (x !== x) break run
        const edge: Edge =
          site.form === Form.Switch ? caseOf(site, x) : site.edges[site.form === Form.Branch && x === 0 ? 1 : 0]
        if (!edge.isQuick) break run
        const { moves } = edge
        for (let at = 0; at < moves.length; at++) {
          const number = numbers[locate(moves[at].from, base)]
          if (number !== number) break run
        }
        for (let at = 0; at < moves.length; at++) {
          const move = moves[at]
          const from = locate(move.from, base)
          numbers[base + move.phi.result] = numbers[from]
          if (move.isPointer) owners[base + move.phi.result] = owners[from]
        }
        edge.count++
        site = edge.target as Site
        continue
      }
      case Form.Call: {
        const callee = enter(m, frame, site, x, owners[a])
        if (callee === null) break run
        frame = callee
        base = frame.base
        site = frame.routine.entry.target as Site
        continue
      }
      case Form.Return:
        if (!leave(m, frame, x, owners[a])) break run
        site = (frame.call as Site).next
        frame = frame.caller as Frame
        base = frame.base
        continue
      case Form.Alloca:
      case Form.StartLifetime:
      case Form.EndLifetime:
        if (!changeStack(m, base, site, x, owners[a])) break run
        site = site.next
        continue
      default:
        result = calculate(site, x, numbers[locate(site.b, base)])
        if (result !== result) break run
    }
    numbers[base + site.result] = result
    site = site.next
  }
  m.site = site
  m.frame = frame
  m.steps += fuel - left
}

const caseOf = (site: Site, value: number): Edge => site.cases?.get(value) ?? site.edges[0]

function addOffset(flags: number, address: number, index: number, stride: number, owner: Allocation): number {
  const offset = index * stride
  const result = address + offset
  if (flags & Flag.Nuw && index < 0) return NaN
  if (!(flags & Flag.InBounds)) return result >= 0 && result < EXACT ? result : NaN
  return address >= owner.start && address <= owner.end && result >= owner.start && result <= owner.end ? result : NaN
}

function addOffsets(
  numbers: Float64Array,
  base: number,
  { flags, strides }: Site,
  address: number,
  owner: Allocation,
): number {
  let result = address
  for (let at = 0; at < strides.length; at += 2) {
    result = addOffset(flags, result, numbers[locate(strides[at], base)], strides[at + 1], owner)
  }
  return result
}

function enter(m: Machine, caller: Frame, site: Site, address: number, target: Allocation): Frame | null {
  const { link, slots } = site
  if (link === null || !link.isQuick || link.target !== target || address !== target.start) return null
  const { numbers, owners } = m.registers
  const frame = new Frame(caller, site, link, m.memory)
  if (frame.depth > m.options.depth || frame.end > m.registers.reserved || !frame.routine.entry.isQuick) return null
  const { parameters } = link
  for (let at = 0; at < parameters.length; at++) {
    const from = locate(slots[at], caller.base)
    if (!parameters[at].contract.admits(numbers[from], owners[from])) return null
    numbers[frame.base + localSlot(at + 1)] = numbers[from]
    owners[frame.base + localSlot(at + 1)] = owners[from]
  }
  frame.routine.entry.count++
  return frame
}

function leave(m: Machine, frame: Frame, result: number, owner: Allocation): boolean {
  const { link, call, caller } = frame
  if (call === null || caller === null || frame.then !== null || (call.heldForm ?? call.form) !== Form.Call)
    return false
  if (!link.isQuick || caller.depth <= m.pauseDepth || !link.result.admits(result, owner)) return false
  const { numbers, owners } = m.registers
  if (link.returned >= 0 && numbers[frame.base + localSlot(link.returned + 1)] !== result) return false
  numbers[caller.base + call.result] = result
  owners[caller.base + call.result] = owner
  m.memory.popTo(frame.mark)
  return true
}

function changeStack(m: Machine, base: number, site: Site, address: number, owner: Allocation): boolean {
  const { memory, registers } = m
  if (site.form === Form.Alloca) {
    const { strides } = site
    if (!memory.hasRoom(strides[0], strides[1])) return false
    const slot = makeSlot(m, site, strides[0], strides[1], site.c === 1)
    registers.numbers[base + site.result] = slot.start
    registers.owners[base + site.result] = slot
    return true
  }
  if (address !== owner.start || owner.region !== 'stack' || owner.life === Life.Released || owner.size > Page.Size)
    return false
  if (site.form === Form.StartLifetime) memory.revive(owner)
  else memory.setLife(owner, Life.Dormant)
  return true
}
