/** A module that shows a fault, and the run of it that does. */
import { verifyModule } from '../../analysis/verifier'
import { parseArguments } from '../../exec/arguments'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { parseModule } from '../../text/parser/module'
import { Tester, type Steps } from '../testing'
import type { Input } from '../trial'

/** A run that ends, and has no undefined behaviour. */
export interface Witness extends Input {
  function: string
  /** What it took. */
  steps: number
  memory: number
}

export interface Specimen {
  text: Buffer
  /** Null for a crash, which needs no run. */
  witness: Witness | null
}

/** Null unless it parses and verifies. */
export function validModule(text: Buffer): Module | null {
  const parsed = parseModule(text)
  const isValid = [() => parsed.diagnostics(), () => verifyModule(parsed.module)].every((problems) =>
    problems().every(({ severity }) => severity !== 'error'),
  )
  return isValid ? parsed.module : null
}

/** How long a run may take, given that of a larger module. A cut can make a loop endless. */
export const stepsAllowed = (earlier: Witness): number => 2 * earlier.steps + 1000

/** Arguments can name a global that has been cut, or suit the function only as a later pass left it. */
export function takes(entry: Global, args: string): boolean {
  try {
    parseArguments(entry.body.module, entry, args)
    return true
  } catch {
    return false
  }
}

/** Null if the run has undefined behaviour, or does not end. */
export function* witnessOf(entry: Global, { args, world }: Input, steps: number): Steps<Witness | null> {
  if (!takes(entry, args)) return null
  const run = yield* new Tester(entry, entry, false).runSource({ args, world }, steps)
  if (!run.hasEnded) return null
  return { function: run.module.nameOf(entry), args, world, steps: run.steps, memory: run.options.memory }
}
