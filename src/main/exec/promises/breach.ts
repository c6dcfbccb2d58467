/** Judges an access against the terms of its pointer's loans, and against the `memory(…)` of the calls in progress. */
import type { Trail } from '../datum'
import type { Frame } from '../frame'
import { NOWHERE, type Allocation } from '../memory/allocation'
import type { Site } from '../site'
import { findLoan, LONGEST_CHAIN, type Loan, type Provenance } from './loan'
import type { AccessLog } from './log'
import { Right, type MemoryLimit } from './terms'

export interface MemoryAccess {
  frame: Frame
  site: Site
  provenance: Provenance
  object: Allocation
  start: number
  end: number
  right: Right
}

export interface Breach {
  /** Goes on from "it reads X" or "it writes X". */
  reason: string
  /** The attribute that makes the read give poison. Empty for undefined behaviour. */
  flag: string
  earlier: Trail | null
}

/** An access is allowed, and so is any like it in the same call; or only this one, for its place and time. */
const enum Allowed {
  Always,
  ThisOnce,
}

/** Only so many of the innermost calls with `memory(…)` are consulted. */
const MOST_LIMITS = 8

/** True only if `breachOf` would find nothing. */
export function isCleared(frame: Frame, site: Site, provenance: Provenance, object: Allocation, right: Right): boolean {
  if (provenance.parent === null) return object.serial >= (right === Right.Read ? frame.readFloor : frame.writeFloor)
  return provenance.clearedFor === frame.tenure && (provenance.cleared & right) !== 0 && !site.isOrdered
}

export function breachOf(log: AccessLog, access: MemoryAccess): Breach | null {
  const { frame, provenance, right } = access
  let isSettled = true
  for (let loan = provenance; loan.parent !== null; loan = loan.parent) {
    const verdict = judgeByLoan(log, access, loan)
    if (typeof verdict === 'object') return verdict
    isSettled &&= verdict === Allowed.Always
  }
  const verdict = judgeByLimits(log, access)
  if (typeof verdict === 'object') return verdict
  if (provenance.parent !== null && isSettled && verdict === Allowed.Always) {
    provenance.cleared = (provenance.clearedFor === frame.tenure ? provenance.cleared : Right.None) | right
    provenance.clearedFor = frame.tenure
  }
  return null
}

function judgeByLoan(log: AccessLog, { site, start, end, right }: MemoryAccess, loan: Loan): Breach | Allowed {
  const { terms, tenure, address } = loan
  const { range, initializes } = terms
  if (tenure.isOver)
    return terms.after & right ? Allowed.Always : broken(loan, terms.afterWord, 'a copy that was kept of ')
  if (!(terms.during & right)) return broken(loan, terms.duringWord)
  if (range) {
    if (start >= address + range[0] && end <= address + range[1]) return Allowed.ThisOnce
    const reason = ` at offset ${start - address} from ${terms.subject}, which inrange(${range.join(', ')}) rules out`
    return { reason, flag: '', earlier: null }
  }
  if (right === Right.Write ? !site.isOrdered : !terms.isWriteOnly && initializes.length === 0) return Allowed.Always
  let word = terms.isWriteOnly && right === Right.Read ? 'writeonly' : ''
  for (const [low, high] of initializes) if (start >= address + low && end <= address + high) word = 'initializes'
  if (!word || !log.isUnwritten(start, end, tenure.since)) return Allowed.ThisOnce
  if (right === Right.Write) return broken(loan, word, 'a volatile or atomic first store to ')
  return { ...broken(loan, word, '', ' before writing it'), flag: word }
}

function broken({ terms, tenure }: Loan, word: string, lead = '', time = ''): Breach {
  const reason = ` through ${lead}${terms.subject}${time}, which ${word} rules out`
  return { reason, flag: '', earlier: tenure.beginning }
}

/** `memory(…)` concerns what was there before the call, but for what never changes, `errno` and the library's variables. */
function judgeByLimits(log: AccessLog, access: MemoryAccess): Breach | Allowed {
  const { frame, site, provenance, object, start, end, right } = access
  if (site.invariance) return Allowed.ThisOnce
  let verdict = Allowed.Always
  if (object.region === 'constant' || (object.region === 'global' && !object.global)) return verdict
  const isUnknown = provenance === NOWHERE || (provenance.parent !== null && provenance.length >= LONGEST_CHAIN)
  let { limited } = frame
  for (let left = MOST_LIMITS; limited && left > 0 && object.serial < limited.serial; left--) {
    const { argument, other } = limited.link.limit as MemoryLimit
    const { tenure, routine, caller } = limited
    limited = caller && caller.limited
    if (argument & other & right) continue
    const isArgument = findLoan(provenance, (loan) => loan.tenure === tenure) !== null
    const rights = isArgument ? argument : isUnknown ? argument | other : other
    if (rights & right || object.name === '@errno') continue
    verdict = Allowed.ThisOnce
    if (right === Right.Read && rights === Right.Write && !log.isUnwritten(start, end, tenure.since)) continue
    const way = !((argument | other) & right) ? '' : isArgument ? ' through an argument' : ' not through an argument'
    const reason = `${way}, which the memory effects of ${routine.name} rule out`
    return { reason, flag: right === Right.Read ? 'memory' : '', earlier: tenure.beginning }
  }
  return verdict
}
