/** Judges the steps of a timeline, be it built-in, recorded or imported. */
import { messageOf } from '../../../shared/message-of'
import type { CheckResult, StepVerdict } from '../../../shared/model/check'
import { Changes, type Summaries } from '../../check/changes'
import type { Module } from '../../ir/module'
import type { Step } from '../../store/rows'
import { parseModule } from '../../text/parser/module'
import type { History } from '../history/history'
import type { RecordedCommand } from '../record/recorded-command'
import type { Task } from '../work'
import { checkPair, plain, type CheckOptions } from './check'
import { standAlone } from './fragment'
import { checkModule } from './modules'
import { StepModules, STEPS_PER_RUN } from './step-modules'

/** A `Position` is one. */
export interface CheckedPlace {
  step: number
  /** As the timeline names it. It narrows a pass on several functions to this one. */
  function?: string | null
  /** Of a built-in step, in `function`. */
  rewrite?: number | null
}

export type StepCheckOptions = Omit<CheckOptions, 'signal'>

/** A timeline has hundreds of steps, and a fault shows early or not at all. */
const EVERY_STEP = { seconds: 2, inputs: 200 }

export const isOnOneFunction = ({ scope }: Pick<Step, 'scope'>): boolean => scope === 'function' || scope === 'loop'

/** Good until steps are discarded. It stores nothing, and rejects once its task is cancelled. */
export class StepChecker {
  readonly modules: StepModules
  private readonly summaries: Summaries = new WeakMap()

  /** `command` is null for the built-in passes and for a log. */
  constructor(
    private readonly history: History,
    private readonly command: RecordedCommand | null,
    private readonly task: Task,
  ) {
    this.modules = new StepModules(history.read, command, task)
  }

  /** The steps on LLVM IR that may have changed the function or, without one, anything. */
  changingSteps(name?: string | null): number[] {
    const { history } = this
    const rows = name ? history.timeline(name) : history.wholeRun.rows()
    return rows
      .filter(
        ({ changed, pass, scope, failure }) => changed !== false && pass !== 'input' && scope !== 'machine' && !failure,
      )
      .filter(({ step, scope }) => scope !== 'module' || !this.isInMachineCode(this.stepAt(step)))
      .map(({ step }) => step)
  }

  /** Judges steps in turn, with as few runs of the command as will do. */
  async *checkEach(
    steps: readonly number[],
    name: string | null = null,
    options: StepCheckOptions = {},
  ): AsyncGenerator<StepVerdict> {
    const limits = {
      ...options,
      seconds: options.seconds ?? EVERY_STEP.seconds,
      inputs: options.inputs ?? EVERY_STEP.inputs,
    }
    for (const [done, step] of steps.entries()) {
      await this.prepareAhead(steps, done)
      const row = this.stepAt(step)
      this.task.onProgress({ label: `Checking step ${step}, ${row.pass}`, done, total: steps.length })
      const place = { step, function: isOnOneFunction(row) ? null : name }
      // One odd step must not cost the verdicts on all that follow.
      yield await this.check(place, limits).catch((error: unknown) => {
        this.task.signal.throwIfAborted()
        return { ...plain('unknown', `The check failed: ${messageOf(error)}.`), ...place }
      })
    }
  }

  /** A function or loop pass is judged on its function, and any other from the functions that are visible outside. */
  async check(place: CheckedPlace, options: StepCheckOptions = {}): Promise<StepVerdict> {
    this.task.signal.throwIfAborted()
    const step = this.stepAt(place.step)
    const own = isOnOneFunction(step) && step.unit !== null ? this.history.functions.nameOf(step.unit) : null
    const asked = place.function || null
    if (asked !== null) this.history.part(asked)
    if (own !== null && asked !== null && own !== asked)
      throw new Error(`step ${step.id} ran on '${own}', not on '${asked}'`)
    const result = await this.judge(step, own ?? asked, place.rewrite ?? null, { ...options, signal: this.task.signal })
    return { ...result, step: step.id, function: own === null ? asked : null }
  }

  /** Gets the modules around `steps[from]` and, if that takes a run of the command, around up to `most` steps in all. */
  async prepareAhead(steps: readonly number[], from: number, most = STEPS_PER_RUN): Promise<void> {
    const around = (step: number): number[] => [this.previous(step), step]
    if (this.modules.needsRun(around(steps[from])))
      await this.modules.prepare(steps.slice(from, from + most).flatMap(around))
  }

  /** The step whose module this one was given. Modules take turns, and machine code leaves the IR alone. */
  previous(step: number): number {
    const { read } = this.history
    const module = read.moduleOf(step)
    let earlier = Math.max(step - 1, 0)
    while (earlier > 0 && (read.moduleOf(earlier) !== module || read.step(earlier)?.scope === 'machine')) earlier--
    return earlier
  }

  private async judge(
    step: Step,
    name: string | null,
    rewrite: number | null,
    options: CheckOptions,
  ): Promise<CheckResult> {
    const { history, modules } = this
    if (step.pass === 'input') return plain('unknown', 'This is the input, and no pass has run.')
    if (step.failure !== null) return plain('unknown', 'The pass failed, and left nothing to judge.')
    if (this.isInMachineCode(step)) return plain('unknown', 'Machine code is not checked.')
    if (history.read.module().damaged) return plain('unknown', 'Some of the file could not be read.')
    if (rewrite !== null) return this.compare(step, name, this.aroundRewrite(step, name, rewrite), options)

    const steps = [this.previous(step.id), step.id]
    await modules.prepare(steps)
    const [before, after] = [await modules.load(steps[0]), await modules.load(steps[1])]
    if (before && after) return this.compare(step, name, [before, after], options)

    const remedy = modules.refusal ?? this.whyNoModule(steps[before ? 1 : 0])
    if (name === null || !isOnOneFunction(step))
      return plain('unknown', `This pass is judged on whole modules, which the recording lacks. ${remedy}`)
    const [old, now] = steps.map((id) => standAlone(history, name, id))
    if (typeof old !== 'string' && typeof now !== 'string') return this.compare(step, name, [old, now], options)
    const lack = [old, now].find((each) => typeof each === 'string')
    return plain('unknown', `Whole modules are needed, since ${lack}. ${remedy}`)
  }

  private async compare(
    step: Step,
    name: string | null,
    [before, after]: Module[],
    options: CheckOptions,
  ): Promise<CheckResult> {
    const { read } = this.history
    const symbol = name === null ? null : read.part(this.history.part(name)).name
    const [source, target] = [before, after].map((module) => (symbol === null ? null : module.findGlobal(symbol)))
    const changes = new Changes(before, after, this.summaries, this.changesOnly(step, name))
    const isAlone = symbol !== null && isOnOneFunction(step)
    let result: CheckResult
    if (!isAlone) {
      const first = (step.unit === null ? read.members(step.id) : [step.unit]).map((part) => read.part(part).name)
      result = await checkModule(
        before,
        after,
        { ...options, only: source?.hasBody ? source : undefined, first },
        changes,
      )
    } else if (source?.hasBody && target?.hasBody) result = await checkPair(source, target, changes, false, options)
    else return plain('unknown', `@${symbol} lacks a body before or after the step.`)
    if (result.verdict !== 'refuted') return result

    const other = isAlone && source && changes.otherChangedFunction(source)
    const leavesOut = this.command ? !isAlone && this.command.origin.onlyStepsOf !== null : step.changed === null
    const doubt = other ? `@${before.nameOf(other)} has changed too` : leavesOut && 'the timeline leaves out some steps'
    return doubt ? plain('unknown', `Another pass may be to blame, since ${doubt}. ${result.reason}`) : result
  }

  /** Whether a built-in step left all but that function's text as it was. Finding that out anew reads the whole module. */
  private changesOnly(step: Step, name: string | null): boolean {
    const { read, wholeRun } = this.history
    if (step.stage === null || !isOnOneFunction(step) || read.lastChangeOfAny(step.id, true) === step.id) return false
    return wholeRun.rows().length > 0 && wholeRun.changedBy(step.id).every((each) => each === name)
  }

  private whyNoModule(step: number): string {
    const { read } = this.history
    if (this.command) return `The tool prints no module after step ${step}.`
    const whole = read.step(read.lastWhole(read.moduleOf(step), step) ?? 0)
    return whole && isOnOneFunction(whole) && whole.changed
      ? `The log has no module after step ${step}, as when a pass deletes its loop. Record the command instead.`
      : 'Make the log with -print-module-scope.'
  }

  /** The modules before and after one rewrite. */
  aroundRewrite({ id, changedModule }: Step, name: string | null, rewrite: number): Module[] {
    const { history } = this
    const { read } = history
    if (name === null) throw new Error('a rewrite is counted within a function, so name one')
    if (rewrite >= history.replay(name, id).rewrites.length)
      throw new Error(`step ${id} has no such rewrite in '${name}'`)
    const at = { function: name, step: id, rewrite }
    return [history.previous(at), at].map((position) => {
      // A step changes existing types and globals with its last rewrite. Otherwise it only adds to them.
      const isEarly = changedModule && (position !== at || history.isPartWay(at))
      const own = Buffer.from(`\n${history.snapshot(position).code.text}\n`)
      const parts = read.parts(isEarly ? id - 1 : id)
      const texts = parts.map((part) => (part.id === history.part(name) ? own : read.text(part.version)))
      return parseModule(Buffer.concat(texts), { lazy: true }).module
    })
  }

  /** A pass on a module of machine code has the scope of any other pass on a module. */
  private isInMachineCode(step: Step): boolean {
    const { read } = this.history
    let earlier: Step | null = step
    while (earlier?.run === step.run && earlier.scope === 'module' && earlier.number === null && !earlier.whole)
      earlier = read.step(earlier.id - 1)
    return earlier?.run === step.run && earlier.scope === 'machine'
  }

  private stepAt(id: number): Step {
    const step = this.history.read.step(id)
    if (!step) throw new Error(`there is no step ${id}`)
    return step
  }
}
