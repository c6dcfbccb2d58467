/** How to make a recorded command print the whole module after one of its steps. */
import { moduleFlags, type StepPlace } from '../../llvm/trace/flags'
import type { Reader } from '../../store/reader'
import type { Step } from '../../store/rows'
import type { Origin } from './origin'

export interface ModulePrinting {
  /** Options of LLVM. With none, the module is the input of a later pipeline, which any trace holds. */
  flags: string[]
  /** For a person who must pick it out among others. */
  notes: string[]
}

/** How far from a pass on the module a function is looked for. */
const NEARBY = 1000

/** A pass that crashed shows the module that went in. */
export const shownStep = (read: Reader, id: number): number => (read.step(id)?.failure ? id - 1 : id)

/** Null for an input and for machine code. */
export function wayToModule(read: Reader, origin: Origin, asked: number): ModulePrinting | null {
  const { segments, tool } = origin
  const id = shownStep(read, asked)
  const step = read.step(id)
  const segment = segments.find(({ first, count, restarts }) => id >= first - Number(restarts) && id < first + count)
  if (!step || !segment || step.scope === 'machine') return null
  if (id < segment.first) return { flags: [], notes: [] }

  const { llvm: flags, byNumber } = moduleFlags(tool.features, placesOf(read, origin, [id]), false)
  const notes = read.modules().length > 1 ? [`see the module ${read.module(read.moduleOf(id)).name}`] : []
  if (!byNumber) {
    const soFar = read.steps(segment.first - 1, id - segment.first + 1)
    const turn = soFar.filter(({ pass, unit }) => pass === step.pass && unit === step.unit).length
    notes.push(`see dump ${turn} of those after ${step.pass}`)
  }
  return { flags, notes }
}

/** Of those steps whose module must be asked for. Any trace holds the input of a later pipeline. */
export function placesOf(read: Reader, { segments, onlyStepsOf }: Origin, steps: readonly number[]): StepPlace[] {
  const restarts = new Set(segments.flatMap(({ first, restarts }) => (restarts ? first - 1 : [])))
  return steps
    .flatMap((id) => (restarts.has(id) ? [] : (read.step(id) ?? [])))
    .map((step) => ({ number: step.number, numberedFor: onlyStepsOf, function: functionAt(read, step) }))
}

/** One that a filter can name for the step to be dumped. For a pass on the module, any that exists then will do. */
function functionAt(read: Reader, step: Step): string | null {
  const around = (): Step[] => [
    ...read.steps(step.id, NEARBY),
    ...read.steps(Math.max(step.id - NEARBY, 0), Math.min(step.id, NEARBY)).reverse(),
  ]
  const part =
    step.scope === 'module'
      ? around().find(({ run, unit }) => run === step.run && unit !== null)?.unit
      : (step.unit ?? read.members(step.id).at(0))
  return part ? read.part(part).name : null
}
