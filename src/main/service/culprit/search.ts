/** What every part of a search needs: the versions of the program, and ways to compare two of them. */
import type { CheckResult, Counterexample } from '../../../shared/check'
import type { CulpritRequest, CulpritResult } from '../../../shared/culprit'
import { Tester } from '../../check/testing'
import { DEFAULT_OPTIONS } from '../../exec/machine'
import type { Module } from '../../ir/module'
import { typeText } from '../../text/printer/type'
import { checkFunction, plain, type CheckOptions } from '../check/check'
import { checkModule } from '../check/modules'
import { Clock } from '../check/clock'
import { StepChecker } from '../check/steps'
import type { History } from '../history/history'
import type { PlacedStep } from '../history/whole-run'
import type { Task } from '../record/compilation'
import type { RecordedCommand } from '../record/recorded-command'

export interface Timeline {
  history: History
  /** Null for the built-in passes and for a log. */
  recorded: RecordedCommand | null
}

/** How one part of the search ended. */
export type Finding = Pick<CulpritResult, 'verdict' | 'reason'> & Partial<CulpritResult>

/** A function as IR names it, its arguments, and the world that it runs in. */
export type Stimulus = Pick<Counterexample, 'function' | 'args' | 'seed' | 'hidesInternals'>

export const plainStimulus = (name: string, args: string): Stimulus => ({
  function: name,
  args,
  seed: 0,
  hidesInternals: true,
})

export interface Replayed {
  counterexample: Counterexample | null
  /** Whether both ran to the end, alike. */
  agrees: boolean
}

const DEFAULT_SECONDS = 10

export const isOnOneFunction = ({ scope }: PlacedStep): boolean => scope === 'function' || scope === 'loop'

/** Whether both define the function, with one type. */
export function haveInCommon(before: Module, after: Module, name: string): boolean {
  const [a, b] = [before, after].map((module) => {
    const global = module.findGlobal(name)
    return global?.hasBody ? typeText(module, global.valueType) : null
  })
  return a !== null && a === b
}

export class Search {
  readonly history: History
  readonly recorded: RecordedCommand | null
  readonly checker: StepChecker
  readonly seconds: number
  /** As they were at the start. A step's number is its index. */
  readonly rows: readonly PlacedStep[]
  readonly notes: string[] = []
  runs = 0
  private readonly moduleOfRun: Map<number, number>

  constructor(
    { history, recorded }: Timeline,
    readonly request: CulpritRequest,
    readonly task: Task,
  ) {
    this.history = history
    this.recorded = recorded
    this.checker = new StepChecker(history, recorded, task)
    this.seconds = request.seconds ?? DEFAULT_SECONDS
    this.rows = [...history.wholeRun.rows()]
    this.moduleOfRun = new Map(history.read.runs().map(({ id, module }) => [id, module]))
  }

  /** The function that was asked for, as IR names it. */
  get symbol(): string | null {
    const { history, request } = this
    return request.function === undefined ? null : history.read.part(history.part(request.function)).name
  }

  moduleOf(step: number): number {
    return this.moduleOfRun.get(this.rows[step].run) ?? 0
  }

  /** Such as "step 12, GVNPass on @f". */
  nameStep(step: number): string {
    const { pass, functions } = this.rows[step]
    return `step ${step}, ${pass}${functions.length === 1 ? ` on @${functions[0]}` : ''}`
  }

  /** `left` is how many more runs are expected. */
  show(label: string, left: number): void {
    this.task.onProgress({ label, done: this.runs, total: this.runs + left })
  }

  /** Throws `Untrusted`, with the command, if that may not be run. */
  async requireTrust(): Promise<void> {
    if (this.recorded && !this.recorded.trusted) await this.recorded.rerun(this.task, () => Promise.resolve())
  }

  /** The whole module after a step. Null if neither the recording nor its command gives it. */
  async module(step: number): Promise<Module | null> {
    const { modules } = this.checker
    if (!this.history.read.isWhole(step)) await this.requireTrust()
    await modules.prepare([step])
    return modules.module(step)
  }

  /** Looks for an input that tells two versions apart: from one function or, with null, from all that are visible. */
  async compare(before: Module, after: Module, name: string | null, given: CheckOptions): Promise<CheckResult> {
    this.runs++
    const options = { seconds: this.seconds, signal: this.task.signal, ...given }
    if (name === null) return checkModule(before, after, options)
    const [source, target] = [before, after].map((module) => module.findGlobal(name))
    if (!source?.hasBody || !target?.hasBody) return plain('unknown', `@${name} has no body there.`)
    return source.hasLocalLinkage
      ? checkFunction(source, target, options)
      : checkModule(before, after, { ...options, only: source })
  }

  /** Runs two versions on one input. */
  async replay(before: Module, after: Module, stimulus: Stimulus): Promise<Replayed> {
    const { function: name, args, seed, hidesInternals } = stimulus
    const [source, target] = [before, after].map((module) => module.findGlobal(name))
    if (!source || !target || before.damaged || after.damaged || !haveInCommon(before, after, name))
      return { counterexample: null, agrees: false }
    this.runs++
    const tester = new Tester(source, target, hidesInternals)
    const clock = new Clock(this.seconds, this.task.signal)
    const counterexample = await clock.drive(tester.test({ args, world: seed }, DEFAULT_OPTIONS.steps))
    return { counterexample, agrees: tester.agreed > 0 }
  }

  accuse(step: number, counterexample: Counterexample): Finding {
    const { what, source, target } = counterexample.difference
    return {
      verdict: 'found',
      reason: `Before and after ${this.nameStep(step)}, the runs differ in ${what}. Before: ${source}. After: ${target}.`,
      step,
      ...this.started(step, counterexample),
      counterexample,
    }
  }

  /** With the name that the timeline has for the function, in the module of a step. */
  started(
    step: number,
    { function: name, args }: Pick<Stimulus, 'function' | 'args'>,
  ): Pick<CulpritResult, 'function' | 'args'> {
    return { function: this.history.functions.within(this.moduleOf(step), name) ?? name, args }
  }
}
