import type { Breakpoint, Position } from '../../../shared/api'
import type { History } from './history'

/** The next or previous place where a breakpoint holds: in this function, and then in the others in turn. */
export function findBreak(
  history: History,
  from: Position,
  breakpoints: Breakpoint[],
  direction: 'forward' | 'backward',
): Position | null {
  const sign = direction === 'forward' ? 1 : -1
  const inDirection = <Item>(items: Item[]): Item[] => (sign > 0 ? items : items.toReversed())
  const here = inDirection(hits(history, from.function, breakpoints, true)).find((hit) => compare(hit, from) * sign > 0)
  if (here) return here

  const parts = new Set(breakpoints.flatMap((breakpoint) => candidates(history, breakpoint)))
  const names = inDirection(history.names())
  const index = names.indexOf(from.function)
  for (const name of [...names.slice(index + 1), ...names.slice(0, index)]) {
    if (!parts.has(history.definitions.get(name))) continue
    const [hit] = inDirection(hits(history, name, breakpoints, false))
    if (hit) return hit
  }
  return null
}

/** A step comes before its rewrites. */
const compare = (a: Position, b: Position): number => a.step - b.step || (a.rewrite ?? -1) - (b.rewrite ?? -1)

/** The parts in which a breakpoint can hold. */
function candidates({ read, definitions }: History, breakpoint: Breakpoint): (number | undefined)[] {
  if (breakpoint.on === 'value') return [definitions.get(breakpoint.function)]
  return breakpoint.on === 'rule' ? read.partsWithRule(breakpoint.rule) : read.partsChangedBy(breakpoint.pass)
}

/** In order. In the function being looked at, a pass also stops where it changed nothing. */
function hits(history: History, name: string, breakpoints: Breakpoint[], isCurrent: boolean): Position[] {
  const found: Position[] = []
  for (const { step, pass, changed, rewriteCount } of history.timeline(name)) {
    if (step === 0 || !(isCurrent || changed)) continue
    for (const breakpoint of breakpoints) {
      let rewrites: (number | null)[] = []
      if (breakpoint.on === 'pass') rewrites = breakpoint.pass === pass ? [null] : []
      else if (rewriteCount === 0) continue
      else if (breakpoint.on === 'rule') {
        rewrites = history
          .replay(name, step)
          .rewrites.flatMap(([rule], index) => (rule === breakpoint.rule ? index : []))
      } else if (breakpoint.function === name)
        rewrites = history.replay(name, step).touching(history.lineage(name).of(breakpoint.id))
      for (const rewrite of rewrites) found.push({ function: name, step, rewrite })
    }
  }
  return found.sort(compare)
}
