/** What every part of a search needs: the versions of the program, and ways to compare two of them. */
import { symbolOf } from '../../../shared/display/names'
import type { CheckResult, Counterexample } from '../../../shared/model/check'
import type { CulpritRequest, CulpritResult } from '../../../shared/model/culprit'
import { Changes } from '../../check/changes'
import type { Module } from '../../ir/module'
import { checkFunction, plain, type CheckOptions } from '../check/check'
import { checkModule } from '../check/modules'
import { Clock } from '../check/clock'
import { StepChecker } from '../check/steps'
import type { History } from '../history/history'
import type { PlacedStep } from '../history/whole-run'
import { BETWEEN_DUMPS } from '../import/pipeline-writer'
import type { RecordedCommand } from '../record/recorded-command'
import type { Timeline } from '../timeline'
import { drive, type Task } from '../work'
import { probesFor } from './bisect'
import { replay, type Replayed, type Stimulus } from './replay'

/** How one part of the search ended. */
export type Finding = Pick<CulpritResult, 'verdict' | 'reason'> & Partial<CulpritResult>

export interface ModuleVersion {
  step: number
  /** After the step. */
  module: Module
}

const DEFAULT_SECONDS = 10
const KEPT_VERSIONS = 6

export class CulpritSearch {
  readonly history: History
  readonly recorded: RecordedCommand | null
  readonly checker: StepChecker
  readonly seconds: number
  /** As they were at the start. A step's number is its index. */
  readonly rows: readonly PlacedStep[]
  /** The steps on LLVM IR that may have changed something. */
  readonly changing: readonly number[]
  readonly notes: string[] = []
  runs = 0
  private versions: ModuleVersion[] = []
  private readonly moduleOfRun: Map<number, number>

  private constructor(
    { history, recorded }: Timeline,
    readonly request: CulpritRequest,
    readonly task: Task,
  ) {
    this.history = history
    this.recorded = recorded
    this.checker = new StepChecker(history, recorded, task)
    this.seconds = request.seconds ?? DEFAULT_SECONDS
    this.rows = [...history.wholeRun.rows()]
    this.changing = this.checker.changingSteps()
    this.moduleOfRun = new Map(history.read.runs().map(({ id, module }) => [id, module]))
  }

  static async start(timeline: Timeline, request: CulpritRequest, task: Task): Promise<CulpritSearch> {
    await drive(timeline.history.wholeRun.load(), task)
    return new CulpritSearch(timeline, request, task)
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

  isWhole(step: number): boolean {
    return this.rows[step].form === 'module'
  }

  /** The changing steps, less those on functions of `base` that the named one does not lead to. */
  concerning(base: ModuleVersion, name: string | null): readonly number[] {
    const { module } = base
    const entry = name === null ? null : module.findGlobal(name)
    if (!entry) return this.changing
    const reached = new Changes(module, module).reachedFrom(entry)
    const isApart = (each: string): boolean => {
      const global = module.findGlobal(symbolOf(each))
      return !!global && !reached.has(global)
    }
    return this.changing.filter((step) => {
      const { functions } = this.rows[step]
      return this.moduleOf(step) === this.moduleOf(base.step) && (functions.length === 0 || !functions.every(isApart))
    })
  }

  show(label: string, runsLeft = 1): void {
    this.task.onProgress({ label, done: this.runs, total: this.runs + runsLeft })
  }

  showHalving(label: string, left: readonly number[]): void {
    this.show(label, probesFor(left) + 1)
  }

  /** Null if neither the recording nor its command gives it. A run of the command gets the `companions` too. */
  async version(step: number, companions: readonly number[] = []): Promise<ModuleVersion | null> {
    const { modules } = this.checker
    const known = this.versions.find((each) => each.step === step)
    if (known) return known
    if (!this.isWhole(step)) this.recorded?.requireTrust()
    await modules.prepare([step, step, ...companions])
    const module = modules.module(step)
    if (module) this.versions = [{ step, module }, ...this.versions.slice(0, KEPT_VERSIONS - 1)]
    return module && { step, module }
  }

  /** Before and after a step. */
  async around(step: number): Promise<[Module, Module] | null> {
    const [before, after] = [await this.version(this.checker.previous(step)), await this.version(step)]
    return before && after && [before.module, after.module]
  }

  async firstVersion(module: number): Promise<ModuleVersion | null> {
    const row = this.rows.find(({ step }) => this.isWhole(step) && this.moduleOf(step) === module)
    return row ? this.version(row.step) : null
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

  /** With a counterexample, if there is one. */
  replay(before: Module, after: Module, stimulus: Stimulus): Promise<Replayed> {
    this.runs++
    return replay(before, after, stimulus, true, new Clock(this.seconds, this.task.signal))
  }

  /** Quicker: enough to steer by, and not to accuse. */
  glance(before: Module, after: Module, stimulus: Stimulus): Promise<Replayed> {
    this.runs++
    return replay(before, after, stimulus, false, new Clock(this.seconds, this.task.signal))
  }

  /** For a counterexample between the modules before and after the step. A log may not tell whose work that is. */
  accuse(step: number, counterexample: Counterexample): Finding {
    const { what, source, target } = counterexample.difference
    const { pass, changed } = this.rows[step]
    if (pass === BETWEEN_DUMPS || (!this.recorded && changed === null)) {
      const reason = `The runs differ in ${what} at step ${step}, but a pass that the log leaves out may be to blame.`
      return { verdict: 'unknown', reason, step, ...this.started(step, counterexample) }
    }
    return {
      verdict: 'found',
      reason: `Before and after ${this.nameStep(step)}, the runs differ in ${what}. Before: ${source}. After: ${target}.`,
      step,
      ...this.started(step, counterexample),
      counterexample,
    }
  }

  sourceUb(step: number, name: string, { args, message }: NonNullable<CheckResult['sourceUb']>): Finding {
    const where = args === (this.request.args ?? '') ? 'on this input' : 'on every input that was tried'
    this.notes.push(`Run step ${step} on this input to see the place, and what led to it.`)
    return {
      verdict: 'source-ub',
      reason: `Before any pass, @${name} has undefined behaviour ${where}: ${message}. No pass can be blamed.`,
      ...this.started(step, { function: name, args }),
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
