/** Shrinks a module for as long as a test finds it interesting. */
import { createHash } from 'node:crypto'
import { takesCommandLine } from '../../exec/arguments'
import type { Global } from '../../ir/global'
import type { Module } from '../../ir/module'
import { Inputs } from '../inputs'
import type { Steps } from '../testing'
import * as details from './detail-cuts'
import { Draft, type Cut } from './draft'
import * as flow from './flow-cuts'
import * as whole from './module-cuts'
import { Observed } from './observed'
import { cutRuns } from './runs'
import * as signatures from './signature-cuts'
import { stepsAllowed, validModule, witnessOf, type Specimen, type Witness } from './specimen'
import * as values from './value-cuts'

export interface Judge {
  /**
   * Gives the candidate if it still shows the fault, perhaps with another witness, and else null. A candidate is valid
   * IR, and its witness has no undefined behaviour. Each one that is given back is the best so far.
   */
  test(candidate: Specimen, module: Module): Promise<Specimen | null>
  /** Does the work, and may let other work in or throw meanwhile. */
  drive<Result>(work: Steps<Result>): Promise<Result>
  onCut(name: string): void
}

/** One round. What takes most for the fewest tests comes first. */
const CUTS: readonly Cut[] = [
  whole.innerEntry,
  whole.unusedGlobals,
  whole.functionBodies(false),
  details.debugInfo,
  values.callsOfDefinitions,
  whole.unusedGlobals,
  whole.plainEntry,
  flow.unreachableBlocks,
  values.deadCode,
  values.effects,
  flow.branchesTaken,
  flow.chainedBlocks,
  details.metadata,
  details.attributes,
  signatures.earlierResults,
  values.resultsToArguments,
  flow.lastBranches,
  flow.firstBranches,
  flow.switchCases,
  flow.earlyReturns,
  flow.chainedBlocks,
  flow.emptyBlocks,
  values.resultsToConstants,
  values.resultsToOperands(0),
  values.resultsToOperands(-1),
  signatures.unusedParameters,
  whole.unusedGlobals,
]

/** From the second round on. They take little, or make the code larger at first. */
const LATER_CUTS: readonly Cut[] = [
  signatures.resultsOfBlocks,
  whole.functionBodies(true),
  whole.properties,
  details.flags,
  whole.initializers,
  values.addressesToArguments,
  values.operandsToConstants,
  whole.builtIn('mem2reg'),
  whole.builtIn('inline'),
]

/** Inlining a recursive function could go on for ever. */
const MOST_ROUNDS = 50
/** For arguments whose values the witness does not tell. */
const GUESSES = 8

/** `suspect` names the function that the fault is thought to be in. */
export function reduceModule(start: Specimen, suspect: string | null, judge: Judge): Promise<Specimen> {
  return new Reducer(start, suspect, judge).run()
}

class Reducer {
  private observed = new Observed()
  /** The hashes of the candidates so far, which also keeps two cuts from undoing each other. */
  private readonly tried = new Set<string>()

  constructor(
    private best: Specimen,
    private suspect: string | null,
    private readonly judge: Judge,
  ) {}

  async run(): Promise<Specimen> {
    await this.accept(this.best)
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const before = this.best
      for (const cut of CUTS) await this.apply(cut)
      this.suspect = null
      if (round > 0) for (const cut of LATER_CUTS) await this.apply(cut)
      if (round > 0 && this.best === before) break
    }
    await this.apply(whole.names)
    return this.best
  }

  private open(): Draft {
    return new Draft(this.best, this.observed, this.suspect)
  }

  private async apply(cut: Cut): Promise<void> {
    this.judge.onCut(cut.name)
    let count = cut.edits(this.open()).length
    const attempt = async (from: number, to: number): Promise<void> => {
      const draft = this.open()
      const edits = cut.edits(draft)
      for (const edit of edits.slice(from, to).reverse()) edit()
      const printed = draft.print()
      // If all edits together change nothing, no part of them will.
      if (to - from === count && printed.text.equals(this.best.text)) count = 0
      else if (await this.consider(printed)) count = cut.edits(this.open()).length
    }
    await cutRuns(() => count, attempt, cut.isExclusive ? 1 : Infinity)
  }

  private async consider({ text, entry, given }: ReturnType<Draft['print']>): Promise<boolean> {
    await this.judge.drive(pause())
    const hash = createHash('sha1').update(text).update(`${entry}`).digest('base64')
    if (this.tried.has(hash) || text.equals(this.best.text)) return false
    this.tried.add(hash)
    const module = validModule(text)
    if (!module) return false
    const start = entry === null ? null : module.findGlobal(entry)
    const witness = start && (await this.judge.drive(this.findWitness(start, given)))
    if (start && !witness) return false
    const found = await this.judge.test({ text, witness }, module)
    if (found) await this.accept(found)
    return found !== null
  }

  private *findWitness(entry: Global, given: (string | null)[]): Steps<Witness | null> {
    const inputs = new Inputs([entry])
    const old = this.best.witness as Witness
    for (let left = given.includes(null) ? GUESSES : 1; left > 0; left--) {
      const args = takesCommandLine(entry.body.module, entry) && old.args === '' ? '' : inputs.next(given)
      const witness = args === null ? null : yield* witnessOf(entry, { args, world: old.world }, stepsAllowed(old))
      if (witness) return witness
    }
    return null
  }

  private async accept(specimen: Specimen): Promise<void> {
    this.best = specimen
    this.observed = await this.judge.drive(Observed.of(specimen))
  }
}

function* pause(): Steps<void> {
  yield
}
