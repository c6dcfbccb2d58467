/** Provenance is an object, or a loan of other provenance under some terms. So "based on" is a walk along a chain. */
import { mapLanes, Pointer, type Datum, type Trail } from '../datum'
import { NOWHERE, type Allocation } from '../memory/allocation'
import type { Site } from '../site'
import { Right, type LoanTerms } from './terms'

export type Provenance = Allocation | Loan

/** A pointer with this many loans gets no more, so that recursion keeps an access cheap. */
export const LONGEST_CHAIN = 8

/** The time for which a call borrows its arguments. It stands apart from the frame, which a loan would keep alive. */
export class Tenure {
  /** Going back into the call clears it. */
  isOver = false

  constructor(
    readonly call: Site | null,
    /** The step of the first instruction in it. */
    readonly since: number,
  ) {}

  get beginning(): Trail {
    return moment(this.call, Math.max(this.since - 1, 0), 'promised here')
  }
}

export class Loan {
  readonly object: Allocation
  /** The loans in the chain, with this one. */
  readonly length: number
  /** What the call that last used it was found free to do through it, at any place and time. */
  clearedFor: Tenure | null = null
  cleared = Right.None

  constructor(
    readonly parent: Provenance,
    readonly terms: LoanTerms,
    readonly tenure: Tenure,
    /** Of the pointer that was lent. */
    readonly address: number,
  ) {
    this.object = parent.object
    this.length = parent.parent !== null ? parent.length + 1 : 1
  }
}

export const moment = (site: Site | null, step: number, note: string): Trail => ({
  site,
  step,
  note,
  flag: '',
  from: null,
  length: 1,
})

/** A pointer made from an integer may be based on any other, so it takes no loan, and breaks none. */
export function lend(provenance: Provenance, terms: LoanTerms, tenure: Tenure, address: number): Provenance {
  let parent = provenance
  while (parent.parent !== null && parent.tenure.isOver && !parent.terms.afterWord) parent = parent.parent
  if (parent === NOWHERE || (parent.parent !== null && parent.length >= LONGEST_CHAIN)) return parent
  return new Loan(parent, terms, tenure, address)
}

export function lendLanes(datum: Datum, terms: LoanTerms, tenure: Tenure): Datum {
  return mapLanes(datum, (lane) =>
    lane instanceof Pointer
      ? new Pointer(lane.address, lend(lane.provenance, terms, tenure, Number(lane.address)))
      : lane,
  )
}

export function findLoan(provenance: Provenance, test: (loan: Loan) => boolean): Loan | null {
  for (let loan = provenance; loan.parent !== null; loan = loan.parent) if (test(loan)) return loan
  return null
}

/** The provenance of a call's result: one that may be returned is free of the call's terms. */
export function giveBack(provenance: Provenance, tenure: Tenure): Provenance {
  const loan = findLoan(provenance, (each) => each.tenure === tenure && each.terms.isReturnable)
  return loan ? loan.parent : provenance
}
