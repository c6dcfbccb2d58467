/** Runs both sides on one input after another, and judges what it sees. */
import type { Counterexample, Difference } from '../../shared/model/check'
import type { Link } from '../exec/link'
import { DEFAULT_OPTIONS } from '../exec/machine'
import type { Outcome } from '../exec/outcome'
import { showTyped } from '../exec/show'
import type { Attribute } from '../ir/attributes'
import type { Global } from '../ir/global'
import { meaningful, named } from './attributes'
import { CautiousTrial } from './cautious'
import { linksInProgress } from './library-promises'
import { compareSights } from './observation'
import { Trial, type Input, type Side } from './trial'
import { metAlike } from './unknown-calls'

/** It yields every millisecond or so, and whoever drives it may drop it there. */
export type Steps<Result> = Generator<void, Result>

const FIRST_MEMORY = 2 ** 17
const MOST_SCRIPTS = 64
const STEPS_PER_YIELD = 500
const EXCERPT = 60

export class Tester {
  /** The inputs on which both sides ended, and agreed. */
  agreed = 0
  /** Why the first input that told nothing did so, other than by undefined behaviour in the source. */
  obstacle: string | null = null
  sourceUb: { args: string; message: string } | null = null
  /** Whether the last run could go otherwise in another world, and whether it ran out of steps. */
  dependsOnWorld = false
  wasCutShort = false
  private memory = FIRST_MEMORY
  private readonly sides: [Side, Side]

  constructor(source: Global, target: Global, hidesInternals: boolean) {
    this.sides = [
      { entry: source, other: target.body.module, isSource: true, hidesInternals },
      { entry: target, other: source.body.module, isSource: false, hidesInternals },
    ]
  }

  *test(input: Input, steps: number): Steps<Counterexample | null> {
    const source = yield* this.runToEnd(this.sides[0], input, steps, 0)
    const outcome = source.outcome as Outcome
    this.dependsOnWorld = source.dependsOnWorld
    this.wasCutShort = outcome.kind === 'limit'
    if (outcome.kind === 'ub') this.sourceUb ??= { args: input.args, message: outcome.message }
    else if (!source.hasEnded) this.noteObstacle('source', outcome)
    if (!source.hasEnded && firmEvents(source) === 0) return null

    const seed = input.world
    const target = yield* this.runToEnd(this.sides[1], input, 20 * source.steps + 100_000, seed)
    const ending = target.outcome as Outcome
    if (!target.hasEnded && ending.kind !== 'ub') this.noteObstacle('target', ending)
    if (!metAlike(source, target)) {
      this.obstacle ??= 'the two sides promise different things of an unknown function'
      return null
    }
    const suspected = compare(source, target)
    if (!suspected) {
      if (source.hasEnded && target.hasEnded) this.agreed++
      return null
    }
    const difference = yield* this.confirm(input, source.steps + 1, target)
    if (!difference) return null
    const name = source.module.nameOf(source.side.entry)
    const { hidesInternals } = source.side
    return { function: name, args: input.args, setting: [...source.setting], seed, hidesInternals, difference }
  }

  /** The source by itself. */
  runSource(input: Input, steps: number): Steps<Trial> {
    return this.runToEnd(this.sides[0], input, steps, 0)
  }

  /** The difference, if no choice of the source explains it. */
  protected *confirm(input: Input, steps: number, target: Trial): Steps<Difference | null> {
    let difference: Difference | null = null
    let script: CautiousTrial['script'] = []
    for (let count = 0; count < MOST_SCRIPTS; count++) {
      const source = new CautiousTrial(this.sides[0], input, {
        steps: 2 * steps + 1000,
        memory: this.memory,
        quick: false,
      })
      source.script = script
      for (source.begin(); !source.outcome; source.run()) if (source.steps % STEPS_PER_YIELD === 0) yield
      const found = compare(source, target)
      if (!found || source.promises.mayBeBroken() || failsInSpeculatable(target)) break
      difference ??= found
      script = script.slice(0, script.findLastIndex(({ choice, count }) => choice + 1 < count) + 1)
      if (script.length === 0) return difference
      script[script.length - 1].choice++
    }
    this.obstacle ??=
      'the runs differ, but a choice that the source leaves open, or a promise that it breaks, may explain that'
    return null
  }

  /** Memory starts small, since a run pays for its size. */
  private *runToEnd(side: Side, input: Input, steps: number, seed: number): Steps<Trial> {
    for (;;) {
      const trial = new Trial(side, input, { steps, seed, memory: this.memory }).begin()
      for (; !trial.outcome; trial.run()) yield
      const lacksMemory = trial.outcome.kind === 'limit' && trial.outcome.message.includes('memory limit')
      if (!lacksMemory || this.memory >= DEFAULT_OPTIONS.memory) return trial
      this.memory = Math.min(this.memory * 16, DEFAULT_OPTIONS.memory)
    }
  }

  private noteObstacle(side: string, outcome: Outcome): void {
    if (outcome.kind === 'unsupported') this.obstacle ??= `the ${side} needs ${outcome.message}`
    if (outcome.kind === 'limit') this.obstacle ??= `the ${side} did not end: ${outcome.message}`
  }
}

/** How many of its calls the target must make too. Those before undefined behaviour count if the program may end in one. */
function firmEvents({ hasEnded, events }: Trial): number {
  return hasEnded ? events.length : events.findLastIndex(({ mayNotReturn }) => mayNotReturn) + 1
}

/** A target may add a call of a function that the source says is harmless, whether or not it is. */
function failsInSpeculatable(target: Trial): boolean {
  const { outcome, side, site } = target
  const callee = site?.link?.builtin && !site.link.name.startsWith('llvm.') ? [site.link] : []
  const links = [...callee, ...linksInProgress(target).slice(0, -1)]
  const promisesOf = ({ name }: Link): Attribute[] =>
    meaningful(side.other, side.other.findGlobal(name)?.signature?.functionAttributes)
  return outcome?.kind !== 'returned' && links.some((link) => named(promisesOf(link), 'speculatable'))
}

function compare(source: Trial, target: Trial): Difference | null {
  const isWhole = source.hasEnded && !source.hasLeft
  const [allowed, actual] = [source.outcome, target.outcome] as Outcome[]
  const isComplete = target.hasEnded || actual.kind === 'ub'
  const ub = (expected: string): Difference => ({
    kind: 'ub',
    what: 'the behaviour',
    source: expected,
    target: ending(target),
  })
  for (let at = 0; at < (isWhole ? Math.max(source.events.length, target.events.length) : firmEvents(source)); at++) {
    const [wanted, made] = [source.events.at(at), target.events.at(at)]
    if (!made && !isComplete) return null
    if (!made && actual.kind === 'ub') return ub(`calls ${wanted?.callee}`)
    if (!wanted || !made || wanted.callee !== made.callee)
      return { kind: 'call', what: `call ${at + 1}`, source: wanted?.callee ?? 'none', target: made?.callee ?? 'none' }
    const difference = compareSights(wanted.sights, made.sights, target.names)
    if (difference) return difference
  }
  if (!isWhole || !isComplete) return null
  const results = source.results()
  if (actual.kind === 'ub') return ub(ending(source))
  for (const [stream, what] of [
    ['stdout', 'the output'],
    ['stderr', 'the error output'],
  ] as const) {
    const [a, b] = [source[stream].bytes(), target[stream].bytes()]
    if (a.equals(b)) continue
    const first = a.findIndex((byte, at) => byte !== b[at])
    const at = first < 0 ? a.length : first
    const from = Math.max(a.subarray(0, at).lastIndexOf('\n') + 1, at - EXCERPT / 2)
    const [before, after] = [a, b].map(
      (bytes) =>
        JSON.stringify(bytes.toString('utf8', from, from + EXCERPT)) + (bytes.length > from + EXCERPT ? '…' : ''),
    )
    return { kind: 'output', what, source: before, target: after }
  }
  if (
    allowed.kind !== actual.kind ||
    (allowed.kind === 'exited' && actual.kind === 'exited' && allowed.status !== actual.status)
  )
    return { kind: 'ending', what: 'the end', source: ending(source), target: ending(target) }
  return compareSights(results, target.results(), target.names)
}

function ending({ module, outcome }: Trial): string {
  if (outcome?.kind === 'returned') return `returns ${showTyped(module, outcome.type, outcome.value, 8)}`
  if (outcome?.kind === 'exited') return outcome.message || `exits with status ${outcome.status}`
  return `undefined behaviour: ${outcome?.message}`
}
