/** The promises that a call keeps as it begins and as it ends. */
import { Flag } from '../../ir/opcodes'
import { findFlaw, flawName, integerOf, isFlawed, isList, mapLanes, Pointer, type Datum } from '../datum'
import type { Frame } from '../frame'
import type { Machine } from '../machine'
import type { Allocation } from '../memory/allocation'
import { Kind } from '../memory/pages'
import { undefinedBehaviour } from '../outcome'
import { localSlot } from '../registers'
import type { Site } from '../site'
import { findLoan, giveBack, lendLanes, type Loan } from './loan'
import { cellOf, Cells } from './log'
import { NO_TERMS, Right } from './terms'

/** Whether a call is marked `tail`, and so must not touch this object: a stack slot of its caller. */
export function isBarredByTail({ flags }: Site, caller: Frame, object: Allocation): boolean {
  return (flags & (Flag.Tail | Flag.MustTail)) !== 0 && object.region === 'stack' && object.serial > caller.mark.serial
}

/** An argument as the callee gets it. */
export function barByTail({ call, caller, link, tenure }: Frame, at: number, datum: Datum): Datum {
  const isBarred =
    caller && call?.link === link && datum instanceof Pointer && isBarredByTail(call, caller, datum.owner)
  if (!isBarred) return datum
  const subject = `argument ${at + 1} of @${link.name}`
  return lendLanes(datum, { ...NO_TERMS, subject, during: Right.None, duringWord: 'tail' }, tenure)
}

/** The call in progress that `norecurse` forbids this one to repeat. */
export function repeatedBy({ routine, caller }: Frame): Frame | null {
  if (!routine.neverRecurses) return null
  let outer = caller && caller.unrepeatable
  while (outer && outer.routine !== routine) outer = outer.caller && outer.caller.unrepeatable
  return outer
}

/** Gives the result as the caller gets it. */
export function checkResult(m: Machine, frame: Frame, result: Datum): Datum {
  const { link, routine, tenure } = frame
  const argument = link.returned < 0 ? [] : argumentOf(m, frame, link.returned)
  const areKnown = !isList(argument) && !isList(result) && !isFlawed(argument) && !isFlawed(result)
  if (areKnown && integerOf(argument) !== integerOf(result))
    undefinedBehaviour(`${routine.name} does not return its argument ${link.returned + 1}, as returned demands`)
  const flaw = link.makesNoFlaw && findFlaw(result)
  if (flaw && !findFlaw(argumentsOf(m, frame)))
    undefinedBehaviour(`${routine.name} makes ${flawName(flaw)}, which nocreateundeforpoison rules out`, flaw)
  return mapLanes(result, (lane) =>
    lane instanceof Pointer ? new Pointer(lane.address, giveBack(lane.provenance, tenure)) : lane,
  )
}

/** Ends the loans of a call. What it left uninitialised becomes undef, and what is dead becomes poison. */
export function endLoans(m: Machine, frame: Frame, way: 'return' | 'unwind'): void {
  for (const [at, { terms }] of frame.link.parameters.entries()) {
    if (!terms || at >= frame.routine.body.argumentCount) continue
    const loan = m.registers.owners[frame.base + localSlot(at + 1)]
    if (loan.parent === null || loan.tenure !== frame.tenure || loan.object.writeEnd < 0) continue
    if (way === 'return') forgetUnwritten(m, loan)
    if (loan.terms.deadWord === 'dead_on_return' || (loan.terms.deadWord && way === 'unwind')) poisonWritten(m, loan)
  }
  frame.tenure.isOver = true
}

/** For an end of the program that no call comes back from. `how` is such as "the program exits". */
export function checkWillReturn(m: Machine, how: string): void {
  for (let { frame } = m; frame; frame = frame.caller) {
    if (frame.link.willReturn) undefinedBehaviour(`${how} inside ${frame.routine.name}, which willreturn rules out`)
  }
}

const argumentOf = (m: Machine, frame: Frame, at: number): Datum =>
  m.read(frame, localSlot(at + 1), frame.link.parameters[at].type)

const argumentsOf = (m: Machine, frame: Frame): Datum[] =>
  frame.routine.global.valueType.params.map((_, at) => argumentOf(m, frame, at))

function forgetUnwritten({ log, memory }: Machine, { terms, tenure, address, object }: Loan): void {
  for (const [low, high] of terms.initializes) {
    const end = Math.min(address + high, object.end)
    for (let at = Math.max(address + low, object.start); at < end; at = (at | 3) + 1) {
      if (log.isUnwritten(at, at + 1, tenure.since)) memory.pages.mark(at, Math.min((at | 3) + 1, end) - at, Kind.Fresh)
    }
  }
}

function poisonWritten(m: Machine, loan: Loan): void {
  const { log } = m
  const { object, terms } = loan
  const { pages } = m.memory
  const trail = m.origin(
    `it was written through ${terms.subject}, which ${terms.deadWord} leaves as poison`,
    terms.deadWord,
  )
  const flaw = { poison: 0xff, undef: 0, trail }
  for (let cell = object.start & ~3; cell < Math.min(object.end, object.start + Cells.Reach); cell += 4) {
    const { provenance, start, end } = log.entries[cellOf(cell)]
    if (!findLoan(provenance, (each) => each === loan)) continue
    // Of the addresses that share the cell, the first that the write reached.
    const first = cell + Math.max(Math.ceil((start - 3 - cell) / Cells.Reach), 0) * Cells.Reach
    for (let at = Math.max(first, start); at < Math.min(first + 4, end); at++) {
      pages.prepare(at, 1)
      pages.setFlaw(at, flaw)
    }
  }
}
