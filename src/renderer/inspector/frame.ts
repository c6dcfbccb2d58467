/** Compares a function's stack frame on the two sides of a step. */
import type { Frame } from '../../shared/model/inspection'
import { fillOf } from './fills'

export type Slot = Frame['slots'][number]

export interface FrameSide extends Omit<Frame, 'slots'> {
  /** `only` says that the other side lacks the slot. `colour` is the same on both sides. */
  slots: (Slot & { only: boolean; colour: number })[]
  padding: number
}

export function compareFrames(before: Frame, after: Frame): [FrameSide, FrameSide] {
  const ids = (frame: Frame): Set<number> => new Set(frame.slots.map(({ value }) => value.id))
  const colours = new Map([...ids(before).union(ids(after))].map((id, index) => [id, index]))
  const side = (frame: Frame, others: Set<number>): FrameSide => ({
    ...frame,
    slots: frame.slots.map((slot) => ({
      ...slot,
      only: !others.has(slot.value.id),
      colour: colours.get(slot.value.id)!,
    })),
    padding: frame.slots.reduce((left, { size }) => left - size, frame.size),
  })
  return [side(before, ids(after)), side(after, ids(before))]
}

/** An SVG path that fills each half-open span, in a picture one unit high. */
export const spansPath = (spans: [number, number][]): string =>
  spans.map(([start, end]) => `M${start} 0H${end}V1H${start}z`).join('')

/** One path for each fill, so that a thousand slots are a handful of elements. */
export function bytePaths({ slots }: FrameSide): [fill: string, path: string][] {
  return [...Map.groupBy(slots, ({ colour }) => fillOf(colour))].map(([fill, group]) => [
    fill,
    spansPath(group.map(({ offset, size }) => [offset, offset + size])),
  ])
}
