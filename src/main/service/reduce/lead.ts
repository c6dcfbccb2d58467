/** What a recording tells of its fault, and the modules from which a reduction can start. */
import type { Counterexample, Difference } from '../../../shared/check'
import type { CulpritRequest, CulpritResult } from '../../../shared/culprit'
import type { Specimen } from '../../check/reduce/specimen'
import { DEFAULT_OPTIONS } from '../../exec/machine'
import { keepAlive } from '../../ir/extract'
import type { Step } from '../../store/rows'
import { parseModule } from '../../text/parser/module'
import { printModule } from '../../text/printer/module'
import { StepChecker } from '../check/steps'
import { findCulprit } from '../culprit/culprit'
import type { Timeline } from '../culprit/search'
import type { Task } from '../record/compilation'
import { causeIn } from './crash'
import type { StartingPoint } from './pipeline'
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

/** What the pass was given, and what its pipeline was. */
export function startingPoints(
  { history, recorded }: Timeline,
  { step, counterexample }: Lead,
  task: Task,
): Record<'given' | 'input', StartingPoint> {
  const checker = new StepChecker(history, recorded, task)
  const before = (id: number) => async (): Promise<Specimen | null> => {
    const earlier = checker.previous(id)
    await checker.modules.prepare([earlier])
    const text = checker.modules.text(earlier)
    return text && specimenOf(text, counterexample)
  }
  const first = recorded?.origin.segments.findLast((segment) => segment.first <= step)?.first ?? 1
  return { given: before(step), input: before(first) }
}

/** The witness is only claimed here. A fault is not taken as shown before the witness has run. */
function specimenOf(text: Buffer, counterexample: Counterexample | null): Specimen {
  if (!counterexample) return { text, witness: null }
  const { function: name, args, seed: world } = counterexample
  const witness = { function: name, args, world, steps: DEFAULT_OPTIONS.steps, memory: DEFAULT_OPTIONS.memory }
  const { module } = parseModule(text, { lazy: true })
  const entry = module.findGlobal(name)
  if (!entry?.hasLocalLinkage) return { text, witness }
  keepAlive(entry)
  return { text: printModule(module), witness }
}
