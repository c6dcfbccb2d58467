/** Judges an access that is in bounds against every promise in force. The quick loop and the general step share it. */
import type { Trail } from '../datum'
import type { Frame } from '../frame'
import { NOWHERE, type Allocation } from '../memory/allocation'
import type { Site } from '../site'
import { findLoan, LONGEST_CHAIN, moment, type Loan, type Provenance } from './loan'
import { cellCount, cellOf, Cells, Row, type AccessLog } from './log'
import { areKeptApart } from './scopes'
import { Right, type MemoryLimit } from './terms'

export interface Access {
  frame: Frame
  site: Site
  step: number
  provenance: Provenance
  object: Allocation
  start: number
  end: number
  right: Right.Read | Right.Write
}

export interface Breach {
  /** Goes on from "it reads X" or "it writes X". */
  reason: string
  /** The attribute that makes the read give poison. Empty for undefined behaviour. */
  flag: string
  earlier: Trail | null
}

/** Only so many of the innermost calls with `memory(…)` are consulted. */
const MOST_LIMITS = 8

/** Whether anything but `!tbaa` could rule the access out. */
export function isGuarded(frame: Frame, site: Site, provenance: Provenance, object: Allocation, right: Right): boolean {
  const floor = right === Right.Read ? frame.readFloor : frame.writeFloor
  return provenance.parent !== null || object.serial < floor || site.scopes !== null
}

/** For an access that is guarded. It notes a read that is allowed, where a later write could conflict with it. */
export function breachOf(log: AccessLog, access: Access): Breach | null {
  for (let loan = access.provenance; loan.parent !== null; loan = loan.parent) {
    const breach = breachOfLoan(log, access, loan)
    if (breach) return breach
  }
  const { frame, site, step, provenance, object, start, end, right } = access
  const breach = frame.limited && breachOfLimits(log, access)
  if (breach || (object.serial >= frame.noAliasFloor && site.scopes === null)) return breach
  const conflict = conflictOf(log, access)
  if (!conflict && right === Right.Read) log.note(Row.Read, site, provenance, start, end, step, frame.depth)
  return conflict
}

function breachOfLoan(log: AccessLog, { site, start, end, right }: Access, loan: Loan): Breach | null {
  const { terms, tenure, address } = loan
  const { range, initializes } = terms
  if (tenure.isOver) return terms.after & right ? null : broken(loan, terms.afterWord, 'a copy that was kept of ')
  if (!(terms.during & right)) return broken(loan, terms.duringWord)
  if (range && (start < address + range[0] || end > address + range[1])) {
    const reason = `at offset ${start - address} from ${terms.subject}, which inrange(${range.join(', ')}) rules out`
    return { reason, flag: '', earlier: null }
  }
  if (right === Right.Write && !site.isOrdered) return null
  let word = terms.isWriteOnly && right === Right.Read ? 'writeonly' : ''
  for (const [low, high] of initializes) if (start >= address + low && end <= address + high) word = 'initializes'
  if (!word || !log.isUnwritten(start, end, tenure.since)) return null
  if (right === Right.Write) return broken(loan, word, 'a volatile or atomic first store to ')
  return { ...broken(loan, word, '', ' before writing it'), flag: word }
}

function broken({ terms, tenure }: Loan, word: string, lead = '', time = ''): Breach {
  return {
    reason: `through ${lead}${terms.subject}${time}, which ${word} rules out`,
    flag: '',
    earlier: tenure.beginning,
  }
}

/** `memory(…)` concerns what was there before the call, but for constants and the library's own variables. */
function breachOfLimits(log: AccessLog, { frame, provenance, object, start, end, right }: Access): Breach | null {
  if (object.region === 'constant' || (object.region === 'global' && !object.global)) return null
  let limited = frame.limited
  for (let left = MOST_LIMITS; limited && left > 0 && object.serial < limited.serial; left--) {
    const { argument, other } = limited.link.limit as MemoryLimit
    const { tenure, since, routine, caller } = limited
    limited = caller && caller.limited
    if (argument & other & right) continue
    let loan = provenance
    while (loan.parent !== null && loan.tenure !== tenure) loan = loan.parent
    const isArgument = loan.parent !== null
    const isUnknown = provenance === NOWHERE || (provenance.parent !== null && provenance.length >= LONGEST_CHAIN)
    const rights = isArgument ? argument : isUnknown ? argument | other : other
    if (rights & right || object.name === '@errno') continue
    if (right === Right.Read && rights === Right.Write && !log.isUnwritten(start, end, since)) continue
    const way = !((argument | other) & right) ? '' : isArgument ? 'through an argument' : 'not through an argument'
    const reason = `${way}, which the memory effects of ${routine.name} rule out`
    return { reason, flag: right === Right.Read ? 'memory' : '', earlier: tenure.beginning }
  }
  return null
}

/** Looks for an earlier access to the same bytes that `noalias` or scopes keep apart from this one. */
function conflictOf(
  log: AccessLog,
  { frame, site, step, provenance, object, start, end, right }: Access,
): Breach | null {
  const rows = right === Right.Write ? Row.End : Row.Read
  for (let at = start, left = cellCount(start, end); left > 0; left--, at += 4) {
    for (let index = cellOf(at); index < rows; index += Cells.Count) {
      const entry = log.entries[index]
      const theirs = entry.provenance
      if (theirs.object !== provenance.object || theirs === NOWHERE || !entry.overlaps(start, end)) continue
      const then = entry.step
      const loan =
        theirs === provenance ? null : (excluding(provenance, theirs, then) ?? excluding(theirs, provenance, then))
      if (!loan && !areKeptApart(log, entry, site, frame, step)) continue
      const did = index < Row.Read ? 'written' : 'read'
      const reason = !loan
        ? `where it was ${did} before, which !alias.scope and !noalias rule out`
        : findLoan(provenance, (each) => each === loan)
          ? `through ${loan.terms.subject} where it was ${did} through another pointer, which noalias rules out`
          : `where it was ${did} through ${loan.terms.subject}, on which this pointer is not based, and noalias rules that out`
      return { reason, flag: '', earlier: moment(entry.site, then, `${did} here`) }
    }
  }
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
