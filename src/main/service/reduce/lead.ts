/** What a recording tells of its fault, and the modules from which a reduction can start. */
import type { Counterexample, Difference } from '../../../shared/model/check'
import type { CulpritRequest, CulpritResult } from '../../../shared/model/culprit'
import { validModule, type Specimen } from '../../check/reduce/specimen'
import { DEFAULT_OPTIONS } from '../../exec/machine'
import { keepAlive, keepOnly } from '../../ir/extract'
import type { Step } from '../../store/rows'
import { parseModule } from '../../text/parser/module'
import { printModule } from '../../text/printer/module'
import type { Clock } from '../check/clock'
import { StepChecker } from '../check/steps'
import { findCulprit } from '../culprit/culprit'
import type { Timeline } from '../timeline'
import type { Task } from '../work'
import { causeIn } from './crash'
import { miscompilation, type Reproduction } from './fault'
import { builtInError } from './runners'

export interface Lead {
  step: number
  pass: string
  /** The function that the pass ran on. */
  suspect: string | null
  /** Null for a crash. */
  counterexample: Counterexample | null
  known: { cause: string } | Difference
}

export async function findLead(timeline: Timeline, asked: CulpritRequest | CulpritResult, task: Task): Promise<Lead> {
  const { read } = timeline.history
  const about = (id: number): Pick<Lead, 'step' | 'pass' | 'suspect'> => {
    const { pass, unit } = read.step(id) as Step
    return { step: id, pass, suspect: unit === null ? null : read.part(unit).name }
  }
  const failed = 'verdict' in asked || asked.function !== undefined ? undefined : read.failures().at(0)
  if (failed) {
    const output = read.holdsDumps() ? failed.failure : builtInError(failed.failure)
    return { ...about(failed.id), counterexample: null, known: causeIn(output) }
  }
  const { verdict, reason, step, counterexample } =
    'verdict' in asked ? asked : await findCulprit(timeline, asked, task)
  if (verdict !== 'found' || step === null || !counterexample) throw new Error(`there is nothing to reduce. ${reason}`)
  return { ...about(step), counterexample, known: counterexample.difference }
}

export class LeadModules {
  private readonly checker: StepChecker

  constructor(
    private readonly timeline: Timeline,
    private readonly lead: Lead,
    task: Task,
  ) {
    this.checker = new StepChecker(timeline.history, timeline.recorded, task)
  }

  /** What the pass was given; null if that is not to be had. */
  given(): Promise<Specimen | null> {
    return this.before(this.lead.step)
  }

  /** What its pipeline was given. */
  input(): Promise<Specimen | null> {
    const segment = this.timeline.recorded?.origin.segments.findLast(({ first }) => first <= this.lead.step)
    return this.before(segment?.first ?? 1)
  }

  /** With no tool to run, all that can go from a miscompilation is what its entry does not use. */
  async excerpt(clock: Clock): Promise<Reproduction | null> {
    const { step, counterexample } = this.lead
    const given = counterexample && (await this.given())
    const made = given && (await this.textAfter(step))
    if (!given || !made) return null
    const [text, after] = [given.text, made].map((whole) => {
      const { module } = parseModule(whole, { lazy: true })
      keepOnly(module, [module.findGlobal(counterexample.function) ?? []].flat(), new Set(module.definitions()))
      return printModule(module)
    })
    const { hidesInternals, difference } = counterexample
    const attempt = { ...given, text, hidesInternals, invocation: { passes: [], options: [] } }
    return clock.drive(miscompilation(attempt, validModule(text), after, difference))
  }

  /** The witness is only claimed here. A fault is not taken as shown before the witness has run. */
  private async before(step: number): Promise<Specimen | null> {
    const text = await this.textAfter(this.checker.previous(step))
    if (!text || !this.lead.counterexample) return text && { text, witness: null }
    const { function: name, args, seed: world } = this.lead.counterexample
    const witness = { function: name, args, world, steps: DEFAULT_OPTIONS.steps, memory: DEFAULT_OPTIONS.memory }
    const { module } = parseModule(text, { lazy: true })
    const entry = module.findGlobal(name)
    if (!entry?.hasLocalLinkage) return { text, witness }
    keepAlive(entry)
    return { text: printModule(module), witness }
  }

  private async textAfter(step: number): Promise<Buffer | null> {
    await this.checker.modules.prepare([step])
    return this.checker.modules.text(step)
  }
}
