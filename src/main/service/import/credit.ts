/** Decides which step each difference between two dumps belongs to, and how sure that is. */
import type { Dump, Piece } from '../../llvm/log/dump'
import { takeAddresses, withoutAddresses } from '../../llvm/log/function-text'
import type { Unit } from '../../llvm/log/unit'
import type { StoredForm } from '../../store/rows'
import type { TrackedModule } from './tracked-module'
import type { DumpDifference, TrackedPart } from './tracked-part'

/** Null where it is not known. */
type Changed = boolean | null

/** The step that a difference goes to. It is asked for each part of a dump, also for those that do not differ. */
export type Credit = (part: TrackedPart, difference: DumpDifference) => { step: number; changed: Changed }

export interface Taken {
  /** Whether any part changed. */
  changed: Changed
  /** Whether the recording now has the whole module. */
  whole: boolean
  garbled: boolean
}

/** Holds the loops whose function the log does not name. */
const UNKNOWN_FUNCTION = '(unknown function)'

/** True if either is, and else null if either is. */
const either = (a: Changed, b: Changed): Changed => (a || b ? true : a === null || b === null ? null : false)

/** For the dump after a step. `verdict` is the tool's own word on whether the step changed anything. */
export function creditAfter(
  module: TrackedModule,
  step: number,
  unit: Unit,
  verdict: Changed,
  wasWhole: boolean,
): Credit {
  const isAlone = unit.functions.length === 1
  return (part, difference) => {
    const isOwn = part.row.defined && (unit.scope === 'module' || unit.functions.includes(part.row.name))
    if (part.pending !== null && difference === 'real') difference = 'unsure'
    if (part.dumpedBefore && difference === 'unsure') difference = 'real'
    part.dumpedBefore = false
    if (difference === 'none') part.pending = null
    else part.settle()
    if (isOwn && isAlone && verdict) return { step, changed: true }
    if (difference === 'none') return { step, changed: false }
    if (wasWhole || (difference === 'real' && isOwn)) return { step, changed: true }
    if (difference === 'new' && part.row.defined && unit.scope !== 'module') {
      // Once the whole module has been seen, a new function was made by a pass on it.
      if (isOwn && module.lastWhole !== null) return { step, changed: true }
      if (!isOwn && isAlone && module.lastWhole === null) return { step, changed: false }
    }
    // It shows only now, and any step since it was last dumped may have done it.
    return { step, changed: null }
  }
}

/** For the dump before a step, which follows the step before. `gap` makes a step for what no other explains. */
export function creditBefore(
  module: TrackedModule,
  gap: (changed: true | null) => number,
  revise: (step: number, changed: Changed) => void,
): Credit {
  return (part, difference) => {
    // A function can go in a pass that did not run on it.
    if (difference === 'gone' && part.pending?.step !== module.lastStep) part.settle()
    part.dumpedBefore = true
    const { pending } = part
    part.pending = null
    if (pending && difference !== 'new') {
      const changed = difference === 'unsure' ? null : difference !== 'none'
      if (changed || pending.isAlone) revise(pending.step, changed)
      return { step: difference === 'none' && part.form === 'exact' ? module.lastStep : pending.step, changed }
    }
    if (difference === 'none' || !part.row.defined) return { step: module.lastStep, changed: false }
    // Without its function, one loop cannot be told from another.
    const changed = part.form === 'loop' ? null : true
    if (difference !== 'new' || module.lastWhole !== null) return { step: gap(changed), changed }
    return pending ? { step: pending.step, changed: null } : { step: module.inputStep, changed: false }
  }
}

/** Stores what is new in a dump of `unit`, for the parts that are wanted. */
export function take(
  module: TrackedModule,
  unit: Unit,
  dump: Dump,
  credit: Credit,
  isWanted: (part: TrackedPart) => boolean,
): Taken {
  if (dump.kind === 'loop') {
    const part = module.definition(unit.functions[0] ?? UNKNOWN_FUNCTION)
    const changed = isWanted(part) ? takeLoop(part, withoutAddresses(dump.text), credit) : null
    return { changed, whole: false, garbled: false }
  }
  const taken: Taken = { changed: false, whole: dump.kind === 'module', garbled: false }
  const parts = dump.pieces.map((piece) => module.part(piece))
  const form = dump.kind === 'machine' ? 'machine' : 'exact'
  if (dump.kind === 'module') {
    module.arrange(parts)
    const present = new Set(parts)
    for (const part of module.parts()) {
      if (!part.stored || present.has(part) || !isWanted(part)) continue
      const { step, changed } = credit(part, 'gone')
      part.remove(step, changed)
      taken.changed = either(taken.changed, changed)
    }
  }
  parts.forEach((part, index) => {
    // A component's dump may hold declarations, which tell nothing without their module.
    if (!part.row.defined && dump.kind !== 'module') return
    const changed = isWanted(part) ? takePiece(part, dump.pieces[index], form, dump.kind === 'module', credit) : null
    if (changed === undefined) taken.garbled = true
    if (changed === undefined || !isWanted(part)) taken.whole = false
    taken.changed = either(taken.changed, changed ?? null)
  })
  return taken
}

/** Undefined if it is garbled. */
function takePiece(
  part: TrackedPart,
  piece: Piece,
  form: StoredForm,
  whole: boolean,
  credit: Credit,
): Changed | undefined {
  const { text, addresses } = piece.defined ? takeAddresses(piece.text) : { text: piece.text, addresses: null }
  const difference = part.compare(text, form)
  const { step, changed } = credit(part, difference)
  if (difference === 'none' && !changed && !part.needs(text, form, addresses, whole)) return changed
  if (part.store(step, text, form, changed, addresses)) return changed
  part.goStale(step, null)
  return undefined
}

function takeLoop(part: TrackedPart, dump: string, credit: Credit): Changed {
  if (!part.isIr) {
    const text = Buffer.from(dump, 'latin1')
    const difference = part.compare(text, 'loop')
    const { step, changed } = credit(part, difference)
    if (difference !== 'none' || changed) part.store(step, text, 'loop', changed, null)
    return changed
  }
  const spliced = part.loops.splice(dump)
  const { step, changed } = credit(part, spliced.changed === null ? 'unsure' : spliced.changed ? 'real' : 'none')
  if (spliced.text) part.store(step, spliced.text, 'spliced', changed, null)
  else if (changed) part.goStale(step, true)
  return changed
}
