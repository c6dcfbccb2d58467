import type { Body } from '../ir/body'
import type { Value } from '../ir/value'
import type { Analysis } from './analyses'

/** A cycle of the control flow, as LLVM's `CycleInfo` defines it. A natural loop is one with a single entry. */
export interface Loop {
  /** The first is its header. */
  entries: Value[]
  parent: Loop | null
}

export interface Loops {
  /** Each comes after those that hold it. */
  all: Loop[]
  innermost: Map<Value, Loop>
}

export const loops: Analysis<Loops> = { compute: findLoops, flowOnly: true }

/** Takes the headers from the deepest up, so that an inner loop is complete when an outer one meets it. */
function findLoops(body: Body): Loops {
  const { order, isUnder, isReached } = search(body)
  const all: Loop[] = []
  const innermost = new Map<Value, Loop>()
  const shortcuts = new Map<Loop, Loop>()
  function outermost(start: Loop): Loop {
    let top = start
    while (top.parent) top = shortcuts.get(top) ?? top.parent
    if (top !== start) shortcuts.set(start, top)
    return top
  }

  for (const header of order.reverse()) {
    const pending = body.predecessors(header).filter((block) => isUnder(header, block))
    if (pending.length === 0) continue
    const loop: Loop = { entries: [header], parent: null }
    all.push(loop)
    innermost.set(header, loop)
    for (let block; (block = pending.pop());) {
      const known = innermost.get(block)
      const inner = known && outermost(known)
      if (inner === loop) continue
      if (inner) inner.parent = loop
      else innermost.set(block, loop)
      for (const entry of inner?.entries ?? [block]) {
        const predecessors = body.predecessors(entry).filter(isReached)
        for (const predecessor of predecessors) if (isUnder(header, predecessor)) pending.push(predecessor)
        if (predecessors.some((predecessor) => !isUnder(header, predecessor))) loop.entries.push(entry)
      }
    }
  }
  return { all: all.reverse(), innermost }
}

interface Search {
  /** The reachable blocks in pre-order. */
  order: Value[]
  isReached: (block: Value) => boolean
  isUnder: (ancestor: Value, block: Value) => boolean
}

/** Depth first, with the last successor first as in LLVM, since that chooses the header of an irreducible loop. */
function search(body: Body): Search {
  const order: Value[] = []
  const [starts, ends] = [new Int32Array(body.idLimit), new Int32Array(body.idLimit)]
  // A negated block is one to leave.
  const pending = body.entry ? [body.entry] : []
  for (let block; (block = pending.pop());) {
    if (block < 0) ends[-block] = order.length
    if (block < 0 || starts[block]) continue
    starts[block] = order.push(block)
    pending.push(-block)
    for (const successor of body.successors(block)) pending.push(successor)
  }
  return {
    order,
    isReached: (block) => starts[block] > 0,
    isUnder: (ancestor, block) => starts[ancestor] <= starts[block] && starts[block] <= ends[ancestor],
  }
}
