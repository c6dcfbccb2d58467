/** Calls, returns and stack slots in the quick loop. Each says whether it could do its job. */
import { Frame } from '../frame'
import type { Machine } from '../machine'
import { Life } from '../memory/allocation'
import { Page } from '../memory/pages'
import { isBarredByTail, repeatedBy } from '../promises/calls'
import { giveBack, lend, type Provenance } from '../promises/loan'
import { localSlot, locate } from '../registers'
import type { Site } from '../site'
import { makeSlot } from '../step'
import { Form } from './form'

export function enter(
  m: Machine,
  caller: Frame,
  site: Site,
  step: number,
  address: number,
  target: Provenance,
): Frame | null {
  const { link, slots } = site
  if (link === null || !link.isQuick || link.target !== target.object || address !== link.target.start) return null
  const { numbers, owners } = m.registers
  const frame = new Frame(caller, site, link, m.memory, step + 1)
  if (frame.depth > m.options.depth || frame.end > m.registers.reserved || !frame.routine.entry.isQuick) return null
  if (repeatedBy(frame)) return null
  const { parameters } = link
  for (let at = 0; at < parameters.length; at++) {
    const from = locate(slots[at], caller.base)
    const { type, contract, terms } = parameters[at]
    if (!contract.admits(numbers[from], owners[from])) {
      if (!contract.isLax || !m.registers.isHalved(from)) return null
      m.registers.copyHalves(frame.base + localSlot(at + 1), from)
    }
    numbers[frame.base + localSlot(at + 1)] = numbers[from]
    if (type.kind !== 'pointer') continue
    if (isBarredByTail(site, caller, owners[from].object)) return null
    owners[frame.base + localSlot(at + 1)] = terms
      ? lend(owners[from], terms, frame.tenure, numbers[from])
      : owners[from]
  }
  frame.routine.entry.count++
  return frame
}

export function leave(m: Machine, frame: Frame, from: number): boolean {
  const { link, call, caller } = frame
  if (call === null || caller === null || frame.then !== null || (call.heldForm ?? call.form) !== Form.Call)
    return false
  if (!link.isQuick || link.settlesLoans || caller.depth <= m.pauseDepth) return false
  const { numbers, owners } = m.registers
  if (link.returned >= 0 && numbers[frame.base + localSlot(link.returned + 1)] !== numbers[from]) return false
  if (!link.result.admits(numbers[from], owners[from])) {
    if (!link.result.isLax || !m.registers.isHalved(from)) return false
    m.registers.copyHalves(caller.base + call.result, from)
  }
  numbers[caller.base + call.result] = numbers[from]
  if (call.type.kind === 'pointer') owners[caller.base + call.result] = giveBack(owners[from], frame.tenure)
  frame.tenure.isOver = true
  m.memory.popTo(frame.mark)
  return true
}

export function changeStack(
  m: Machine,
  base: number,
  site: Site,
  address: number,
  { object: owner }: Provenance,
): boolean {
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
