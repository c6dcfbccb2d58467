/** Two accesses to the same bytes, one of them a write, that `noalias` or alias scopes keep apart. */
import type { Frame } from '../frame'
import { NOWHERE, type Allocation } from '../memory/allocation'
import type { Site } from '../site'
import type { Breach } from './breach'
import { findLoan, moment, type Loan, type Provenance } from './loan'
import { cellCount, cellOf, Cells, Row, type AccessLog } from './log'
import { areKeptApart } from './scopes'

/** Where it is false, a read need not be admitted. */
export const mayConflict = (frame: Frame, site: Site, object: Allocation): boolean =>
  object.serial < frame.noAliasFloor || site.scopes !== null

/** Notes an access in the log, unless an earlier one rules it out. */
export function admit(
  log: AccessLog,
  row: Row,
  frame: Frame,
  site: Site,
  step: number,
  provenance: Provenance,
  start: number,
  end: number,
): Breach | null {
  if (mayConflict(frame, site, provenance.object) && provenance !== NOWHERE) {
    const rows = row === Row.Write ? Row.End : Row.Read
    for (let at = start, left = cellCount(start, end); left > 0; left--, at += 4) {
      for (let index = cellOf(at); index < rows; index += Cells.Count) {
        const entry = log.entries[index]
        const theirs = entry.provenance
        if (theirs.object !== provenance.object || (theirs === provenance && site.scopes === null)) continue
        if (!entry.overlaps(start, end)) continue
        const loan = excluding(provenance, theirs, entry.step) ?? excluding(theirs, provenance, entry.step)
        if (!loan && !areKeptApart(log, entry, site, frame, step)) continue
        const did = index < Row.Read ? 'written' : 'read'
        return {
          reason: reasonOf(did, provenance, loan),
          flag: '',
          earlier: moment(entry.site, entry.step, `${did} here`),
        }
      }
    }
  }
  log.note(row, site, provenance, start, end, step, frame.depth)
  return null
}

/** A `noalias` loan, in force from `step` until now, that the first is based on and the second is not. */
function excluding(inside: Provenance, outside: Provenance, step: number): Loan | null {
  for (let loan = inside; loan.parent !== null; loan = loan.parent) {
    if (!loan.terms.isNoAlias || loan.tenure.isOver || loan.tenure.since > step) continue
    let other = outside
    while (other !== loan && other.parent !== null) other = other.parent
    return other === loan ? null : loan
  }
  return null
}

function reasonOf(did: string, provenance: Provenance, loan: Loan | null): string {
  if (!loan) return ` where it was ${did} before, which !alias.scope and !noalias rule out`
  const { subject } = loan.terms
  return findLoan(provenance, (each) => each === loan)
    ? ` through ${subject} where it was ${did} through another pointer, which noalias rules out`
    : ` where it was ${did} through ${subject}, on which this pointer is not based, and noalias rules that out`
}
