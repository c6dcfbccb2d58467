import type { Body } from '../ir/body'
import { isLifetimeMarker, isLifetimeStart } from '../ir/intrinsics'
import { Op } from '../ir/opcodes'
import { lastAtMost } from '../ir/tables'
import type { Value } from '../ir/value'
import type { Analyses, Analysis } from './analyses'
import { slotPointers, stackFrame } from './stack-slots'

/** From one instruction's position up to, and without, another's. */
export type Span = [number, number]

export interface LiveRanges {
  /** The number of instructions, in the order written and without `#dbg_…` records. */
  length: number
  /** By slot of the `stackFrame`, in order and apart from each other. */
  spans: ReadonlyMap<Value, Span[]>
}

/** Where each stack slot is live: between its lifetime markers or, if it has none, around its uses. */
export const liveRanges: Analysis<LiveRanges> = { compute, flowOnly: false }

/** The blocks that may be walked to follow markers, for all slots together. Later slots go by their uses. */
const WALK_LIMIT = 1_000_000

function compute(body: Body, analyses: Analyses): LiveRanges {
  const pointers = analyses.get(slotPointers, body)
  const uses = new Map<Value, { users: Value[]; escapes: boolean }>()
  for (const alloca of analyses.get(stackFrame, body).slots.keys()) uses.set(alloca, { users: [], escapes: false })
  for (const [pointer, { alloca }] of pointers) {
    const found = uses.get(alloca)
    for (let use = body.firstUse(pointer); found && use; use = body.nextUse(use)) {
      const user = body.user(use)
      if (pointers.has(user)) continue
      const opcode = body.opcode(user)
      const isAccess = opcode === Op.Load || (opcode === Op.Store && body.position(use) === 1)
      found.users.push(user)
      found.escapes ||= !isAccess && !isLifetimeMarker(body, user)
    }
  }
  const line = new CodeLine(body)
  const spans = new Map<Value, Span[]>()
  for (const [alloca, { users, escapes }] of uses) {
    const markers = users.filter((user) => isLifetimeMarker(body, user))
    const isMarked = line.walked < WALK_LIMIT && markers.some((marker) => isLifetimeStart(body, marker))
    spans.set(alloca, isMarked ? line.betweenMarkers(markers) : line.aroundUses(users, escapes))
  }
  return { length: line.length, spans }
}

/** The function's instructions in a row. */
class CodeLine {
  length = 0
  walked = 0
  /** By instruction, and by block for its first instruction. */
  private readonly positions: Int32Array
  /** The stretches that a backward branch repeats. */
  private readonly loops: Span[]
  private readonly loopStarts: number[]

  constructor(private readonly body: Body) {
    const positions = (this.positions = new Int32Array(body.idLimit))
    for (const block of body.blocks()) {
      positions[block] = this.length
      for (const inst of body.instructions(block)) if (!body.isWrittenAsRecord(inst)) positions[inst] = this.length++
    }
    const jumps = body
      .blocks()
      .flatMap((block) => body.successors(block).map((target): Span => [positions[target], this.end(block)]))
    this.loops = union(jumps.filter(([start, end]) => start < end))
    this.loopStarts = this.loops.map(([start]) => start)
  }

  /** Every path from a start marker to the next marker. */
  betweenMarkers(markers: Value[]): Span[] {
    const { body, positions } = this
    markers.sort((a, b) => positions[a] - positions[b])
    const places = markers.map((marker) => positions[marker])
    const spans: Span[] = []
    const starts = new Set(markers.filter((marker) => isLifetimeStart(body, marker)))
    for (const start of starts) {
      const block = body.block(start) || start
      const next = places.at(lastAtMost(places, positions[start] - (start === block ? 1 : 0)) + 1) ?? Infinity
      spans.push([positions[start], Math.min(next + 1, this.end(block))])
      if (next >= this.end(block)) for (const successor of body.successors(block)) starts.add(successor)
    }
    this.walked += starts.size
    return union(spans)
  }

  /** From the first use to the last, and round any loop that holds either. An address that gets out may be used later. */
  aroundUses(users: readonly Value[], escapes: boolean): Span[] {
    if (users.length === 0) return []
    const places = users.map((user) => this.positions[user]).sort((a, b) => a - b)
    return [[this.widen(places[0])[0], escapes ? this.length : this.widen(places[places.length - 1])[1]]]
  }

  private widen(position: number): Span {
    const index = lastAtMost(this.loopStarts, position)
    return index >= 0 && position < this.loops[index][1] ? this.loops[index] : [position, position + 1]
  }

  private end(block: Value): number {
    const next = this.body.next(block)
    return next ? this.positions[next] : this.length
  }
}

function union(spans: Span[]): Span[] {
  const merged: Span[] = []
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  return merged
}
