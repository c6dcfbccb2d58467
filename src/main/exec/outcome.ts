import type { Type } from '../ir/types'
import { findFlaw, flawName, type Datum, type Flawed, type Known, type Trail } from './datum'

export type Outcome =
  | { kind: 'returned'; type: Type; value: Datum | null }
  /** `message` says why, where the program did not ask to exit. */
  | { kind: 'exited'; status: number; message: string }
  /** `flaw` is the poison or undef that is to blame; `earlier` is the moment that ruled this out, such as a `free`. */
  | { kind: 'ub'; message: string; flaw: Flawed | null; earlier: Trail | null }
  /** `callee` names an unknown function, whose result can be supplied. */
  | { kind: 'unsupported'; message: string; callee: string | null }
  | { kind: 'limit'; message: string }

/** Thrown to end a run at the current instruction. */
export class Stop extends Error {
  constructor(readonly outcome: Outcome) {
    super('message' in outcome ? outcome.message : outcome.kind)
  }
}

export function undefinedBehaviour(message: string, flaw: Flawed | null = null, earlier: Trail | null = null): never {
  throw new Stop({ kind: 'ub', message, flaw, earlier })
}

export function unsupported(what: string, callee: string | null = null): never {
  throw new Stop({ kind: 'unsupported', message: what, callee })
}

export function limitReached(message: string): never {
  throw new Stop({ kind: 'limit', message })
}

/** As a shell reports a process that `abort` ended. */
export function abort(message: string): never {
  throw new Stop({ kind: 'exited', status: 134, message })
}

/** For a use that needs a well-defined scalar. `what` is its role, such as "the branch condition". */
export function wellDefined(datum: Datum, what: string): Known {
  const flaw = findFlaw(datum)
  if (flaw) undefinedBehaviour(`${what} is ${flawName(flaw)}, and must be well defined`, flaw)
  return datum as Known
}
